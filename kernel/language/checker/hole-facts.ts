// What a hole's expressions do, as far as the search for rules and their printing need to know.
import { typeOf } from '../../core/build.ts';
import type { Expression } from '../../core/checked.ts';
import type { ActionFacts, DecisionFacts, HoleFacts } from '../../core/holes.ts';
import type { Notation } from '../../core/notation.ts';
import { BINARY } from '../../core/operators.ts';
import { number, type Term } from '../../core/term.ts';
import { printExpression } from '../../core/text/print-expression.ts';
import type { IntegerType } from '../../core/types.ts';
import { hasEffect } from '../../core/walk.ts';
import type { Decision, ValueDecision } from './decoders.ts';

/** Variables and routines are compared by identity, and spans not at all. */
function isSame(first: unknown, second: unknown): boolean {
  if (!first || !second || typeof first !== 'object' || typeof second !== 'object') {
    return first === second;
  }
  const [one, other] = [first, second] as Record<string, unknown>[];
  return Object.keys({ ...one, ...other }).every((field) =>
    field === 'variable' || field === 'callee'
      ? one[field] === other[field]
      : field === 'span' || field === 'isHexadecimal' || isSame(one[field], other[field]),
  );
}

function isCompound(node: Expression): boolean {
  if (node.kind === 'number') return node.value < 0 || node.character !== undefined;
  if (node.kind === 'convert') return !!node.isWritten || isCompound(node.operand);
  if (node.kind === 'unary') return node.operator !== 'abs';
  if (node.kind === 'binary') return BINARY[node.operator].precedence !== undefined;
  return !['place', 'macro', 'length', 'call', 'putchar'].includes(node.kind);
}

function numberIn(node: Expression): Term | undefined {
  if (node.kind === 'number') {
    return node.character || node.enumerator ? undefined : number(node.value | 0);
  }
  const isNegative = node.kind === 'unary' && node.operator === '-';
  return isNegative && node.operand.kind === 'number' ? number(-node.operand.value | 0) : undefined;
}

export function factsOf(
  written: readonly Expression[],
  writtenDecisions: readonly (Decision | ValueDecision)[],
  notationOf: (type: IntegerType) => Notation | undefined,
): HoleFacts {
  const indexOf = (node: Expression): number => written.findIndex((each) => isSame(each, node));

  function ofAction([effect, ...more]: readonly Expression[]): ActionFacts {
    if (effect?.kind !== 'assign' || effect.operator || more.length > 0) return { isIdle: !effect };
    const index = indexOf(effect.value);
    const value: Term | undefined =
      index < 0 ? numberIn(effect.value) : { kind: 'observed', index };
    return {
      isIdle: isSame(effect.place, effect.value) && !hasEffect(effect.value),
      gives: value && { target: printExpression(effect.place), value },
    };
  }

  const ofDecision = (decision: Decision | ValueDecision): DecisionFacts =>
    decision.kind === 'value'
      ? {
          observedTarget: decision.target ? indexOf(decision.target) : -1,
          actions: [],
          notation: notationOf(decision.type),
        }
      : { observedTarget: -1, actions: decision.actions.map(ofAction) };
  const notations = written.map(typeOf).map(notationOf);
  return {
    isCompound: written.map(isCompound),
    notations: notations.some(Boolean) ? notations : undefined,
    decisions: writtenDecisions.map(ofDecision),
  };
}
