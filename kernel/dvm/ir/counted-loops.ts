// Which `for` loops can become DO … LOOP.
import { stepOf } from '../../core/build.ts';
import type { Expression, Node, Statement, Variable } from '../../core/core.ts';
import { isScalar } from '../../core/queries.ts';
import { childrenOf, hasEffect, nodesIn, variablesAssignedBy } from '../../core/walk.ts';

export interface CountedLoop {
  readonly counter: Variable;
  readonly first: Expression;
  readonly limit: Expression;
}

interface BodyFacts {
  readonly changed: Set<Variable>;
  /** Whether a switch outside the body can jump into it. */
  hasOuterLabel: boolean;
}

/** So that a body is read once, however many loops enclose it. */
const KNOWN = new WeakMap<Statement, BodyFacts>();

function factsOf(body: Statement): BodyFacts {
  const known = KNOWN.get(body);
  if (known) return known;
  const facts: BodyFacts = { changed: new Set(), hasOuterLabel: false };
  function visit(node: Node, isInSwitch: boolean): void {
    for (const variable of variablesAssignedBy(node)) facts.changed.add(variable);
    facts.hasOuterLabel ||= node.kind === 'case' && !isInSwitch;
    for (const child of childrenOf(node)) {
      if (node.kind !== 'for' || child !== node.body) {
        visit(child, isInSwitch || node.kind === 'switch');
        continue;
      }
      const inner = factsOf(child);
      for (const variable of inner.changed) facts.changed.add(variable);
      facts.hasOuterLabel ||= inner.hasOuterLabel && !isInSwitch;
    }
  }
  visit(body, false);
  KNOWN.set(body, facts);
  return facts;
}

/** Recognises `for (int i = first; i < limit; i++)` where the body changes neither `i` nor the limit. */
export function asCountedLoop({
  start,
  test,
  step,
  body,
}: Statement & { kind: 'for' }): CountedLoop | undefined {
  const [declaration, extra] = start;
  if (declaration?.kind !== 'declare' || extra || declaration.cells.length !== 1) return undefined;
  const counter = declaration.variable;
  if (counter.type.name !== 'int' || counter.isAddressed) return undefined;
  const isCounter = (node: Node): boolean =>
    node.kind === 'place' && node.variable === counter && node.indexes.length === 0;
  const [only] = step;
  const rises = step.length === 1 && only.kind === 'assign' && stepOf(only) === '++';
  if (!rises || !isCounter(only.place)) return undefined;
  if (test?.kind !== 'binary' || test.operator !== '<' || !isCounter(test.left)) return undefined;

  const { changed, hasOuterLabel } = factsOf(body);
  const varies = (node: Node): boolean =>
    node.kind === 'pointer' ||
    (node.kind === 'place' &&
      (node.variable.storage !== 'local' ||
        !isScalar(node) ||
        isCounter(node) ||
        changed.has(node.variable)));
  const limit = test.right;
  if (hasEffect(limit) || nodesIn([limit]).some(varies) || changed.has(counter) || hasOuterLabel) {
    return undefined;
  }
  return { counter, first: declaration.cells[0].value, limit };
}
