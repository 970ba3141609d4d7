// The one difference that a way is allowed: of two faults in one statement, it may report either.
import { lineOf } from '../../../kernel/internal.ts';
import type { Case } from '../case.ts';
import { descendantsOf, isExpression, type Node, partsOf, treeOf } from '../syntax-tree.ts';
import { runExactly } from './engines.ts';

const RUNS_OTHERS = ['call', 'hole', 'short hole'];

function mayFault(node: Node): boolean {
  if (node.kind === 'index' || RUNS_OTHERS.includes(node.kind)) return true;
  if (node.kind === 'prefix') return node.operator === '*';
  return 'operator' in node && (node.operator === '/' || node.operator === '%');
}

/**
 * Whether the run's fault lies in, or in a function called from, a statement that has another. The other's
 * `line` may be known.
 */
export function mayFaultOtherwise(subject: Case, line?: number): boolean {
  const at = runExactly(subject).problem?.span?.start ?? -1;
  const holdsFault = ({ span }: Node): boolean => span.start <= at && at < span.end;
  const nodes = treeOf(subject.text).flatMap(descendantsOf);
  // What a call or a hole does has lines of its own.
  const mayBeThere = (node: Node): boolean =>
    !line || RUNS_OTHERS.includes(node.kind) || lineOf(node.span).number === line;
  const ownParts = (statement: Node): Node[] => [
    statement,
    ...partsOf(statement).filter(isExpression).flatMap(descendantsOf),
  ];
  // A set's iterator also visits what is added on the way.
  const suspects = new Set(nodes.filter((node) => isExpression(node) && holdsFault(node)));
  for (const node of nodes) if (node.kind === 'hole' && holdsFault(node)) suspects.add(node);
  for (const suspect of suspects) {
    const owner = nodes.find(
      (node) => node.kind === 'function' && descendantsOf(node).includes(suspect),
    );
    if (owner?.kind !== 'function') continue;
    for (const node of nodes) {
      if (node.kind === 'call' && node.callee.name === owner.name.name) suspects.add(node);
    }
  }
  return nodes
    .filter((node) => !isExpression(node))
    .map(ownParts)
    .filter((parts) => parts.some((part) => suspects.has(part)))
    .map((parts) => parts.filter(mayFault))
    .some((risks) => risks.length > 1 && risks.some(mayBeThere));
}
