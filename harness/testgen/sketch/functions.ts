// A specification's function in HNCP. What C would pass through a pointer is a global here.
import { indented } from '../../../kernel/internal.ts';
import { countersOf, DEPTH, drawOutline, type Filler, type Surroundings } from '../outline.ts';
import { printOutline } from '../print-outline.ts';
import { several } from '../several.ts';
import type { Func, Specification } from '../specification.ts';
import { condition, expression, storable } from './expressions.ts';
import { type Scope } from './scope.ts';
import { bare, statement, value } from './statements.ts';
import { declaratorOf, isScalar, type Variable, variablesOf } from './variables.ts';

/** Few, so that a run has few enough choices to be summed over. */
const MOST_RUNS = 8;

/** The global that counts turns, with the option `count`. */
export const TURNS = 'turns';

export interface Signature {
  /** The globals that `main` passes, or that the function reaches in place. */
  readonly inputs: Variable[];
  readonly parameters: Variable[];
  /** Globals too. `main` puts the result, if there is one, in the first. */
  readonly outputs: Variable[];
}

export function signatureOf({ name, inputs: groups, outputs }: Func): Signature {
  const inputs = variablesOf(groups, `${name}_x`);
  const parameters = inputs.filter((input) => isScalar(input) && !input.isPointer);
  return { inputs, parameters, outputs: variablesOf(outputs, `${name}_y`) };
}

export function headerOf(func: Func): string {
  const names = signatureOf(func).parameters.map((_, index) => `x${index + 1}`);
  const parameters = [...names, ...(func.recursion ? [DEPTH] : [])].map((name) => `int ${name}`);
  return `${func.type === 'void' ? 'void' : 'int'} ${func.name}(${parameters.join(', ') || 'void'})`;
}

export function callOf(
  { name }: Func,
  operands: readonly string[],
  depth: string | undefined,
): string {
  return `${name}(${[...operands, ...(depth ? [depth] : [])].join(', ')})`;
}

/** Some statements, to which a hole can still be added. */
export interface Slot {
  readonly lines: string[];
  readonly scope: Scope;
}

export interface DrawnFunction {
  readonly slots: Slot[];
  print(): string[];
}

/** `outer` has the globals that all functions share. */
export function drawFunction(
  specification: Specification,
  func: Func,
  outer: Scope,
): DrawnFunction {
  const [{ options }, { random, isPlainC }] = [specification, outer];
  const { inputs, parameters, outputs } = signatureOf(func);
  const passed = parameters.map((_, index) => `x${index + 1}`);
  const reached = inputs.filter((input) => !parameters.includes(input));
  const locals = variablesOf([{ type: 'int', isPointer: false, count: 2 }, ...func.locals], 'v');
  const namesOf = (variables: Variable[]): string[] =>
    variables.filter(isScalar).map(({ name }) => name);
  const own = [...passed, ...namesOf(locals)];
  const entry: Scope = {
    ...outer,
    scalars: [...passed, ...namesOf(reached), ...outer.scalars],
    arrays: [...reached.filter((each) => !isScalar(each)), ...outer.arrays],
    readOnly: func.recursion ? [DEPTH] : [],
  };
  const inside: Scope = {
    ...entry,
    scalars: [...namesOf(locals), ...entry.scalars],
    arrays: [...locals.filter((each) => !isScalar(each)), ...entry.arrays],
  };
  const scopeAt = ({ counters }: Surroundings): Scope => ({
    ...inside,
    readOnly: [...inside.readOnly, ...counters],
  });

  const slots: Slot[] = [];
  const filler: Filler<string[], string> = {
    mostRuns: MOST_RUNS,
    work(around) {
      const scope = scopeAt(around);
      const leaving = func.type === 'void' ? 'return' : `return ${random.pick(own)}`;
      const jumps = around.counters.length > 0 ? ['break', 'continue', leaving] : [];
      const lines = several(random, 1, 2, () => statement(scope, jumps)).flat();
      slots.push({ lines, scope });
      return lines;
    },
    call(callee, depth, around) {
      const scope = scopeAt(around);
      const { parameters: wanted, inputs: all } = signatureOf(callee);
      const call = callOf(
        callee,
        wanted.map(() => value(scope, 1)),
        depth,
      );
      if (callee.type === 'void') return [`${call};`];
      // The callee cannot reach a local, so in C too it does not matter when one is read.
      const target = random.pick(own);
      const cancels =
        options.has('cancelling-calls') &&
        !depth &&
        callee.calls.length === 0 &&
        all.some(({ isPointer }) => isPointer);
      if (cancels) return [`${target} = ${call};`, `${target} -= ${call};`];
      const other = isPlainC ? random.pick(own) : expression(scope, 1);
      return [
        `${target} = ${bare(storable(scope, `(${random.shuffled([call, other]).join(' - ')})`))};`,
      ];
    },
    condition: (around) => condition(scopeAt(around)),
    selector: (labels, around) => `${expression(scopeAt(around), 1)} % ${labels + 1}`,
    loopTest: (around) => (random.below(3) === 0 ? condition(scopeAt(around), 0) : undefined),
  };

  const declarations = locals.map((local) => {
    const start = isScalar(local) ? value(entry, 1) : `{${value(entry, 1)}}`;
    return `int ${declaratorOf(local)}${isPlainC || random.below(4) > 0 ? ` = ${start}` : ''};`;
  });
  const outline = drawOutline(specification, func, filler, random);
  const counters = countersOf(outline);
  // Every variable of the function reaches its first output.
  const total = `${own.join(' + ')} + ${random.pick(inside.arrays.filter(({ dimensions }) => dimensions.length === 1)).name}[0]`;
  const [first, ...others] = outputs.map(({ name }) => name);
  const ending = [
    ...others.map((name) => `${name} = ${value(inside)};`),
    ...(options.has('print') ? [`print(${own.join(', ')});`] : []),
    func.type === 'void' ? `${first} = ${total};` : `return ${total};`,
  ];
  const print = (): string[] => [
    `${headerOf(func)} {`,
    ...indented([
      ...(counters.length > 0 ? [`int ${counters.join(', ')};`] : []),
      ...declarations,
      ...printOutline(outline, {
        step: (lines) => lines,
        test: (text) => (/^\([^()&|]*\)$/.test(text) ? bare(text) : text),
        turn: () => (options.has('count') ? [`${TURNS}++;`] : []),
      }),
      ...ending,
    ]),
    '}',
  ];
  return { slots, print };
}
