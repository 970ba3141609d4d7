// Runs a unit in any language, given what one call of a function in that language does. A call is a
// generator that yields its own calls, so that a deep recursion needs none of Node's stack.
import type { Heading, Unit } from '../languages/code.ts';
import { type Arguments, type Ending, Process } from './process.ts';

export interface Call {
  readonly callee: string;
  readonly argument: Arguments;
}

/** It is resumed with the result of each call that it yields, and returns its own. */
export type Activation = Generator<Call, number, number>;

export interface Surroundings {
  readonly process: Process;
  /** The address of this call's local arrays. */
  readonly frame: number;
  /** To be called at each jump. It throws once the run has gone on for too long. */
  readonly step: () => void;
}

export type Activate<Func> = (
  func: Func,
  argument: Arguments,
  surroundings: Surroundings,
) => Activation;

/** A wrong pass may well make a loop that never ends. */
const MOST_STEPS = 2 ** 25;

/** Throws if the program does what has no meaning. */
export function runUnit<Func extends Heading>(unit: Unit<Func>, activate: Activate<Func>): Ending {
  const process = new Process(unit);
  const functions = new Map(unit.functions.map((func) => [func.name, func]));
  const stack: { activation: Activation; frame: number }[] = [];
  let steps = 0;

  function step(): void {
    if (++steps > MOST_STEPS) throw new Error('the run does not end');
  }

  function begin({ callee, argument }: Call): number {
    step();
    const func = functions.get(callee);
    if (!func) return process.callLibrary(callee, argument);
    const frame = process.pushFrame(func.arrayBytes);
    stack.push({ activation: activate(func, argument, { process, frame, step }), frame });
    return 0;
  }

  let value = begin({ callee: 'main', argument: () => 0 });
  while (!process.ending) {
    const next = stack.at(-1)!.activation.next(value);
    value = next.done ? next.value : begin(next.value);
    if (next.done) process.popFrame(stack.pop()!.frame);
    if (stack.length === 0) process.exit(value);
  }
  return process.ending;
}
