// Executable → JavaScript. The text holds only numbers and names made here, never any from a sketch.
//
// A routine becomes a function, and its frame's slots become local variables. Node's stack holds
// too few calls, so each routine also becomes a generator, which yields the calls that it would make;
// past a certain depth the function hands over to the generator, and a loop keeps the stack.
// Each call is told its `depth`, the slots `taken` by all calls in progress, and the site of its `caller`.
import { BINARY, UNARY } from '../../core/operators.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import { isDemand } from '../instructions.ts';
import type { Executable, Exit, Operand, Step, StepRoutine } from '../steps.ts';
import { FIELDS, type Stored } from '../storage.ts';

/** A step or an exit at which a run can fault. */
export type Site = Extract<Step, { span: unknown }> | Exit;

/** What the generated code needs from outside. */
export interface Runtime {
  /** Turns, that is backward jumps and calls, until `refuel` is due. */
  fuel: number;
  /** The local arrays of all calls in progress end at `top`. */
  arrays: Int32Array;
  top: number;
  refuel(site: number): void;
  /** Makes room for a frame's arrays and gives their first cell. */
  enter(cells: number, site: number): number;
  fault(site: number, value?: number, length?: number): never;
  halt(result?: number): never;
  decide(decision: number): number;
  print(value: number): void;
  newline(): void;
  putchar(value: number): void;
}

/** Gives the function that runs the program, on these vectors. */
export type Linker = (
  runtime: Runtime,
  H: Int32Array,
  sizes: Int32Array,
  observed: Int32Array,
) => () => number | undefined;

type Call = Generator<Call, number, number>;

function finishDeepCall(first: Call): number {
  const calls = [first];
  let result = 0;
  while (calls.length > 0) {
    const next = calls[calls.length - 1].next(result);
    if (next.done) {
      result = next.value;
      calls.pop();
    } else {
      calls.push(next.value);
    }
  }
  return result;
}

const OPERATORS = [...Object.values(BINARY).map(({ apply }) => apply), ...Object.values(UNARY)];

/** A call takes about ten slots beside its routine's own. */
export function slotsTakenBy({ slotCount }: StepRoutine): number {
  return slotCount + 10;
}

/** Slots that generated functions may keep on Node's stack. At up to 16 bytes each, that is under half of it. */
const NATIVE_SLOTS = 28_000;

function operand({ space, index }: Operand): string {
  if (space === 'constant') return `${index}`;
  if (space === 'frame') return `s${index}`;
  return `${space === 'size' ? 'sizes' : 'H'}[${index}]`;
}

function arrayOf({ space, record }: Stored): { cells: string; base: string } {
  const base = `sizes[${record + FIELDS.BASE}]`;
  return space === 'global'
    ? { cells: 'H', base }
    : { cells: 'runtime.arrays', base: `base + ${base}` };
}

/** The address of a local array is its place among those arrays plus this, which is beyond all of H. */
const LOCAL = 2 * LIMITS.cells;

function element(array: Stored, offset: Operand): string {
  const at = operand(offset);
  if (array.variable.isReference) {
    return `(${at} < ${LOCAL} ? H : runtime.arrays)[${at} & ${LOCAL - 1}]`;
  }
  const { cells, base } = arrayOf(array);
  return `${cells}[${base} + ${at}]`;
}

