// `check` against trying every input. A few cells of the input each get a few values, and the sketch is run
// on all combinations. A property then says that it gives just what those runs gave, or is wrong about one.
import { check, type CheckedProperty, parse, Random } from '../../../kernel/index.ts';
import {
  addressOf,
  Binder,
  buildInput,
  checkBySolver,
  ExactEngine,
  INT_MAX,
  publicGlobals,
  putToWork,
  wrapTo,
} from '../../../kernel/internal.ts';
import type { Abstention, Case, Check, Finding } from '../case.ts';
import { treeOf } from '../syntax-tree.ts';

const VARIED = { cells: 3, values: 4 };

/** So many cells of the output are spoken of. */
const WATCHED = 4;

const MOST_TURNS = 2 ** 14;

const BUDGET = 0.2;

/** The solver is slow beside the other ways. */
const SURVEYED_SHARE = 16;

/** A cell of a global, as the sketch would write it, with its place in the engine. */
interface Cell {
  readonly text: string;
  readonly address: number;
}

interface Varied extends Cell {
  readonly type: 'int' | 'unsigned';
  readonly low: number;
  readonly count: number;
}

/** The varied cells' values, and what is left in all cells unless the run faults. */
interface Row {
  readonly point: number[];
  readonly cells?: Int32Array;
}

function written(value: number, type = 'int'): string {
  return `(${type})${value >>> 0}u`;
}

function tabulate(
  { program, model, input }: Case,
  random: Random,
): { varied: Varied[]; all: Cell[]; rows: Row[] } | Abstention {
  const { executable } = program;
  const [sizes, instance] = [
    buildInput(executable, input, undefined),
    new Binder(executable).bindInput(input),
  ];
  const { addresses, values } = instance.input;
  const all = publicGlobals(program.core!).flatMap((variable) => {
    if (variable.pointer || variable.readOnly) return [];
    const texts = variable.dimensions.reduce(
      (starts, _, at) =>
        starts.flatMap((start) =>
          Array.from({ length: sizes.length(variable, at) }, (_, index) => `${start}[${index}]`),
        ),
      [variable.name],
    );
    const first = addressOf(
      instance.layout,
      executable.storage.globals.variables.get(variable.name)!,
    );
    return texts.map((text, at) => ({ text, address: first + at, of: variable.type }));
  });
  const given = all.filter(({ address }) => addresses.includes(address));
  const varied = random
    .shuffled(given)
    .slice(0, VARIED.cells)
    .map(({ of, ...cell }): Varied => {
      const low = Math.max(
        of.low,
        wrapTo(of, values[addresses.indexOf(cell.address)]) - random.below(VARIED.values),
      );
      return {
        ...cell,
        type: of.high > INT_MAX ? 'unsigned' : 'int',
        low,
        count: Math.min(VARIED.values, of.high - low + 1),
      };
    });
  if (varied.length === 0) return { abstains: 'it has no input' };
  const points = varied.reduce<number[][]>(
    (starts, { low, count }) =>
      starts.flatMap((start) => Array.from({ length: count }, (_, step) => [...start, low + step])),
    [[]],
  );
  const [engine, { policy }] = [new ExactEngine(executable), putToWork(executable, model)];
  const rows: Row[] = [];
  for (const point of points) {
    const changed = values.map(
      (value, at) =>
        (point[varied.findIndex(({ address }) => address === addresses[at])] ?? value) | 0,
    );
    const finishes = engine.run(
      { ...instance, input: { addresses, values: changed } },
      policy,
      MOST_TURNS,
    );
    if (engine.ranOutOfTurns) return { abstains: 'a run is long' };
    rows.push({ point, cells: finishes ? engine.cells.slice() : undefined });
  }
  return { varied, all, rows };
}

function compare(subject: Case): Finding | Abstention {
  const { text, program, model, input, seed, isInSurvey } = subject;
  const random = new Random(seed);
  if (isInSurvey && seed % SURVEYED_SHARE !== 0) {
    return { abstains: `it takes one seed in ${SURVEYED_SHARE} unless --way names it` };
  }
  const isPlain = ({ kind }: { kind: string }): boolean =>
    ['function', 'variable', 'enum'].includes(kind);
  if (!program.core?.routines.some(({ name }) => name === 'main') || !treeOf(text).every(isPlain)) {
    return { abstains: 'it does not just run main' };
  }
  const table = tabulate(subject, random);
  if ('abstains' in table) return table;
  const { varied, all, rows } = table;
  const finished = rows.filter(({ cells }) => cells);
  const variety = (cell: Cell): number =>
    new Set(finished.map(({ cells }) => cells![cell.address])).size;
  const others = all.filter((cell) => !varied.some(({ address }) => address === cell.address));
  const watched = random
    .shuffled(others)
    .sort((first, second) => variety(second) - variety(first))
    .slice(0, WATCHED);
  // Most properties that fail should do so at one point only, so that it has to be found.
  const wrong =
    finished.length > 0 && watched.length > 0 && random.below(2)
      ? random.pick(finished)
      : undefined;
  const excludesFaults = random.below(3) > 0;
  const list = (valueOf: (row: Row) => number): string =>
    `{${rows.map((row) => written(valueOf(row))).join(', ')}}`;
  const property = [
    `property agrees(${varied.map(({ type }, at) => `${type} cell_${at}`).join(', ')}) {`,
    ...varied.map(
      ({ type, low, count }, at) =>
        `assume(cell_${at} >= ${written(low, type)} && cell_${at} <= ${written(low + count - 1, type)});`,
    ),
    `int place_ = ${varied.reduce((sum, { type, low, count }, at) => `(${sum}) * ${count} + (cell_${at} - ${written(low, type)})`, '0')};`,
    ...(excludesFaults && finished.length < rows.length
      ? [`int finishes_[] = ${list(({ cells }) => (cells ? 1 : 0))};`, 'assume(finishes_[place_]);']
      : []),
    ...varied.map((cell, at) => `${cell.text} = cell_${at};`),
    'main();',
    ...watched.flatMap((cell, at) => [
      `int expected_${at}[] = ${list((row) => (row.cells?.[cell.address] ?? 0) ^ Number(row === wrong && at === 0))};`,
      `assert((int)${cell.text} == expected_${at}[place_]);`,
    ]),
    '}',
  ];
  const failing = rows
    .filter((row) => row === wrong || !(row.cells || excludesFaults))
    .map(({ point }) => point.join());
  const expected = failing.length > 0 ? 'fails' : finished.length > 0 ? 'holds' : 'vacuous';

  const checked = parse(`${text}\n${property.join('\n')}\n`);
  for (const [way, decide] of Object.entries({
    'as usual': check,
    'by the solver': checkBySolver,
  })) {
    const [result]: CheckedProperty[] = decide(checked, {
      model,
      input,
      budget: BUDGET,
    }).properties;
    const found = result.undecided ?? (result.holds ? 'holds' : 'fails');
    if (decide === checkBySolver && ['work', 'size', 'loop'].includes(found)) {
      return { abstains: `the solver leaves it undecided (${found})` };
    }
    const point = Object.values(result.counterexample ?? {}).join();
    if (found !== expected || (found === 'fails' && !failing.includes(point))) {
      const said = `the property ${found} ${point} (${result.reason?.message})`;
      const tried = `trying says that it ${expected} ${failing[0] ?? ''}`;
      return `checked ${way}, ${said}, but ${tried}: ${property.join(' ')}`;
    }
  }
  return undefined;
}

export const PROPERTIES: Check = { name: 'properties', check: compare };
