// A job's examples, from the rows of a study's files. The seed shuffles the rows. The tests take theirs
// first, and training takes from what is left. Each input has only one row, so none is both trained on and tested.
import { isAbsolute, join, normalize, relative } from 'node:path';
import { max } from 'd3-array';
import { type Example, loadExamples, parse, type Program } from '../../../kernel/index.ts';
import { Binder, folderOfInput, readSource, withFolder } from '../../../kernel/internal.ts';
import type { Job } from '../../jobs/job.ts';
import type { JobData } from '../../jobs/perform.ts';
import type { FiledTask } from '../../jobs/recipe.ts';
import { type Purpose, type Sample, streamOf } from '../task.ts';

export interface Row {
  readonly example: Example;
  /** Of its longest list or text, and at least 1. */
  readonly length: number;
}

/** What each purpose may take. A file that serves both gives both the same objects. */
export interface Rows extends Readonly<Record<Purpose, readonly Row[]>> {
  /** Whether any of them has a list or a text. */
  readonly hasLengths: boolean;
  /** How many were left out because another has their input. */
  readonly repeats: number;
}

/** Of the longest list or text in an integer variable's value. */
function longestIn(value: unknown): number | undefined {
  if (typeof value === 'string') return [...value].length;
  return Array.isArray(value) ? Math.max(value.length, max(value, longestIn) ?? 0) : undefined;
}

/** Examples may write a name in any letter case. */
function globalOf(
  { executable }: Program,
  written: string,
): { name: string; type?: string; dimensions: readonly unknown[] } | undefined {
  const all = [...executable.storage.globals.variables.values()].map(({ variable }) => variable);
  return (
    all.find(({ name }) => name === written) ??
    all.find(({ name }) => name.toLowerCase() === written.toLowerCase())
  );
}

export function holdsReals(program: Program, written: string): boolean {
  return globalOf(program, written)?.type === 'float';
}

/** A file's name is no text, and the pixels of a picture are no list. */
function lengthOf({ input, output }: Example, program: Program): number | undefined {
  return max([...Object.entries(input), ...Object.entries(output)], ([name, value]) => {
    if (!holdsReals(program, name)) return longestIn(value);
    return Array.isArray(value) ? value.length : undefined;
  });
}

/**
 * The example as a method that has no sketch must get it. Names are spelt as in the sketch, a table's cells
 * have their variables' types, a list of one has its brackets, and a picture's path starts from the study's folder.
 */
function plain(row: Example, program: Program, binder: Binder, folder: string): Example {
  const way = relative(folder, folderOfInput(row.input) ?? folder);
  const moved = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(moved);
    return typeof value === 'string' && !isAbsolute(value) ? join(way, value) : value;
  };
  const plainValue = ([written, value]: [string, unknown]): [string, unknown] => {
    const name = globalOf(program, written)?.name ?? written;
    if (holdsReals(program, name)) return [name, way ? moved(value) : value];
    const isList = globalOf(program, name)?.dimensions.length === 1;
    return [name, isList && typeof value === 'number' ? [value] : value];
  };
  const [{ example }] = binder.bindAll([row]);
  const [input, output] = [example.input, example.output].map(
    (side) => Object.fromEntries(Object.entries(side).map(plainValue)) as Example['input'],
  );
  return { input: withFolder(input, folder), output, span: row.span };
}

/** Equal for equal inputs, in whatever order their names are written. */
function keyOf({ input }: Example, program: Program): string {
  // A text is the list of its characters' codes, and a path may be spelt in several ways.
  const valueOf = (value: unknown, isPath: boolean): unknown => {
    if (Array.isArray(value)) return value.map((item) => valueOf(item, isPath));
    if (typeof value !== 'string') return value;
    return isPath ? normalize(value) : [...value].map((each) => each.codePointAt(0));
  };
  return Object.entries(input)
    .map(([name, value]) => JSON.stringify([name, valueOf(value, holdsReals(program, name))]))
    .sort()
    .join();
}

/** `folder` is the study's. */
export async function readRows(
  { sketch, examples, tests }: FiledTask,
  folder: string,
): Promise<Rows> {
  const program = parse(readSource(sketch));
  const binder = new Binder(program.executable);
  const files = new Map<string, Row[]>();
  let hasLengths = false;
  let repeats = 0;
  const seen = new Set<string>();
  // The first row with an input stays, so the tests keep theirs.
  for (const path of new Set([
    ...tests.filter((each) => !examples.includes(each)),
    ...tests,
    ...examples,
  ])) {
    const rows = (await loadExamples(path)).flatMap((row) => {
      const example = plain(row, program, binder, folder);
      const key = keyOf(example, program);
      if (seen.has(key)) {
        repeats++;
        return [];
      }
      seen.add(key);
      const length = lengthOf(example, program);
      hasLengths ||= length !== undefined;
      return { example, length: length || 1 };
    });
    files.set(path, rows);
  }
  const rowsIn = (paths: readonly string[]): Row[] =>
    [...new Set(paths)].flatMap((path) => files.get(path)!);
  return { train: rowsIn(examples), test: rowsIn(tests), hasLengths, repeats };
}

/** A worker reads a task's files once for all its jobs. */
const read = new Map<string, Rows>();

export async function dataFromFiles(job: Job, task: FiledTask, folder: string): Promise<JobData> {
  const key = JSON.stringify(task);
  if (!read.has(key)) read.set(key, await readRows(task, folder));
  const rows = read.get(key)!;
  const shuffled = (purpose: Purpose): Row[] =>
    streamOf(task.name, purpose, job.seed, []).shuffled(rows[purpose]);
  const take = (from: readonly Row[], { examples, lengths }: Sample): Example[] =>
    from
      .filter(({ length }) => lengths.includes(length))
      .slice(0, examples)
      .map(({ example }) => example);

  const testable = shuffled('test');
  const tests = job.tests.map((sample) => take(testable, sample));
  const tested = new Set(tests.flat());
  const left = shuffled('train').filter(({ example }) => !tested.has(example));
  const trainings = job.trainings.map((sample) => take(left, sample));
  return { task: { name: task.name, sketchFile: task.sketch }, trainings, tests };
}
