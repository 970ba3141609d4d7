// Checked tree → Core: every effect becomes a statement of its own.
import {
  assignment,
  binary,
  block,
  branch,
  literal,
  local,
  negated,
  placeOf,
  statementsOf,
} from '../../core/build.ts';
import type * as Checked from '../../core/checked.ts';
import { isConstant } from '../../core/constants.ts';
import type { Core, Declaration, Expression, Loop, Routine, Statement } from '../../core/core.ts';
import { flatMapped } from '../../core/flat-mapped.ts';
import { Footprints } from '../../core/footprints.ts';
import { hasJump, leaves } from '../../core/queries.ts';
import { isPure } from '../../core/walk.ts';
import type { Span } from '../../diagnostics/source.ts';
import { ExpressionLowering } from './expressions.ts';

interface Evaluated {
  /** Its effects. */
  readonly before: Statement[];
  readonly value: Expression;
}

type Arm = Evaluated & { readonly body: Statement };
type Step = (Loop & { kind: 'for' })['step'];

/** A chain of `else if` may be of any length, so its tests cannot all become levels of the tree. */
const MOST_NESTED_TESTS = 4;

function areSteps(statements: Statement[]): statements is Step {
  return statements.every(
    (node) =>
      node.kind === 'assign' ||
      node.kind === 'point' ||
      (node.kind === 'evaluate' && node.operand.kind === 'call'),
  );
}

/** The tests, one after another, find the number of an arm, and then that arm runs. */
function chooseByNumber(
  arms: readonly Arm[],
  otherwise: Statement | undefined,
  span: Span,
): Statement[] {
  const { place, declaration } = local('arm', literal(0, span));
  const finding = arms.map(({ before, value }, at) =>
    branch(negated(place), [...before, branch(value, [assignment(place, at + 1)])]),
  );
  const numbered = arms.map(({ body }, at) => ({ test: binary(place, '==', at + 1), body }));
  return [declaration, ...finding, { kind: 'if', arms: numbered, otherwise, span }];
}

/** A test with effects starts a new `if`, inside the `else` of those before it. */
function choose(arms: Arm[], otherwise: Statement | undefined, span: Span): Statement[] {
  if (arms.filter(({ before }) => before.length > 0).length > MOST_NESTED_TESTS) {
    return chooseByNumber(arms, otherwise, span);
  }
  for (;;) {
    const from = arms.findLastIndex(({ before }, at) => at === 0 || before.length > 0);
    const chain = arms.splice(from);
    const tested = chain.map(({ value, body }) => ({ test: value, body }));
    const statements: Statement[] = [
      ...chain[0].before,
      { kind: 'if', arms: tested, otherwise, span },
    ];
    if (from === 0) return statements;
    otherwise = block(statements, span);
  }
}

interface LoopParts {
  readonly kind: Loop['kind'];
  readonly start: Statement[];
  readonly test?: Evaluated;
  readonly step: Statement[];
  readonly body: Statement;
}

/** Effects that do not fit into the loop's head move into its body. */
function repeat({ kind, start, test, step, body }: LoopParts, span: Span): Statement {
  const leaving = (goesOn: Expression): Statement =>
    branch(negated(goesOn), [{ kind: 'break', span }]);
  const moved = test?.before.length ? [...test.before, leaving(test.value)] : [];
  const kept = moved.length === 0 ? test?.value : undefined;
  if (kind !== 'for' && kept) return { kind, test: kept, body, span };

  const [opening, closing] = kind === 'do' ? [[], moved] : [moved, step];
  const inside = statementsOf(body);
  const loop = (head: Partial<Loop & { kind: 'for' }>, turn: Statement[]): Statement => {
    return { kind: 'for', start, step: [], ...head, body: block(turn, span), span };
  };
  if (areSteps(closing)) return loop({ test: kept, step: closing }, [...opening, ...inside]);
  if (!hasJump(inside, 'continue')) {
    return loop({ test: kept }, [...opening, ...inside, ...closing]);
  }
  // A `continue` would skip the end of the body, so every turn but the first begins with it.
  const { place, declaration } = local('again', literal(0, span));
  return loop({ start: [...start, declaration], step: [assignment(place, 1)] }, [
    branch(place, closing),
    ...(kept ? [leaving(kept)] : opening),
    ...inside,
  ]);
}

