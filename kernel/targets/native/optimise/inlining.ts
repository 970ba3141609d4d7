// Puts the bodies of small functions in the place of their calls, wherever a call may be made many times.
// Checked code counts its calls within their bodies, so the count means what it did.
import { retargeted } from '../flow/graph.ts';
import { loops } from '../flow/loops.ts';
import type { Unit } from '../languages/code.ts';
import { move, renamed } from '../languages/instructions.ts';
import type { RtlFunction } from '../languages/rtl.ts';
import { jump, type RtlInstruction, sizeOf } from './editing.ts';
import { tidy } from './tidy.ts';

/** These are in instructions. The growth is that of the whole program, in one round. */
const LARGEST_BODY = 64;
const MOST_GROWTH = 2000;
/** The second round takes the calls that the first brought in. */
const ROUNDS = 2;

type Call = Extract<RtlInstruction, { kind: 'call' }>;

interface Site {
  readonly caller: string;
  readonly call: Call;
  /** How many loops are around it, with a function's call of itself as one more. */
  readonly depth: number;
}

function sitesIn({ name, blocks }: RtlFunction): Site[] {
  const { innermost } = loops(blocks);
  return blocks.flatMap(({ instructions, exit }, label) =>
    instructions.flatMap((call) => {
      if (call.kind !== 'call' || exit.kind === 'stop') return [];
      return {
        caller: name,
        call,
        depth: (innermost[label]?.depth ?? 0) + +(call.callee === name),
      };
    }),
  );
}

/** Those in a loop, or in a function that one leads to. The deepest come first. */
function busySites(functions: readonly RtlFunction[]): Site[] {
  const sites = new Map(functions.map((func) => [func.name, sitesIn(func)]));
  const all = [...sites.values()].flat();
  const busy = new Set(all.filter(({ depth }) => depth > 0).map(({ call }) => call.callee));
  for (const name of busy) for (const { call } of sites.get(name) ?? []) busy.add(call.callee);
  return all
    .filter(({ caller, depth }) => depth > 0 || busy.has(caller))
    .sort((left, right) => right.depth - left.depth);
}

function expanded(
  func: RtlFunction,
  bodies: ReadonlyMap<RtlInstruction, RtlFunction>,
): RtlFunction {
  const blocks = [...func.blocks];
  let { registers } = func;
  func.blocks.forEach(({ instructions, exit }, first) => {
    let label = first;
    let before: RtlInstruction[] = [];
    for (const instruction of instructions) {
      const body = bodies.get(instruction);
      if (!body) {
        before.push(instruction);
        continue;
      }
      const { operands, result, line } = instruction;
      const [shift, start, after] = [registers, blocks.length, blocks.length + body.blocks.length];
      registers += body.registers;
      const passed = body.parameters.map((each, index) =>
        move(each + shift, operands[index], line),
      );
      blocks[label] = { instructions: [...before, ...passed], exit: jump(start, line) };
      for (const block of body.blocks) {
        const { instructions, exit } = renamed(block, (register) => register + shift);
        const given =
          result === undefined ? [] : exit.operands.map((each) => move(result, each, line));
        blocks.push(
          exit.kind === 'return'
            ? { instructions: [...instructions, ...given], exit: jump(after, exit.line) }
            : { instructions, exit: retargeted(exit, (target) => target + start) },
        );
      }
      [label, before] = [after, []];
      blocks.push({ instructions: [], exit });
    }
    blocks[label] = { instructions: before, exit };
  });
  return tidy({ ...func, registers, blocks });
}

export function inlineCalls(unit: Unit<RtlFunction>): Unit<RtlFunction> {
  // Local arrays would swell every frame of a recursive caller, and C may replace a weak function.
  const small = new Map(
    unit.functions
      .filter((func) => func.arrayBytes === 0 && func.linkage !== 'weak')
      .filter((func) => sizeOf(func.blocks) <= LARGEST_BODY)
      .map((func) => [func.name, func]),
  );
  let { functions } = unit;
  for (let round = 0; round < ROUNDS; round++) {
    const bodies = new Map<RtlInstruction, RtlFunction>();
    const callers = new Set<string>();
    let growth = 0;
    for (const { caller, call } of busySites(functions)) {
      const body = small.get(call.callee);
      if (!body || (growth += sizeOf(body.blocks)) > MOST_GROWTH) continue;
      bodies.set(call, body);
      callers.add(caller);
    }
    if (callers.size === 0) break;
    functions = functions.map((func) => (callers.has(func.name) ? expanded(func, bodies) : func));
  }
  return { ...unit, functions };
}
