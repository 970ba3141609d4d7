// `harness testgen`: a specification → test programs, as files.
import { join } from 'node:path';
import { range } from 'd3-array';
import {
  command,
  counted,
  FORCE,
  makeFolder,
  readSource,
  together,
  UsageError,
  writeFolder,
} from '../../kernel/internal.ts';
import { generateC } from '../testgen/c/generate.ts';
import { DEEPEST_NESTING, everyNesting } from '../testgen/nestings.ts';
import { readSpecification } from '../testgen/read-specification.ts';
import { generateTask } from '../testgen/sketch/task.ts';
import type { Specification } from '../testgen/specification.ts';
import { wholeNumber, wholeNumbers } from './whole-number.ts';

const LANGUAGES = {
  c: (specification, seed) => generateC(specification, seed).files,
  hncp: generateTask,
} satisfies Record<
  string,
  (specification: Specification, seed: number) => ReadonlyMap<string, string>
>;

const USUAL_NESTING = 2;
const MOST_PROGRAMS = 100_000;

/** By the folder that each goes to. */
function variantsOf(
  specification: Specification,
  depth: string | undefined,
): Map<string, Specification> {
  if (depth === undefined) return new Map([['', specification]]);
  return everyNesting(
    specification,
    wholeNumber('all-nestings', Number(depth || USUAL_NESTING), 1, DEEPEST_NESTING),
  );
}

export const testgenCommand = command({
  name: 'testgen',
  summary: 'Write a random test program, with a second that computes its derivatives',
  subject: { name: 'spec', describe: 'A file of S-expressions that says what the program has' },
  options: {
    seed: {
      type: 'number',
      takes: wholeNumbers(0, 2 ** 31 - 1),
      requiresArg: true,
      default: 1,
      describe: 'The same gives the same bytes',
    },
    out: {
      type: 'string',
      requiresArg: true,
      default: 'runs/testgen',
      describe: 'The folder to write to',
    },
    force: FORCE,
    language: {
      choices: Object.keys(LANGUAGES) as (keyof typeof LANGUAGES)[],
      requiresArg: true,
      default: 'c' as const,
      describe: 'With hncp, write a sketch with holes, and examples',
    },
    count: {
      type: 'number',
      requiresArg: true,
      default: 1,
      describe: 'Go on through so many seeds, with a folder for each',
    },
    'all-nestings': {
      type: 'string',
      describe: `Write a folder for each nesting of the constructs, up to this depth or ${USUAL_NESTING}`,
    },
  },
  perform({ subject, language, out, force, ...flags }, { progress }) {
    if (subject === undefined) {
      throw new UsageError({ message: 'name a specification', hint: 'see harness testgen --help' });
    }
    const first = flags.seed;
    const variants = variantsOf(readSpecification(readSource(subject)), flags['all-nestings']);
    const count = wholeNumber('count', flags.count, 1, Math.floor(MOST_PROGRAMS / variants.size));
    const wanted = [...variants].flatMap(([name, specification]) =>
      range(first, first + count).map((seed) => ({
        specification,
        seed,
        name: join(name, count > 1 ? `seed-${seed}` : ''),
      })),
    );
    const folders = wanted.map(({ specification, seed, name }, done) => {
      progress({ fraction: done / wanted.length, text: name });
      const texts = LANGUAGES[language](specification, seed);
      return writeFolder(makeFolder(out, name), texts, { force, fsync: false });
    });
    const { written: files, kept, notices } = together(folders);
    const written =
      wanted.length > 1 ? [`${counted(wanted.length, 'program')} under ${out}`] : files;
    return {
      report: { programs: wanted.length, files, kept },
      notices,
      text: written.map((what) => `wrote ${what}\n`).join(''),
    };
  },
});