function lowerBody(
  expressions: ExpressionLowering,
  routine: Routine,
  written: readonly Checked.Statement[],
): Statement[] {
  const lowerAll = (nodes: readonly Checked.Statement[]): Statement[] => flatMapped(nodes, lower);

  function lowerOne(node: Checked.Statement): Statement {
    const lowered = lower(node);
    return lowered.length === 1 ? lowered[0] : block(lowered, node.span);
  }

  function evaluated(node: Checked.Expression): Evaluated {
    const before: Statement[] = [];
    return { before, value: expressions.value(node, before) };
  }

  function declare(node: Checked.Declaration): Statement[] {
    const { variable, cells, span } = node;
    const isLocal = variable.storage === 'local';
    if (node.target) {
      const [first, increments] = expressions.withoutIncrements(node.target);
      const before: Statement[] = [];
      const target = expressions.pointer(first, before);
      return [...before, { kind: 'declare', variable, cells: [], target, span }, ...increments];
    }
    if (cells.every(({ value }) => (isLocal ? isPure(value) : isConstant(value)))) {
      return [node as Declaration];
    }
    if (isLocal && variable.dimensions.length === 0) {
      const [first, increments] = expressions.withoutIncrements(cells[0].value);
      const { before, value } = evaluated(first);
      return [
        ...before,
        { kind: 'declare', variable, cells: [{ indexes: [], value }], span },
        ...increments,
      ];
    }
    const assignments = cells.flatMap(({ indexes, value }) => {
      const place = placeOf(
        variable,
        indexes.map((index) => literal(index, span)),
      );
      return expressions.effectsOf({
        kind: 'assign',
        place: { ...place, span: value.span },
        value,
        span,
      });
    });
    if (isLocal) return [{ kind: 'declare', variable, cells: [], span }, ...assignments];
    if (variable.storage === 'static') return assignments;
    return [{ ...block(assignments, span), initialises: variable }];
  }

  function lower(node: Checked.Statement): Statement[] {
    const { span } = node;
    switch (node.kind) {
      case 'evaluate':
        return expressions.effectsOf(node.operand);
      case 'declare':
        return declare(node);
      case 'block':
        return [{ ...node, body: lowerAll(node.body) }];
      case 'if': {
        const arms = node.arms.map(({ test, body }) => {
          const { before, value } = evaluated(test);
          return { before, value, body: lowerOne(body) };
        });
        return choose(arms, node.otherwise && lowerOne(node.otherwise), span);
      }
      case 'while':
      case 'do':
      case 'for': {
        const [start, step] =
          node.kind === 'for' ? [node.start, node.step].map(lowerAll) : [[], []];
        const test = node.test && evaluated(node.test);
        return [repeat({ kind: node.kind, start, test, step, body: lowerOne(node.body) }, span)];
      }
      case 'switch': {
        const { before, value } = evaluated(node.subject);
        return [...before, { ...node, subject: value, body: lowerOne(node.body) }];
      }
      case 'return': {
        if (!routine.result) return [{ kind: 'return', span }];
        const { before, value } = evaluated(node.value ?? literal(0, span));
        return [...before, { ...node, value }];
      }
      case 'case':
      case 'remark':
      case 'break':
      case 'continue':
        return [node];
      default:
        return expressions.effectsOf(node);
    }
  }

  const body = lowerAll(written);
  const mayEnd = routine.result && !leaves(body);
  return mayEnd ? [...body, ...lower({ kind: 'return', span: routine.span })] : body;
}

/** It fills in the bodies of the sketch's own routines, to which the calls already point. */
export function lowerToCore({ bodies, ...core }: Checked.Sketch): Core {
  const expressions = new ExpressionLowering(
    new Footprints((routine) => bodies.get(routine) ?? []),
  );
  for (const [routine, written] of bodies) {
    for (const statement of lowerBody(expressions, routine, written)) routine.body.push(statement);
  }
  return core;
}
