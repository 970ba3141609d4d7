// `harness difftest --tool`: from its flags to its outcome.
import { join } from 'node:path';
import { join as joinWords } from 'shlex';
import { Random } from '../../../kernel/index.ts';
import {
  counted,
  grouped,
  makeFolder,
  noticesOfKept,
  type Outcome,
  readSource,
  STATUS,
  UsageError,
  type Workspace,
  writeFolder,
} from '../../../kernel/internal.ts';
import { drawCProgram, filesOf } from '../../testgen/c/generate.ts';
import { drawSpecification } from '../../testgen/draw-specification.ts';
import { readSpecification } from '../../testgen/read-specification.ts';
import type { Request } from '../perform.ts';
import type { Fault } from './answers.ts';
import { type Failure, shrink } from './shrink.ts';
import { questionFor, type Tool, trial } from './trial.ts';

export interface ToolRequest extends Omit<Request, 'ways'> {
  readonly tool: string;
  readonly seconds: number;
}

interface Saved {
  readonly seed: number;
  readonly kind: Fault['kind'];
  readonly difference: string;
  readonly isShrunk: boolean;
  readonly folder: string;
  /** The files in it that the user had edited, and that were left alone. */
  readonly kept: readonly string[];
  readonly replay: string;
}

export interface ToolReport {
  programs: number;
  /** Those in which some derivative was compared, and nothing was wrong. */
  agreed: number;
  derivatives: { compared: number; skipped: number };
  disagreements: Saved[];
}

/** Gives the files that it left alone. */
function save(
  folder: string,
  { program, fault }: Failure,
  seed: number,
  force?: boolean,
): string[] {
  const files = new Map([...Object.entries(questionFor(program)), ...filesOf(program)]);
  files.set('verdict.json', `${JSON.stringify({ seed, ...fault }, null, 2)}\n`);
  return writeFolder(folder, files, { force }).kept;
}

function keep(request: ToolRequest, seed: number, original: Failure, smallest: Failure): Saved {
  const { subject, tool, out, force } = request;
  const folder = join(out, `${seed}-tool`);
  const isShrunk = smallest !== original;
  const kept = save(folder, smallest, seed, force);
  if (isShrunk) kept.push(...save(join(folder, 'original'), original, seed, force));
  const flags = ['--tool', tool, '--seed', `${seed}`, '--count', '1'];
  const replay = joinWords(['harness', 'difftest', ...(subject ? [subject] : []), ...flags]);
  const { kind, words: difference } = smallest.fault;
  return { seed, kind, difference, isShrunk, folder, kept, replay };
}

function printReport(report: ToolReport, count: number): string {
  const { programs, agreed, derivatives, disagreements } = report;
  const unjudged = programs - agreed - disagreements.length;
  return [
    ...disagreements.flatMap(({ seed, difference, isShrunk, folder, replay }) => [
      `seed ${seed}: ${difference}`,
      `${isShrunk ? 'shrunk and ' : ''}saved in ${folder}; replay it with: ${replay}\n`,
    ]),
    `${counted(derivatives.compared, 'derivative')} compared, and ${grouped(derivatives.skipped)} skipped by the tool.`,
    ...(unjudged > 0 ? [`It skipped every derivative of ${counted(unjudged, 'program')}.`] : []),
    ...(programs < count
      ? [`Testing stopped after ${grouped(programs)} of ${grouped(count)}.`]
      : []),
    `${counted(disagreements.length, 'disagreement')} in ${counted(programs, 'program')}.\n`,
  ].join('\n');
}

/** The first disagreement of each kind is shrunk. A tool that runs out of time is tried no more. */
export async function judgeTool(
  request: ToolRequest,
  { progress }: Pick<Workspace, 'progress'>,
): Promise<Outcome<ToolReport>> {
  const { subject, count, most, seconds } = request;
  const tool: Tool = { command: request.tool.trim(), seconds };
  if (!tool.command) throw new UsageError({ message: '--tool needs a command' });
  const given = subject === undefined ? undefined : readSpecification(readSource(subject));
  makeFolder(request.out);
  const derivatives = { compared: 0, skipped: 0 };
  const disagreements: Saved[] = [];
  const report = { programs: 0, agreed: 0, derivatives, disagreements };
  const tell = (text: string): void => progress({ fraction: report.programs / count, text });

  while (report.programs < count && disagreements.length < most) {
    tell(`${report.programs} programs, ${disagreements.length} in dispute`);
    const seed = request.seed + report.programs++;
    const program = drawCProgram(given ?? drawSpecification(new Random(seed)), seed);
    const { compared, skipped, fault } = await trial(tool, program);
    derivatives.compared += compared;
    derivatives.skipped += skipped;
    if (!fault) {
      if (compared > 0) report.agreed++;
      continue;
    }
    const original = { program, fault };
    const isSlow = fault.kind === 'slow';
    const shrinks = !isSlow && disagreements.every(({ kind }) => kind !== fault.kind);
    if (shrinks) tell('shrinking');
    disagreements.push(
      keep(request, seed, original, shrinks ? await shrink(tool, original) : original),
    );
    if (isSlow) break;
  }
  const isRight = disagreements.length === 0 && report.agreed > 0;
  const notices = noticesOfKept(disagreements.flatMap(({ kept }) => kept));
  return {
    report,
    text: printReport(report, count),
    notices,
    status: isRight ? STATUS.done : STATUS.fault,
  };
}
