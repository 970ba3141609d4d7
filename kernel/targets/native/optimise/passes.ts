// The optimising passes, in their order, by the names of their stages. Each takes RTL and gives RTL.
import type { Selector } from '../architecture.ts';
import type { Unit } from '../languages/code.ts';
import type { RtlFunction } from '../languages/rtl.ts';
import { chooseWithoutBranching } from './choices.ts';
import { propagateConstants } from './constants.ts';
import { removeDeadCode } from './dead-code.ts';
import { inlineCalls } from './inlining.ts';
import { hoistInvariants } from './invariants.ts';
import { keepScalarsInRegisters } from './scalars.ts';
import { shareSubexpressions } from './subexpressions.ts';
import { loopTailCalls } from './tail-calls.ts';

export type Optimisation = (unit: Unit<RtlFunction>, selector: Selector) => Unit<RtlFunction>;

function inEachFunction(
  pass: (func: RtlFunction, selector: Selector) => RtlFunction,
): Optimisation {
  return (unit, selector) => ({
    ...unit,
    functions: unit.functions.map((func) => pass(func, selector)),
  });
}

export const OPTIMISATIONS = {
  'tail-calls': inEachFunction(loopTailCalls),
  inlining: inlineCalls,
  scalars: inEachFunction(keepScalarsInRegisters),
  constants: inEachFunction(propagateConstants),
  subexpressions: inEachFunction(shareSubexpressions),
  'dead-code': inEachFunction(removeDeadCode),
  choices: inEachFunction(chooseWithoutBranching),
  invariants: inEachFunction(hoistInvariants),
} satisfies Record<string, Optimisation>;
