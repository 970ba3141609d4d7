// Switches as `if`s, for targets that have none. No declaration may be jumped over.
//
// A switch whose cases each end in a jump is a chain of `else if`. In any other, the labels are
// numbered in the order of the text, a variable holds the number of the one that was chosen, and each
// statement runs if that label does not come after it. Inside a loop a label sets the variable to 0,
// so that later turns skip nothing.
import {
  assignment,
  binary,
  block,
  branch,
  conditional,
  joined,
  literal,
  local,
  statementsOf,
} from '../build.ts';
import type { Case, Core, Expression, Place, Statement, Switch } from '../core.ts';
import { hasJump, hasNode, isLoop, isScalar, labelsIn, leaves } from '../queries.ts';
import { rewriteStatements, withBodies, withInnerStatements } from '../rewrite.ts';

/** Each run of labels with the statements up to the next. The first group has no labels. */
function groupsIn(statements: readonly Statement[]): { labels: Case[]; body: Statement[] }[] {
  const groups: ReturnType<typeof groupsIn> = [{ labels: [], body: [] }];
  statements.forEach((node, at) => {
    if (node.kind !== 'case') groups.at(-1)!.body.push(node);
    else if (statements[at - 1]?.kind === 'case') groups.at(-1)!.labels.push(node);
    else groups.push({ labels: [node], body: [] });
  });
  return groups;
}

function withoutLastBreak(body: Statement[]): Statement[] {
  const last = body.at(-1);
  if (last?.kind === 'break') return body.slice(0, -1);
  if (last?.kind !== 'block' || last.body.length === 0) return body;
  return [...body.slice(0, -1), { ...last, body: withoutLastBreak(last.body) }];
}

/** Runs the body of the group that has the subject's label. */
function chainOf(subject: Expression, groups: ReturnType<typeof groupsIn>): Statement[] {
  const { span } = subject;
  const fallback = groups.find(({ labels }) => labels.some(({ value }) => !value));
  const arms = groups
    .filter((group) => group !== fallback)
    .map(({ labels, body }) => {
      const tests = labels.map(({ value }) => binary(subject, '==', value!));
      return { test: joined('||', tests), body: block(body, span) };
    });
  const otherwise = fallback?.body.length ? block(fallback.body, span) : undefined;
  if (arms.length === 0) return otherwise ? [otherwise] : [];
  return [{ kind: 'if', arms, otherwise, span }];
}

function asChain({ body }: Switch, subject: Expression): Statement[] | undefined {
  const [before, ...groups] = groupsIn(statementsOf(body));
  const arms = groups.map((group) => ({ ...group, body: withoutLastBreak(group.body) }));
  const isPlain =
    groups.slice(0, -1).every((group) => leaves(group.body)) &&
    [before, ...arms].every(
      (arm) => !hasJump(arm.body, 'break') && labelsIn(arm.body).length === 0,
    );
  return isPlain ? chainOf(subject, arms) : undefined;
}

/** The statements with their labels taken out, where `entry` holds the chosen label's number. */
function enteredAt(entry: Place, numbers: Map<Case, number>, all: Statement[]): Statement[] {
  const numbersIn = (node: Statement): number[] =>
    labelsIn([node]).map((label) => numbers.get(label)!);
  const upTo = (last: number, body: Statement[]): Statement[] =>
    body.length === 0 ? [] : [branch(binary(entry, '<=', last), body)];

  /** `passed` is the number of the last label before the statements. */
  function guardAll(statements: Statement[], passed: number, inLoop: boolean): Statement[] {
    const guarded: Statement[] = [];
    let waiting: Statement[] = [];
    for (const node of statements) {
      const last = numbersIn(node).at(-1);
      if (last === undefined) {
        waiting.push(node);
        continue;
      }
      guarded.push(...upTo(passed, waiting));
      if (node.kind !== 'case') guarded.push(...upTo(last, guardInside(node, passed, inLoop)));
      [waiting, passed] = [node.kind === 'case' && inLoop ? [assignment(entry, 0)] : [], last];
    }
    // The chosen label is not after these statements, so the last of them need no guard.
    return [...guarded, ...waiting];
  }

  function guardInside(node: Statement, passed: number, inLoop: boolean): Statement[] {
    const isSeeking = binary(entry, '>', passed);
    const guardBody = (body: Statement, before: number): Statement =>
      block(guardAll(statementsOf(body), before, inLoop || isLoop(node)), body.span);
    if (node.kind === 'if') {
      let before = passed;
      const arms = node.arms.map(({ test, body }) => {
        const guarded = guardBody(body, before);
        before = numbersIn(body).at(-1) ?? before;
        return { test: conditional(isSeeking, binary(entry, '<=', before), test), body: guarded };
      });
      return [{ ...node, arms, otherwise: node.otherwise && guardBody(node.otherwise, before) }];
    }
    if (!isLoop(node)) return [guardBody(node, passed)];
    const body = guardBody(node.body, passed);
    if (node.kind === 'do') return [{ ...node, body }];
    const test = node.test && joined('||', [isSeeking, node.test]);
    if (node.kind !== 'for') return [{ ...node, test: test!, body }];
    return [...upTo(passed, node.start), { ...node, start: [], test, body }];
  }

  return guardAll(all, 0, false);
}

/** A loop that runs once gives `break` something to leave, but it must pass a `continue` on. */
function breakable(body: Statement[], { span }: Switch): Statement[] {
  if (!hasJump(body, 'break')) return body;
  const once = (inner: Statement[]): Statement => {
    return { kind: 'do', body: block(inner, span), test: literal(0, span), span };
  };
  if (!hasJump(body, 'continue')) return [once(body)];
  const { place, declaration } = local('continues', literal(0, span));
  const divert = (node: Statement): Statement[] => {
    if (node.kind === 'continue') return [assignment(place, 1), { kind: 'break', span }];
    return [isLoop(node) ? node : withInnerStatements(node, divert)];
  };
  return [declaration, once(body.flatMap(divert)), branch(place, [{ kind: 'continue', span }])];
}

function asGuards(node: Switch, subject: Expression): Statement[] {
  const statements = withoutLastBreak(statementsOf(node.body));
  const numbers = new Map(labelsIn(statements).map((label, at) => [label, at + 1]));
  const { place, declaration } = local('entry', literal(0, node.span));
  const groups = [...numbers].map(([label, number]) => {
    return { labels: [label], body: [assignment(place, number)] };
  });
  const body = breakable(enteredAt(place, numbers, statements), node);
  const hasDefault = node.cases.some(({ value }) => !value);
  return [declaration, ...chainOf(subject, groups), ...(hasDefault ? body : [branch(place, body)])];
}

export function withoutSwitches(core: Core): Core {
  if (!hasNode(core, ({ kind }) => kind === 'switch')) return core;
  return withBodies(core, ({ body }) =>
    rewriteStatements(body, (node) => {
      if (node.kind !== 'switch') return [node];
      const kept = isScalar(node.subject) ? undefined : local('subject', node.subject);
      const subject = kept?.place ?? node.subject;
      const rest = asChain(node, subject) ?? asGuards(node, subject);
      return [block(kept ? [kept.declaration, ...rest] : rest, node.span)];
    }),
  );
}
