// The back end: its x86-64 code beside gcc's, the cost of its checks, and how long it takes to compile.
import { join } from 'node:path';
import { mean, range } from 'd3-array';
import { writeText } from '../../kernel/internal.ts';
import type { Benchmark, Measurement } from './benchmark.ts';
import { routine } from './features.ts';
import {
  type PreparedProgram,
  prepareProgram,
  PROGRAM_NAMES,
  race,
  type Runner,
} from './programs.ts';
import { execute, hncp, inScratchFolder, medianOf } from './timing.ts';

function exported({ sketch }: PreparedProgram, folder: string, ...flags: string[]): Runner {
  const name = ['native', ...flags].join('');
  hncp(folder, 'export', ...sketch, '--to', 'x86-64', ...flags, '--out', `${name}.s`);
  execute(folder, 'gcc', `${name}.s`, '-o', name);
  return () => execute(folder, `./${name}`);
}

/** One benchmark for each program, and one with the bounds for their geometric mean, from the same runs. */
function overPrograms(
  { name, peerName, ...bounds }: Pick<Benchmark, 'name' | 'peerName' | 'target' | 'goal'>,
  rivals: (program: PreparedProgram, folder: string) => [ours: Runner, peer: Runner],
): Benchmark[] {
  const each = PROGRAM_NAMES.map((program): Benchmark => {
    let measured: Promise<Measurement> | undefined;
    const measure = (): Promise<Measurement> =>
      (measured ??= inScratchFolder((folder) =>
        race(program, ...rivals(prepareProgram(program, folder), folder)),
      ));
    return { name: `${name}-${program}`, peerName, unit: 'ms', measure };
  });
  async function measure(): Promise<Measurement> {
    const all: Measurement[] = [];
    for (const benchmark of each) all.push(await benchmark.measure());
    const meanOf = (side: 'ours' | 'peer'): number =>
      Math.exp(mean(all, (one) => Math.log(one[side]))!);
    return { ours: meanOf('ours'), peer: meanOf('peer') };
  }
  return [...each, { name: `${name}-mean`, peerName, unit: 'ms', ...bounds, measure }];
}

/** Ten lines of a function's body, whose variables stay in use for a while after them. */
function stretch(number: number): string {
  const earlier = `total${Math.max(0, number - 20)}`;
  return `    int total${number} = x + ${number};
    for (int i = 0; i < size; i++) {
        if (a[i] > x % 7) total${number} += a[i] * ${number % 13};
        else total${number} ^= ${earlier};
    }
    if (total${number} > ${earlier} && x != ${number}) {
        a[x & 7] = total${number} / 3;
        x += ${earlier};
    }
`;
}

const HEAD = '#define size 8\nint a[size], check;';

/** Each has 10,000 lines. */
const SHAPES: Record<string, () => string[]> = {
  functions: () => [HEAD, ...range(1000).map(routine)],
  'one-function': () => [
    HEAD,
    'int whole(int x) {',
    ...range(1000).map(stretch),
    'return x; }',
    'print(whole(1));',
  ],
};

const COMPILING_BENCHMARKS = ['riscv64', 'x86-64'].flatMap((target) =>
  Object.entries(SHAPES).map(([shape, parts]): Benchmark => ({
    name: `native-compile-${target}-${shape}`,
    peerName: 'allowed',
    unit: 'ms',
    target: 1,
    measure: () =>
      inScratchFolder(async (folder) => {
        writeText(join(folder, 'long.hncp'), parts().join('\n'));
        const words = ['export', 'long.hncp', '--to', target, '--out', 'long.s'];
        return { ours: await medianOf(3, () => hncp(folder, ...words)), peer: 5000 };
      }),
  })),
);

export const NATIVE_BENCHMARKS: readonly Benchmark[] = [
  ...overPrograms(
    { name: 'native-speed', peerName: 'gcc -O1 -fwrapv', target: 1.3, goal: 1 },
    (program, folder) => [exported(program, folder, '--unchecked'), program.underGcc('-O1')],
  ),
  ...overPrograms({ name: 'native-checks', peerName: '--unchecked' }, (program, folder) => [
    exported(program, folder),
    exported(program, folder, '--unchecked'),
  ]),
  ...COMPILING_BENCHMARKS,
];
