// `harness difftest` on sketches: from its flags to its outcome.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { quote } from 'shlex';
import { Random } from '../../kernel/index.ts';
import {
  counted,
  didYouMean,
  grouped,
  makeFolder,
  noticesOfKept,
  type Outcome,
  readSource,
  STATUS,
  UsageError,
  type Workspace,
} from '../../kernel/internal.ts';
import { printColumns } from '../columns.ts';
import { isInstalled } from '../installed.ts';
import { drawSketchSpecification } from '../testgen/draw-specification.ts';
import { readSpecification } from '../testgen/read-specification.ts';
import { generateSketch } from '../testgen/sketch/generate.ts';
import { type Campaign, conduct, type Disagreement, type Tally } from './campaign.ts';
import { readSaved, readSketch, save } from './saved.ts';
import { EXACT } from './ways/engines.ts';
import { CHECKS, WAYS } from './ways/ways.ts';

export interface Request {
  readonly subject?: string;
  readonly seed: number;
  readonly count: number;
  readonly out: string;
  readonly force?: boolean;
  /** Names of ways and checks. By default, all. */
  readonly ways?: readonly string[];
  readonly most: number;
}

interface Saved {
  /** Of the sketch, from 1. */
  readonly number: number;
  readonly seed: number;
  readonly way: string;
  readonly difference?: string;
  readonly isShrunk: boolean;
  readonly sketch: string;
  readonly lines: number;
  readonly folder: string;
  /** The files in it that the user had edited, and that were left alone. */
  readonly kept: readonly string[];
  readonly replay: string;
}

function samplesFor({ subject, seed, count, ways }: Request): Pick<Campaign, 'count' | 'sampleAt'> {
  const isFolder = subject && statSync(subject, { throwIfNoEntry: false })?.isDirectory();
  if (subject && (isFolder || /\.hncp$/i.test(subject))) {
    const sample = isFolder ? readSaved(subject) : readSketch(subject, seed);
    return { count: 1, sampleAt: () => sample };
  }
  const given = subject === undefined ? undefined : readSpecification(readSource(subject));
  const base = new Random(seed).below(2 ** 30);
  const sampleAt: Campaign['sampleAt'] = (index) => {
    const own = base + index;
    const specification = given ?? drawSketchSpecification(new Random(own));
    const { text, inputs, isPlainC } = generateSketch(specification, own);
    return { text, input: inputs[0], seed: own, isPlainC, isInSurvey: !ways };
  };
  return { count, sampleAt };
}

function chosenNames(wanted: readonly string[] | undefined): string[] {
  const names = [...WAYS, ...CHECKS].map(({ name }) => name);
  const unknown = wanted?.find((name) => ![EXACT.name, ...names].includes(name));
  if (unknown !== undefined) {
    const hint = didYouMean(unknown, names) ?? `there are ${names.join(', ')}`;
    throw new UsageError({ message: `there is no way or check named '${unknown}'`, hint });
  }
  return names.filter((name) => wanted?.includes(name) ?? true);
}

function waysThatCannotRun(names: readonly string[]): { way: string; reason: string }[] {
  return WAYS.filter(({ name }) => names.includes(name)).flatMap(({ name, needs = {} }) =>
    Object.entries(needs)
      .filter(([program]) => !isInstalled(program))
      .map(([program, how]) => ({ way: name, reason: `it needs ${program}; get it with: ${how}` })),
  );
}

function keep({ out, force }: Request, { index, way, original, shrunk }: Disagreement): Saved {
  const { sample, verdicts } = shrunk ?? original;
  const isShrunk = sample.text !== original.sample.text;
  const folder = join(out, `${sample.seed}-${way}`);
  const kept = save(folder, { sample, verdicts }, force);
  if (isShrunk) kept.push(...save(join(folder, 'original'), original, force));
  return {
    number: index + 1,
    seed: sample.seed,
    way,
    difference: verdicts.find((verdict) => verdict.way === way)?.difference?.words,
    isShrunk,
    sketch: sample.text,
    lines: sample.text.trimEnd().split('\n').length,
    folder,
    kept,
    replay: `harness difftest ${quote(folder)} --way ${way}`,
  };
}

function printSaved({ number, way, difference, isShrunk, sketch, replay }: Saved): string {
  const listing = isShrunk ? `\n${sketch.replace(/^(?=.)/gm, '    ')}\n` : '';
  return `sketch ${number}, ${way}: ${difference}\n${listing}replay it with: ${replay}\n\n`;
}

function printTallies(tallies: readonly Tally[]): string {
  const rows = tallies.map(({ way, ran, disagreed, abstained }) => {
    const reasons = Object.entries(abstained).sort(([one], [other]) => one.localeCompare(other));
    const why = reasons.map(([reason, times]) => `${grouped(times)} (${reason})`).join(', ');
    return [way, grouped(ran), grouped(disagreed), why || '0'];
  });
  return printColumns([['way', 'ran', 'disagreed', 'abstained'], ...rows]);
}

export async function testSketches(request: Request, { progress }: Workspace): Promise<Outcome> {
  const chosen = chosenNames(request.ways);
  const samples = samplesFor(request);
  makeFolder(request.out);
  const skipped = waysThatCannotRun(chosen);
  const names = chosen.filter((name) => !skipped.some(({ way }) => way === name));
  const { tallies, found } = await conduct({ ...samples, names, most: request.most, progress });
  const disagreements = found.map((each) => keep(request, each));
  const sketches = tallies[0].ran;
  const stop = sketches < samples.count ? ` It stopped at --most ${request.most}.` : '';
  return {
    report: { sketches, ways: tallies, skipped, disagreements },
    text: [
      ...disagreements.map(printSaved),
      printTallies(tallies),
      ...skipped.map(({ way, reason }) => `skipped ${way}: ${reason}\n`),
      `\n${counted(found.length, 'disagreement')} in ${counted(sketches, 'sketch', 'sketches')}.${stop}\n`,
    ].join(''),
    notices: noticesOfKept(disagreements.flatMap(({ kept }) => kept)),
    status: found.length > 0 ? STATUS.fault : STATUS.done,
  };
}
