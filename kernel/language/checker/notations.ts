// How the numbers that holes learn are to be written, judged by the types and operators around them.
import { isTruthValue, typeOf } from '../../core/build.ts';
import type { Node } from '../../core/checked.ts';
import type { Variable } from '../../core/core.ts';
import { type Hole, isAsking } from '../../core/holes.ts';
import { type Notation, worksOnBits } from '../../core/notation.ts';
import { remembered } from '../../core/remembered.ts';
import type { Enumerator, IntegerType } from '../../core/types.ts';
import { childrenOf, nodesIn } from '../../core/walk.ts';
import type { Context } from './context.ts';

function constantsOf({ alias }: IntegerType): readonly Enumerator[] {
  if (!alias) return [];
  return alias.kind === 'enum' ? alias.constants : constantsOf(alias.type);
}

/** For a value of this type, at the point that the checker has come to. A plain number needs none. */
export function notationOf(context: Context, type: IntegerType): Notation | undefined {
  const names = constantsOf(type).filter((constant) => {
    const binding = context.lookUp(constant.name);
    return binding?.storage === 'enumerator' && binding.enumerator === constant;
  });
  const [isUnsigned, isCharacter] = [type.name === 'unsigned', type.name === 'char'];
  return isUnsigned || isCharacter || names.length > 0
    ? { isUnsigned, isCharacter, names }
    : undefined;
}

/** The decisions whose answers become operands of an operator on bits, directly or through variables. */
function amongBits(nodes: readonly Node[]): Set<number> {
  const stored = new Map<Variable, Node[]>();
  const pending: Node[] = [];
  for (const node of nodes) {
    if (node.kind === 'declare') {
      const values = remembered(stored, node.variable, () => []);
      for (const { value } of node.cells) values.push(value);
    } else if (node.kind === 'assign' && !node.operator) {
      remembered(stored, node.place.variable, () => []).push(node.value);
    } else if ('operator' in node && worksOnBits(node.operator ?? '')) {
      // A shift's count is an ordinary number.
      const shifts = node.operator === '<<' || node.operator === '>>';
      pending.push(...childrenOf(node).slice(0, shifts ? 1 : 2));
    }
  }
  const decisions = new Set<number>();
  for (const node of pending) {
    if (isAsking(node)) decisions.add(node.callee.decision);
    else if (node.kind === 'convert') pending.push(node.operand);
    else if (node.kind === 'conditional') pending.push(node.ifTrue, node.ifFalse);
    else if (node.kind === 'place') {
      for (const value of stored.get(node.variable) ?? []) pending.push(value);
      stored.delete(node.variable);
    }
  }
  return decisions;
}

/** What `node` says of a hole that is one of its operands. */
function notationWithin(node: Node): Notation {
  if (node.kind === 'convert') return { isUnsigned: node.type.name === 'unsigned' };
  if (node.kind === 'assign') return { isUnsigned: typeOf(node).name === 'unsigned' };
  if (node.kind !== 'binary' || !isTruthValue(node)) return {};
  return { isCharacter: [node.left, node.right].some((side) => typeOf(side).name === 'char') };
}

/** The holes, with the notation of each `??` made to suit all its uses. */
export function withNotations({ holes, bodies }: Context): Hole[] {
  if (!holes.some(({ isShort }) => isShort)) return holes;
  const nodes = nodesIn([...bodies.values()].flat());
  const hexadecimal = amongBits(nodes);
  const uses = new Map<number, Notation[]>();
  for (const node of nodes) {
    for (const { callee } of childrenOf(node).filter(isAsking)) {
      remembered(uses, callee.decision, () => []).push(notationWithin(node));
    }
  }
  let decision = -1;
  return holes.map((hole) => {
    decision += hole.decisions.length;
    const all = uses.get(decision);
    if (!hole.isShort || !all) return hole;
    const { notations, decisions } = hole.facts;
    const own = decisions[0].notation ?? {};
    const notation: Notation = {
      isUnsigned: own.isUnsigned || all.every(({ isUnsigned }) => isUnsigned),
      isCharacter: own.isCharacter || all.every(({ isCharacter }) => isCharacter),
      isHexadecimal: hexadecimal.has(decision),
      names: own.names,
    };
    // A macro's copies may stand where the names mean something else.
    const safe = (each: Notation = {}): Notation =>
      all.length > 1 ? { ...each, names: [] } : each;
    const facts = {
      ...hole.facts,
      notations: notations?.map(safe),
      decisions: [{ ...decisions[0], notation: safe(notation) }],
    };
    return { ...hole, facts };
  });
}
