// The ways that write a whole program, and have something outside run it.
import { type ExportOptions, exportProgram, type Globals } from '../../../kernel/index.ts';
import { attemptEach } from '../attempt.ts';
import type { Abstention, Case, Ending, Way } from '../case.ts';
import { ASSEMBLY_FILES, MACHINES } from '../outside/assembly.ts';
import { buildAndRun, buildAndRunAll, HOST, type Machine, type Packing } from '../outside/build.ts';
import { C_FILES } from '../outside/c.ts';
import type { Exit } from '../outside/process.ts';
import { runPython } from '../outside/python.ts';
import { ifItAnswers } from './engines.ts';

export interface Written {
  readonly text: string;
  readonly subject: Case;
}

/** What runs the programs of one language. */
export interface Toolchain {
  readonly needs: Way['needs'];
  run(programs: readonly Written[]): Promise<Exit[]>;
}

/** One seed in this many is built alone, as it stands, and optimised, which takes ten times as long. */
const ALONE_SHARE = 32;

function building(packing: Packing, flags: readonly string[], machine: Machine): Toolchain {
  const isOptimised = ({ seed }: Case): boolean => seed % ALONE_SHARE === 0;
  const isAlone = ({ subject, text }: Written): boolean =>
    isOptimised(subject) || !!packing.staysAlone?.(text);
  return {
    needs: machine.needs,
    async run(programs) {
      const texts = programs.filter((each) => !isAlone(each)).map(({ text }) => text);
      const together = await buildAndRunAll(texts, packing, flags, machine);
      const exits: Exit[] = [];
      for (const each of programs) {
        exits.push(
          isAlone(each)
            ? await buildAndRun(
                packing.alone(each.text),
                [isOptimised(each.subject) ? '-O2' : '-O0', ...flags],
                machine,
              )
            : together.shift()!,
        );
      }
      return exits;
    },
  };
}

export function gccWith(...flags: string[]): Toolchain {
  return building(C_FILES, flags, HOST);
}

export function assemblerFor(target: keyof typeof MACHINES): Toolchain {
  return building(ASSEMBLY_FILES, [], MACHINES[target]);
}

export const PYTHON: Toolchain = {
  needs: { python3: 'apt-get install python3' },
  run: (programs) => runPython(programs.map(({ text }) => text)),
};

/** What stands before the message of a fault. Exported C names a line of its own, not the sketch's. */
export const FAULT_PREFIX = /^(?:sketch:(\d+): |\S+:\d+: )?error: /;

/** The globals are the last line. If `isBrokenForThem`, the line break before it was not the sketch's. */
export function endingOf({ stdout, stderr, status }: Exit, isBrokenForThem: boolean): Ending {
  if (typeof status === 'string') return { crash: `${status}\n${stderr}`.trim() };
  const prefix = FAULT_PREFIX.exec(stderr);
  if (status === 1 && prefix) {
    const line = Number(prefix[1]) || undefined;
    return { printed: stdout, fault: stderr.slice(prefix[0].length).trimEnd(), line };
  }
  if (stderr) return { crash: `it wrote to standard error\n${stderr}`.trim() };
  const start = stdout.lastIndexOf('\n', stdout.length - 2) + 1;
  const printed = stdout.slice(0, Math.max(0, start - Number(isBrokenForThem)));
  try {
    return {
      printed,
      status,
      globals: JSON.parse(Buffer.from(stdout.slice(start), 'latin1').toString()) as Globals,
    };
  } catch {
    return { crash: `its last line is not JSON\n${stdout.slice(start)}` };
  }
}

interface WriterAndReader {
  write(subject: Case, expected: Ending): string | Abstention;
  read(
    exit: Exit,
    program: Written,
    expected: Ending,
  ): Promise<Ending | Abstention> | Ending | Abstention;
}

export function wholeProgramWay(name: string, toolchain: Toolchain, steps: WriterAndReader): Way {
  return {
    name,
    needs: toolchain.needs,
    async run(cases, expected) {
      const texts = await attemptEach(cases, (subject, at) => steps.write(subject, expected[at]));
      const programs = texts.flatMap((text, at) =>
        typeof text === 'string' ? { text, subject: cases[at] } : [],
      );
      const exits = programs.length > 0 ? await toolchain.run(programs) : [];
      return attemptEach(texts, (text, at) =>
        typeof text === 'string'
          ? steps.read(exits.shift()!, programs.shift()!, expected[at])
          : text,
      );
    },
  };
}

/** An export checks a rule's result once it is stored, so it does not know the observed values then. */
export function asExportsSayIt(fault: string): string {
  return fault
    .replace(/.*: its rule .* divides by zero/, 'division by zero')
    .replace(/(.*) has no answer for .*: its rule .* gives/, 'the rule of $1 gives');
}

/** An export's `ending`, with the expected message if its fault is that one, as it would `word` it. */
export function withFaultOf(
  { fault }: Ending,
  ending: Ending,
  word: (fault: string) => string | undefined,
): Ending {
  return ending.fault && typeof fault === 'string' && ending.fault === word(fault)
    ? { ...ending, fault }
    : ending;
}

/** An export target, whose programs end as docs/exporting.md says. */
export function exported(name: string, options: ExportOptions, toolchain: Toolchain): Way {
  return wholeProgramWay(name, toolchain, {
    write(subject, { fault }) {
      const { program, model, input } = subject;
      if (options.unchecked && fault) return { abstains: 'the run faults' };
      const written = exportProgram(program, { ...options, model, input, printGlobals: true });
      return ifItAnswers(subject, written);
    },
    read(exit, _, expected) {
      const ending = endingOf(exit, /[^\n]$/.test(expected.printed ?? ''));
      return withFaultOf(expected, ending, asExportsSayIt);
    },
  });
}
