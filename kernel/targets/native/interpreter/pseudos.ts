// The interpreters of the languages with as many registers as they like: Minor, selected code and RTL.
import type { Unit } from '../languages/code.ts';
import type { MinorFunction, Read, Value } from '../languages/minor.ts';
import type { Pseudo } from '../languages/rtl.ts';
import type { SelectedFunction, Tree } from '../languages/selected.ts';
import { evaluate, type Valuation } from '../languages/terms.ts';
import { Executor, type Places } from './instructions.ts';
import type { Arguments, Ending } from './process.ts';
import { type Activation, runUnit, type Surroundings } from './run.ts';

function registersOf(parameters: readonly Pseudo[], argument: Arguments): Places<Pseudo> {
  const values = new Map(parameters.map((parameter, at) => [parameter, argument(at)]));
  return {
    get(register) {
      if (!values.has(register)) throw new Error(`x${register} is read before it is written`);
      return values.get(register)!;
    },
    set: (register, value) => values.set(register, value),
  };
}

function* activateMinor(
  { parameters, blocks }: MinorFunction,
  argument: Arguments,
  { process, frame, step }: Surroundings,
): Activation {
  const registers = registersOf(parameters, argument);
  const valuation: Valuation<Read> = {
    leaf: (read) =>
      typeof read === 'number'
        ? registers.get(read)
        : process.load(valueOf(read.address), read.type),
    symbol: (name) => process.symbol(name),
    frame,
  };
  const valueOf = (value: Value): number => evaluate(value, valuation);
  for (let label = 0; ; step()) {
    const { statements, exit } = blocks[label];
    for (const node of statements) {
      if (node.kind === 'assign') registers.set(node.result, valueOf(node.value));
      else if (node.kind === 'store') {
        process.store(valueOf(node.cell.address), node.cell.type, valueOf(node.value));
      } else {
        const values = node.operands.map(valueOf);
        const value = yield { callee: node.callee, argument: (position) => values[position] };
        if (node.result !== undefined) registers.set(node.result, value);
      }
    }
    if (exit.kind === 'jump') label = exit.target;
    else if (exit.kind === 'branch') label = valueOf(exit.test) ? exit.ifTrue : exit.ifFalse;
    else if (exit.kind === 'return') return exit.operands.length && valueOf(exit.operands[0]);
    else throw new Error('a call came back that should not have');
  }
}

export function runMinor(unit: Unit<MinorFunction>): Ending {
  return runUnit(unit, activateMinor);
}

/** RTL is selected code whose trees are all leaves. */
export function runTrees(unit: Unit<SelectedFunction>): Ending {
  return runUnit(unit, ({ parameters, blocks }, argument, surroundings) => {
    const registers = registersOf(parameters, argument);
    const places: Places<Tree> = {
      get: (tree) =>
        typeof tree === 'number' ? registers.get(tree) : executor.compute(tree, tree.operands),
      set: (result, value) => registers.set(result as Pseudo, value),
    };
    const executor: Executor<Tree> = new Executor(places, surroundings);
    return executor.follow(blocks);
  });
}
