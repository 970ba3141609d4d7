// The first pass over 60,000 pictures while learning to read them from sums, beside PyTorch and beside itself.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  explain,
  HncpError,
  PACKAGE_FOLDER,
  parse,
  type Program,
  train,
  type TrainingProgress,
} from '../../../kernel/index.ts';
import type { Benchmark, Measurement } from '../benchmark.ts';
import { execute } from '../timing.ts';
import { FASHION_MNIST, filesOf, labelled, sumsOf } from './fashion.ts';

const FOLDER = join(PACKAGE_FOLDER, 'harness', 'benchmarks', 'pictures');

class PassEnded extends Error {}

function sketch(): Program {
  if (existsSync(FASHION_MNIST)) return parse(readFileSync(join(FOLDER, 'sum.hncp'), 'utf8'));
  throw new HncpError({
    message: `${FASHION_MNIST} is missing`,
    hint: 'apt-get install dataset-fashion-mnist',
  });
}

/** Of a training with the default settings, from the end of its first step, and so without loading. */
function secondsOfPass(digits: number): number {
  const [program, examples] = [sketch(), sumsOf(labelled('train'), digits)];
  let first: { time: number; seen: number } | undefined;
  const onProgress = ({ examplesSeen }: TrainingProgress): void => {
    if (examplesSeen === undefined) return;
    first ??= { time: performance.now(), seen: examplesSeen };
    if (examplesSeen - first.seen < examples.length) return;
    seconds = (performance.now() - first.time) / 1000;
    throw new PassEnded();
  };
  let seconds = NaN;
  try {
    train(program, examples, { onProgress });
  } catch (error) {
    if (!(error instanceof PassEnded)) throw error;
  }
  return seconds;
}

function weightCount(): number | undefined {
  const program = sketch();
  const { model } = train(program, sumsOf(labelled('t10k').slice(0, 64), 1), { budget: 0.01 });
  const [hole] = explain(program, { model }).holes;
  return 'weights' in hole ? hole.weights : undefined;
}

function besidePyTorch(digits: number): Measurement {
  const { pictures, labels } = filesOf('train');
  const own = weightCount();
  let peer: { seconds: number; weights: number };
  try {
    peer = JSON.parse(
      execute(FOLDER, 'python3', 'peer.py', pictures, labels, `${digits}`),
    ) as typeof peer;
  } catch (error) {
    throw new HncpError({
      message: (error as Error).message,
      hint: 'the python3 on the PATH needs torch and numpy',
    });
  }
  if (peer.weights !== own) {
    throw new HncpError({
      message: `peer.py has ${peer.weights} weights, but our network has ${own}`,
    });
  }
  return { ours: secondsOfPass(digits), peer: peer.seconds };
}

export const PICTURE_BENCHMARKS: readonly Benchmark[] = [
  ...[1, 15].map((digits) => ({
    name: `pictures-pass-${digits}`,
    peerName: 'PyTorch',
    unit: 's',
    target: 2,
    goal: 0.5,
    measure: () => besidePyTorch(digits),
  })),
  {
    name: 'pictures-long',
    peerName: 'sums of one digit',
    unit: 's',
    target: 1.5,
    measure: () => ({ ours: secondsOfPass(100), peer: secondsOfPass(1) }),
  },
];
