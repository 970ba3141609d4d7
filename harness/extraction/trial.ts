// What is stored of the experiment: a trial is one program on the nine inputs of one seed.
import * as v from 'valibot';

export const TASK = 'list difference';

/** In the order of the chart. */
export const CONTENDERS = ['structural', 'remedy', 'hncp-extract', 'hand-written'] as const;

/** The faulty one is run only for its outputs. */
export const PROGRAMS = [...CONTENDERS, 'faulty'] as const;
export type ProgramName = (typeof PROGRAMS)[number];

const CAPS = v.object({ mebibytes: v.number(), seconds: v.number() });

const COSTS = v.object({
  /** Resident KiB: before the lists are read, once they are, and the most. */
  idle: v.number(),
  loaded: v.number(),
  peak: v.number(),
  /** Of the processor, in the call alone. */
  seconds: v.number(),
});

const INPUT = { input: v.string(), left: v.number(), right: v.number() };
const FINISHED = v.object({ ...INPUT, ...COSTS.entries, outputHash: v.string() });
const EXCEEDED = v.object({ ...INPUT, exceeded: v.picklist(['memory', 'time']) });

export const TRIAL = v.object({
  task: v.literal(TASK),
  method: v.picklist(PROGRAMS),
  seed: v.number(),
  caps: CAPS,
  /** Of flake8, where it is installed. */
  complaints: v.optional(v.number()),
  onTellingPair: v.array(v.tuple([v.number(), v.number()])),
  runs: v.array(v.union([FINISHED, EXCEEDED])),
});

export type Caps = v.InferOutput<typeof CAPS>;
export type Costs = v.InferOutput<typeof COSTS>;
export type Finished = v.InferOutput<typeof FINISHED>;
export type Exceeded = v.InferOutput<typeof EXCEEDED>;
export type Trial = v.InferOutput<typeof TRIAL>;

export function sizeOf({ left, right }: Finished | Exceeded): number {
  return left + right;
}

export function finishedIn({ runs }: Trial): Finished[] {
  return runs.filter((run) => 'peak' in run);
}

/** Each run that the trial finished, beside that of the other program, if it finished too. */
export function beside(
  trial: Trial,
  other: ProgramName,
  trials: readonly Trial[],
): [own: Finished, others: Finished][] {
  const others = trials
    .filter(({ method, seed }) => method === other && seed === trial.seed)
    .flatMap(finishedIn);
  return finishedIn(trial).flatMap((own) =>
    others
      .filter(({ input }) => input === own.input)
      .map((run): [Finished, Finished] => [own, run]),
  );
}
