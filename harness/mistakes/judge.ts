// Trains a sketch that has a planted mistake, and judges the first cause that is named.
import {
  type Cause,
  evaluate,
  HncpError,
  parse,
  type Program,
  Random,
  type Source,
  train,
} from '../../kernel/index.ts';
import { drawExamples, sketchOf, type Task } from '../tasks/task.ts';
import { type Mistake, MISTAKE_KINDS, mistakesIn } from './plant.ts';

/** `harmless`: the examples were explained in spite of the mistake. */
export type Judgement = 'true' | 'false' | 'harmless';

export interface Judged {
  readonly judgement: Judgement;
  readonly cause?: Cause;
}

/** Another edit than the planted one's reverse must lead to a model that gets this share of fresh examples. */
const MENDED = 0.98;

function isSketch(source: Source): boolean {
  try {
    parse(source);
    return true;
  } catch (error) {
    if (error instanceof HncpError) return false;
    throw error;
  }
}

/** Up to `each` of each kind, drawn at random from those that still compile. */
export function drawMistakes(task: Task, each: number, seed: number): Mistake[] {
  const sketch = sketchOf(task);
  const all = mistakesIn(sketch).filter(({ mutant }) => isSketch(mutant));
  const random = new Random(seed + 1000 * sketch.text.length);
  return MISTAKE_KINDS.flatMap((kind) =>
    random.shuffled(all.filter((mistake) => mistake.kind === kind)).slice(0, each),
  );
}

/** A sure fault is thrown, and is then the only cause. */
function causesOf(program: Program, task: Task, seed: number): Cause[] {
  try {
    return train(program, drawExamples(task, 'train', seed), { seed }).causes;
  } catch (error) {
    if (!(error instanceof HncpError)) throw error;
    return [{ kind: 'search', ...error.diagnostic }];
  }
}

/** The same for two sketches that differ only in spacing, or in the order of what their holes observe. */
function gistOf(source: Source): string {
  const { holes } = parse(source).executable.ir;
  const shapes = holes.map(({ observed, decisions }) => [observed.toSorted(), decisions]);
  const outline = holes.reduceRight(
    (text, { span }) => text.slice(0, span.start) + text.slice(span.end),
    source.text,
  );
  return JSON.stringify([shapes, outline.replace(/\s/g, '')]);
}

function learnsTheTask(source: Source, task: Task, seed: number): boolean {
  const program = parse(source);
  const { model } = train(program, drawExamples(task, 'train', seed), { seed, findsCauses: false });
  const fresh = drawExamples(task, 'train', seed + 1);
  return evaluate(program, fresh, { model }).accuracy >= MENDED;
}

/** A cause is true if it suggests an edit of the very hole or loop, and that undoes the mistake. */
export function isTrue(
  { edit }: Cause,
  { site, mutant }: Mistake,
  task: Task,
  seed: number,
): boolean {
  if (!edit || edit.span.start < site.start || edit.span.end > site.end) return false;
  const text = mutant.text.slice(0, edit.span.start) + edit.text + mutant.text.slice(edit.span.end);
  const mended = { name: mutant.name, text };
  try {
    return gistOf(mended) === gistOf(sketchOf(task)) || learnsTheTask(mended, task, seed);
  } catch (error) {
    if (error instanceof HncpError) return false;
    throw error;
  }
}

export function judge(task: Task, mistake: Mistake, seed: number): Judged {
  const [cause] = causesOf(parse(mistake.mutant), task, seed);
  if (!cause) return { judgement: 'harmless' };
  return { judgement: isTrue(cause, mistake, task, seed) ? 'true' : 'false', cause };
}
