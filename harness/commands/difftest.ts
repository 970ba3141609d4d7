// `harness difftest`: runs generated programs in every way that we have, and compares.
import { command, FORCE } from '../../kernel/internal.ts';
import { wholeNumbers } from './whole-number.ts';

const MOST_PROGRAMS = 10_000_000;
const TOOL_SECONDS = { usual: 60, most: 500 };

export const difftestCommand = command({
  name: 'difftest',
  summary: 'Run random sketches on every engine and export, and shrink what they disagree on',
  subject: {
    name: 'spec',
    describe:
      'A specification, or a .hncp file or saved folder to replay. By default, many random ones',
  },
  options: {
    seed: {
      type: 'number',
      takes: wholeNumbers(0, 2 ** 31 - 1),
      requiresArg: true,
      default: 1,
      describe: 'The same gives the same programs',
    },
    count: {
      type: 'number',
      takes: wholeNumbers(1, MOST_PROGRAMS),
      requiresArg: true,
      default: 100,
      describe: 'How many programs to try',
    },
    out: {
      type: 'string',
      requiresArg: true,
      default: 'runs/difftest',
      describe: 'Where to save disagreements',
    },
    force: FORCE,
    way: {
      type: 'string',
      requiresArg: true,
      describe: 'Only these ways and checks, separated by commas',
    },
    tool: {
      type: 'string',
      requiresArg: true,
      conflicts: 'way',
      describe:
        'Judge this differentiation tool on C programs: a command, adol-c or finite-differences',
    },
    seconds: {
      type: 'number',
      takes: wholeNumbers(1, TOOL_SECONDS.most),
      requiresArg: true,
      implies: 'tool',
      describe: `The tool's time limit for one program, by default ${TOOL_SECONDS.usual}`,
    },
    most: {
      type: 'number',
      takes: wholeNumbers(1, MOST_PROGRAMS),
      requiresArg: true,
      default: 20,
      describe: 'Stop after so many disagreements',
    },
  },
  async perform({ subject, out, force, way, tool, ...flags }, workspace) {
    const { seed, count, most, seconds = TOOL_SECONDS.usual } = flags;
    if (tool !== undefined) {
      const { judgeTool } = await import('../difftest/tool/judge.ts');
      return judgeTool({ subject, seed, count, out, force, most, tool, seconds }, workspace);
    }
    const { testSketches } = await import('../difftest/perform.ts');
    return testSketches(
      { subject, seed, count, out, force, ways: way?.split(','), most },
      workspace,
    );
  },
});
