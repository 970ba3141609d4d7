// How one method is trained and tested on one task. The study, the task, the method, one of its regimens
// and the figure are layers, of which each overrides those before it. What a layer says for a profile
// overrides all that is said without one.
import { group, mean, sum } from 'd3-array';
import * as v from 'valibot';
import { counted, grouped } from '../../kernel/internal.ts';
import type { Profile } from '../experiments/experiment.ts';
import type { Method, Settings } from '../methods/method.ts';
import type { Rows } from '../tasks/supplies/files.ts';
import type { Sample, Task } from '../tasks/task.ts';
import type { Declaration, Path } from './declaration.ts';
import { type Layer, NAME, unknown } from './schema.ts';

export interface Regimen {
  readonly training: Sample;
  readonly tests: readonly Sample[];
  /** The numbers of examples that a samples curve tries in place of the usual one. */
  readonly ladder: readonly number[];
  readonly settings: Settings;
}

export interface Placed {
  readonly layer: Layer;
  readonly path: Path;
}

type Size = 'train' | 'test' | 'ladder';

const USUAL = {
  train: { examples: 64, lengths: [2, 3, 4] },
  test: { examples: 100, lengths: [4, 8, 16, 32, 64] },
  seeds: 3,
  seconds: 1,
  /** The ladder's sizes, as shares of the training examples. */
  ladder: [1 / 16, 1 / 4, 1],
  /** The share of a length's rows that tests take, if training needs them too. */
  heldBack: 1 / 4,
};

/** A worker holds all of a job's examples in memory. */
const MOST_ITEMS = 50_000_000;

const ascending = (numbers: Iterable<number>): number[] =>
  [...new Set(numbers)].sort((left, right) => left - right);

export function describeRepeats({ repeats }: Rows): string {
  return `left out ${counted(repeats, 'row')} whose input another row has, so that no tested input is trained on`;
}

/** Tests that nobody has chosen reach past training, which takes the shorter half of the lengths if it must. */
function trainedLengths({ train, test }: Rows, mustLeaveLonger: boolean): number[] {
  const lengths = ascending(train.map(({ length }) => length));
  const hasLonger = (some: number[]): boolean => test.some(({ length }) => length > some.at(-1)!);
  const half = lengths.slice(0, Math.ceil(lengths.length / 2));
  return mustLeaveLonger && !hasLonger(lengths) && hasLonger(half) ? half : lengths;
}

export class Layers {
  private readonly layers: readonly Placed[];

  constructor(
    private readonly study: Declaration,
    plain: readonly Placed[],
    profile: Profile,
  ) {
    const own = plain.map(({ layer, path }) => ({
      layer: layer[profile] ?? {},
      path: [...path, profile],
    }));
    this.layers = [...plain, ...own];
  }

  get seeds(): number {
    return this.valueOf(({ seeds }) => seeds) ?? USUAL.seeds;
  }

  get seconds(): number {
    return this.valueOf(({ seconds }) => seconds) ?? USUAL.seconds;
  }

  /** `supply` is our task, the rows of a task's files, or nothing for one that a module draws. */
  regimenOf(name: string, supply: Task | Rows | undefined, method: Method): Regimen {
    const [training, tests] =
      supply && 'hasLengths' in supply ? this.fromRows(name, supply) : this.drawn(supply);
    const ladder =
      this.valueOf(({ ladder }) => ladder) ??
      USUAL.ladder.map((share) => Math.ceil(share * training.examples));
    const largest = { ...training, examples: Math.max(training.examples, ...ladder) };
    if (
      sum([largest, ...tests], ({ examples, lengths }) => examples * mean(lengths)!) > MOST_ITEMS
    ) {
      const message = `the lengths of a job's examples of '${name}' add up to more than ${grouped(MOST_ITEMS)}`;
      this.study.refuse(this.lastWith(['train', 'test', 'ladder']) ?? ['tasks', name], message);
    }
    return { training, tests, ladder: ascending(ladder), settings: this.settingsFor(method) };
  }

  /** As they are written, so that a job's name does not change with a method's defaults. */
  settingsFor(method: Method): Settings {
    const settings = Object.fromEntries(
      this.layers.flatMap(({ layer }) => [...(layer.settings ?? [])]),
    );
    const schema = method.settings ?? v.strictObject({});
    const issue = v.safeParse(schema, settings).issues?.[0];
    // A layout is part of a series' name, in figures and in CSVs.
    const misnamed = v.safeParse(v.optional(NAME), settings.layout?.toString()).issues?.[0];
    const key = issue ? (v.getDotPath(issue) ?? '') : 'layout';
    if (!issue && !misnamed) return settings;
    const giver = this.layers.findLast(({ layer }) => layer.settings?.has(key));
    const path = giver
      ? [...giver.path, 'settings', key]
      : this.layers.findLast(({ path }) => path[0] === 'methods')!.path;
    if (issue?.expected === 'never') {
      const known = Object.keys('entries' in schema ? schema.entries : {});
      this.study.refuse(path, unknown('setting', key, known), true);
    }
    return this.study.refuse(
      path,
      `${method.name}'s setting${key ? ` '${key}'` : 's'}: ${(issue ?? misnamed)!.message}`,
    );
  }

