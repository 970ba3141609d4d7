// `%reproduce`: runs the harness as a child process, since the kernel must not import it, and shows
// its figure and verdicts.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { TopLevelSpec } from 'vega-lite';
import { readSource } from '../../commands/files.ts';
import { PACKAGE_FOLDER } from '../../commands/package.ts';
import { chartDisplay } from '../displays/chart.ts';
import { type Cell, CellError } from '../protocol/evaluator.ts';

export const REPRODUCE_HELP = `%reproduce

Run one of the paper's experiments and judge its claims

As in %reproduce --figure 8. %reproduce --help lists the figures and the other flags.`;

export const REPRODUCE_FLAGS: readonly string[] = ['figure', 'method', 'profile', 'out'];

/** The parts of the harness's report that are shown. */
interface Report {
  readonly figure: string;
  readonly profile: string;
  readonly claims: readonly Claim[];
  readonly files: readonly string[];
}

interface Claim {
  readonly verdict: string;
  readonly statement: string;
  readonly section: string;
  readonly test: string;
  readonly passed: number;
  readonly seeds: number;
}

export async function reproduce(words: readonly string[], cell: Cell): Promise<void> {
  // First, so that it is not taken for the value of an unfinished flag, nor hidden by `--`.
  const output = await runHarness(['reproduce', '--json', ...words], cell);
  // Help is text even under `--json`.
  if (!output.startsWith('{') || words.includes('--json')) {
    return cell.stream('stdout', asMagic(output));
  }
  const { figure, profile, claims, files } = JSON.parse(output) as Report;
  const path = files.find((file) => file.endsWith('.vl.json'))!;
  const spec = JSON.parse(readSource(path).text) as TopLevelSpec;
  cell.display(await chartDisplay(spec, `A chart: figure ${figure} (${profile} profile)`));
  const lines = [...claims.map(printClaim), '', ...files.map((file) => `wrote ${file}`)];
  cell.stream('stdout', `${lines.join('\n')}\n`);
}

function printClaim({ verdict, statement, section, test, passed, seeds }: Claim): string {
  return `${verdict}: ${statement} (section ${section})\n    ${test} on ${passed} of ${seeds} seeds`;
}

function asMagic(text: string): string {
  return text.replace(/(?<=^|see )harness reproduce/g, '%reproduce');
}

/** Gives what the harness prints. It works in the kernel's folder, which is the notebook's. */
async function runHarness(words: readonly string[], cell: Cell): Promise<string> {
  const script = join(PACKAGE_FOLDER, 'dist', 'harness', 'bin.js');
  const child = spawn(process.execPath, [script, ...words], {
    stdio: ['ignore', 'pipe', 'pipe'],
    signal: cell.signal,
  });
  let [output, complaints] = ['', ''];
  child.stdout.setEncoding('utf8').on('data', (text: string) => (output += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (complaints += text));
  // An interrupt is reported as one, not as the failure of the process that it ends.
  await once(child, 'close').finally(cell.checkpoint);
  if (child.exitCode !== 0) {
    const said = complaints.trim() || `error: the harness was ended by ${child.signalCode}`;
    const lines = asMagic(said).split('\n');
    throw new CellError('HarnessError', lines[0].replace(/^error: /, ''), lines);
  }
  if (complaints) cell.stream('stderr', complaints);
  return output;
}
