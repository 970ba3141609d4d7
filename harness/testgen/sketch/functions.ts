// A specification's function in HNCP.
import { indented } from '../../../kernel/internal.ts';
import { countersOf, DEPTH, drawOutline, type Filler, type Surroundings } from '../outline.ts';
import { printOutline } from '../print-outline.ts';
import { several } from '../several.ts';
import type { Func, Specification } from '../specification.ts';
import { bare, condition, expression, storable, value } from './expressions.ts';
import { addressFor, redirecting } from './pointers.ts';
import { including, isScalar, reading, type Scope, type Variable } from './scope.ts';
import { statement } from './statements.ts';
import { declarationOf, variablesOf } from './variables.ts';

/** Few, so that a run has few enough choices to be summed over. */
const MOST_RUNS = 8;

/** The global that counts turns, with the option `count`. */
export const TURNS = 'turns';

export interface Signature {
  readonly header: string;
  /** Globals, which `main` passes. A sketch without pointers reaches those that are arrays in place. */
  readonly inputs: Variable[];
  readonly parameters: (Variable & { readonly input: string })[];
  /** Globals too. `main` puts the result, if there is one, in the first. */
  readonly outputs: Variable[];
}

export function drawSignature(scope: Scope, func: Func): Signature {
  const { random, isEveryday, types } = scope;
  const inputs = variablesOf(scope, func.inputs, `${func.name}_x`);
  const parameters = inputs
    .filter((input) => isEveryday || isScalar(input))
    .map((input, index) => {
      const isPointer = !isScalar(input);
      const isConst = isPointer && random.below(4) === 0;
      return { ...input, input: input.name, name: `x${index + 1}`, isPointer, isConst };
    });
  const written = parameters.map((parameter) =>
    random.below(2)
      ? declarationOf(parameter)
      : declarationOf({ ...parameter, isPointer: false }).replace(
          /\d+]$/,
          random.pick(['$&', ']']),
        ),
  );
  const list = [...written, ...(func.recursion ? [`int ${DEPTH}`] : [])].join(', ') || 'void';
  const result = func.type === 'void' ? 'void' : random.pick(types).spelling;
  const outputs = variablesOf(scope, func.outputs, `${func.name}_y`);
  return { header: `${result} ${func.name}(${list})`, inputs, parameters, outputs };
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
  signatures: ReadonlyMap<Func, Signature>,
  func: Func,
  outer: Scope,
): DrawnFunction {
  const [{ options }, { random, isPlainC }] = [specification, outer];
  const { header, inputs, parameters, outputs } = signatures.get(func)!;
  const reached = inputs.filter(({ name }) => parameters.every(({ input }) => input !== name));
  const locals = variablesOf(
    outer,
    [{ type: 'int', isPointer: false, count: 2 }, ...func.locals],
    'v',
  );
  const own = [...parameters, ...locals].filter(isScalar).map(({ name }) => name);
  const entry = reading(
    including(outer, ...parameters, ...reached),
    ...(func.recursion ? [DEPTH] : []),
  );
  const inside = including(entry, ...locals);
  const scopeAt = ({ counters }: Surroundings): Scope => reading(inside, ...counters);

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
      const wanted = signatures.get(callee)!.parameters;
      const operands = wanted.map((parameter) =>
        parameter.isPointer ? (addressFor(scope, parameter) ?? parameter.input) : value(scope, 1),
      );
      const call = callOf(callee, operands, depth);
      if (callee.type === 'void') return [`${call};`];
      const target = random.pick(own);
      const cancels =
        options.has('cancelling-calls') &&
        !depth &&
        callee.calls.length === 0 &&
        callee.inputs.some(({ isPointer }) => isPointer);
      // Unless the callee can reach a local through a pointer, it does not matter in C when one is read.
      if (isPlainC && wanted.some(({ isPointer }) => isPointer)) {
        const first = `int first = ${call};`;
        return [cancels ? `{ ${first} ${target} = first - ${call}; }` : `${target} = ${call};`];
      }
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
    return `${declarationOf(local)}${isPlainC || random.below(4) > 0 ? ` = ${start}` : ''};`;
  });
  const redirections = parameters.flatMap((it) => (it.isPointer ? redirecting(entry, it) : []));
  const outline = drawOutline(specification, func, filler, random);
  const counters = countersOf(outline);
  // Every variable of the function reaches its first output.
  const total = `${own.join(' + ')} + ${random.pick(inside.variables.filter(({ dimensions }) => dimensions.length === 1)).name}[0]`;
  const [first, ...others] = outputs.map(({ name }) => name);
  const ending = [
    ...others.map((name) => `${name} = ${value(inside)};`),
    ...(options.has('print') ? [`print(${own.join(', ')});`] : []),
    func.type === 'void' ? `${first} = ${total};` : `return ${total};`,
  ];
  const print = (): string[] => [
    `${header} {`,
    ...indented([
      ...(counters.length > 0 ? [`int ${counters.join(', ')};`] : []),
      ...declarations,
      ...redirections,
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