export function generate(executable: Executable): { link: Linker; sites: Site[] } {
  const { routines, storage } = executable;
  const siteNumbers = new Map<Site, number>();
  const site = (at: Site): number =>
    siteNumbers.get(at) ?? siteNumbers.set(at, siteNumbers.size).size - 1;
  const slotsOf = (number: number): number => slotsTakenBy(routines[number]);

  function step(node: Step): string {
    switch (node.kind) {
      case 'move':
        return `${operand(node.target)} = ${operand(node.operand)};`;
      case 'unary':
        return `${operand(node.target)} = o${OPERATORS.indexOf(UNARY[node.operator])}(${operand(node.operand)});`;
      case 'binary': {
        const { apply, divides } = BINARY[node.operator];
        const [target, left, right] = [node.target, node.left, node.right].map(operand);
        const guard = divides ? `if (${right} === 0) runtime.fault(${site(node)}); ` : '';
        return `${guard}${target} = o${OPERATORS.indexOf(apply)}(${left}, ${right});`;
      }
      case 'check': {
        const [index, length] = [node.index, node.length].map(operand);
        return `if (${index} >>> 0 >= ${length} >>> 0) runtime.fault(${site(node)}, ${index}, ${length});`;
      }
      case 'locate':
        return `${operand(node.target)} = ${arrayOf(node.array).base} + ${node.array.space === 'global' ? 0 : LOCAL};`;
      case 'load':
        return `${operand(node.target)} = ${element(node.array, node.offset)};`;
      case 'store':
        return `${element(node.array, node.offset)} = ${operand(node.operand)};`;
      case 'clear': {
        const { cells, base } = arrayOf(node.array);
        const count = `sizes[${node.array.record + FIELDS.COUNT}]`;
        return `${cells}.fill(0, ${base}, ${base} + ${count}); runtime.fuel -= ${count} >> 6;`;
      }
      case 'effect':
        return isDemand(node.effect)
          ? `if (${operand(node.operand)} === 0) runtime.fault(${site(node)});`
          : `runtime.${node.effect}(${operand(node.operand)});`;
    }
  }

  function exit(node: Exit, block: number, number: number, isDeep: boolean): string {
    const operands = node.operands.map(operand);
    const burn = (): string => `if (--runtime.fuel < 0) runtime.refuel(${site(node)});`;
    const jump = (to: number): string => `${to <= block ? burn() : ''} block = ${to}; continue;`;
    const runOn = (to: number): string => (to === block + 1 ? '' : jump(to));
    switch (node.kind) {
      case 'jump':
        return runOn(node.next[0]);
      case 'branch':
        return `if (${operands[0]} === 0) { ${jump(node.next[1])} } ${runOn(node.next[0])}`;
      case 'call': {
        const passed = [
          'depth + 1',
          `taken + ${slotsOf(node.routine)}`,
          site(node),
          ...operands,
        ].join(', ');
        const call = isDeep
          ? `yield deep${node.routine}(${passed})`
          : `routine${node.routine}(${passed})`;
        return `${burn()} ${operand(node.target)} = ${call};`;
      }
      case 'return':
        return `${storage.frames[number].hasArrays ? 'runtime.top = base;' : ''} return ${operands[0]};`;
      case 'halt':
        return number === 0
          ? `return ${operands[0] ?? ''};`
          : `runtime.halt(${operands[0] ?? ''});`;
      case 'decide': {
        const observe = operands.map((value, index) => `observed[${index}] = ${value};`).join(' ');
        const choice = `runtime.decide(${node.decision})`;
        if (node.target) return `${observe} ${operand(node.target)} = ${choice};`;
        const cases = node.next.map((to, action) => `case ${action}: ${jump(to)}`);
        return `${observe} switch (${choice}) { ${cases.join(' ')} }`;
      }
    }
  }

  function routine(
    { parameterSlotCount, blocks, slotCount }: StepRoutine,
    number: number,
    isDeep: boolean,
  ): string {
    const slots = Array.from({ length: slotCount }, (_, index) => `s${index}`);
    const parameters = ['depth', 'taken', 'caller', ...slots.slice(0, parameterSlotCount)].join(
      ', ',
    );
    const locals = ['block', ...slots.slice(parameterSlotCount)].map((name) => `${name} = 0`);
    const { hasArrays, arrayCells } = storage.frames[number];
    const guard = isDeep
      ? `if (depth > ${LIMITS.callDepth} || taken > ${LIMITS.slots}) runtime.fault(caller, depth - 1);`
      : `if (taken > ${NATIVE_SLOTS}) return finishDeepCall(deep${number}(${parameters}));`;
    return [
      `function${isDeep ? '* deep' : ' routine'}${number}(${parameters}) {`,
      number > 0 ? guard : '',
      hasArrays ? `const base = runtime.enter(sizes[${arrayCells}], caller);` : '',
      `let ${locals.join(', ')};`,
      'for (;;) switch (block) {',
      ...blocks.flatMap((block, index) =>
        block
          ? [`case ${index}:`, ...block.steps.map(step), exit(block.exit, index, number, isDeep)]
          : [],
      ),
      '}}',
    ].join('\n');
  }

  const text = [
    '"use strict";',
    `const [${OPERATORS.map((_, index) => `o${index}`).join(', ')}] = operators;`,
    ...routines.map((each, number) => routine(each, number, false)),
    ...routines.flatMap((each, number) => (number > 0 ? routine(each, number, true) : [])),
    `return () => routine0(0, ${slotsOf(0)}, -1);`,
  ].join('\n');
  // eslint-disable-next-line @typescript-eslint/no-implied-eval -- compiling is this module's job
  const factory = new Function(
    'operators',
    'finishDeepCall',
    'runtime',
    'H',
    'sizes',
    'observed',
    text,
  );
  const link = factory.bind(undefined, OPERATORS, finishDeepCall) as Linker;
  return { link, sites: [...siteNumbers.keys()] };
}