  private valueOf<Value>(read: (layer: Layer) => Value | undefined): Value | undefined {
    return this.layers.map(({ layer }) => read(layer)).findLast((value) => value !== undefined);
  }

  private given(purpose: 'train' | 'test'): Partial<Sample> {
    return {
      examples: this.valueOf((layer) => layer[purpose]?.examples),
      lengths: this.valueOf((layer) => layer[purpose]?.lengths),
    };
  }

  private drawn(ours: Task | undefined): [Sample, Sample[]] {
    const [train, test, usual] = [this.given('train'), this.given('test'), ours ?? USUAL];
    const lengths = train.lengths ?? usual.train.lengths;
    const tested = test.lengths ?? [Math.max(...lengths), ...usual.test.lengths];
    const examples = test.examples ?? USUAL.test.examples;
    return [
      { examples: train.examples ?? usual.train.examples, lengths },
      ascending(tested).map((length) => ({ examples, lengths: [length] })),
    ];
  }

  /** The place of the last of these keys in any layer. */
  private lastWith(keys: readonly Size[]): Path | undefined {
    return this.layers
      .flatMap(({ layer, path }) => keys.filter((key) => layer[key]).map((key) => [...path, key]))
      .at(-1);
  }

  private refuseShortage(task: string, keys: readonly Size[], message: string): never {
    const path = this.lastWith(keys) ?? ['tasks', task, 'examples'];
    return this.study.refuse(path, `too few examples of '${task}': ${message}`);
  }

  /** What is left out takes all that the files have. */
  private fromRows(task: string, rows: Rows): [Sample, Sample[]] {
    const [train, test] = [this.given('train'), this.given('test')];
    const lengthsFor = ({ lengths }: Partial<Sample>): readonly number[] | undefined =>
      rows.hasLengths ? lengths : undefined;
    for (const purpose of ['train', 'test'] as const) {
      const giver = this.layers.findLast(({ layer }) => layer[purpose]?.lengths);
      // What is said of all tasks may be meant for the others.
      const isMeant = giver && (giver.path[0] === 'tasks' || this.study.declared.tasks.size === 1);
      if (!rows.hasLengths && isMeant && giver.layer[purpose]!.lengths!.some((each) => each > 1)) {
        this.study.refuse(
          [...giver.path, purpose, 'lengths'],
          `the examples of '${task}' have no lists or texts, and so no lengths\nleave 'lengths' out`,
        );
      }
    }
    const repeats = rows.repeats > 0 ? `\n${describeRepeats(rows)}` : '';
    if (rows.train.length === 0) {
      this.refuseShortage(task, [], `every input is tested, so none is left to train on${repeats}`);
    }
    const ofLength = (lengths: readonly number[]): string =>
      rows.hasLengths ? ` of length ${lengths.join(', ')}` : '';
    const wanted = lengthsFor(train) ?? trainedLengths(rows, !lengthsFor(test));
    const trainable = new Set(rows.train.filter(({ length }) => wanted.includes(length)));
    const testable = group(rows.test, ({ length }) => length);

    const tests = ascending(lengthsFor(test) ?? testable.keys()).flatMap((length) => {
      const all = testable.get(length) ?? [];
      const shared = all.filter((row) => trainable.has(row)).length;
      const spare = all.length - shared + Math.round(USUAL.heldBack * shared);
      const examples = test.examples ?? Math.min(USUAL.test.examples, spare);
      if (examples === 0 && !lengthsFor(test)) return [];
      if (all.length < Math.max(1, examples)) {
        const has = counted(all.length, 'row') + ofLength([length]);
        this.refuseShortage(
          task,
          ['test'],
          `its files have ${has}, and the test needs ${grouped(examples || 1)}${repeats}`,
        );
      }
      return { examples: examples || 1, lengths: [length], taken: Math.min(shared, examples || 1) };
    });
    if (tests.length === 0) {
      this.refuseShortage(task, [], `none can be spared for a test${repeats}`);
    }

    const left = trainable.size - sum(tests, ({ taken }) => taken);
    const examples = train.examples ?? left;
    const largest = Math.max(1, ...(this.valueOf(({ ladder }) => ladder) ?? []));
    if (left < Math.max(examples, largest)) {
      const has = counted(left, 'row') + ofLength(wanted);
      const message = `the tests leave ${has}, and training needs ${grouped(Math.max(examples, largest))}${repeats}`;
      this.refuseShortage(task, [largest > Math.max(1, examples) ? 'ladder' : 'train'], message);
    }
    // Gen divides by the longest of these, so a length without rows is left out.
    const lengths = ascending([...trainable].map(({ length }) => length));
    return [{ examples, lengths }, tests.map(({ examples, lengths }) => ({ examples, lengths }))];
  }
}
