// The model at work on new inputs: what it gives, where it has no answer, and where that rests on a guess.
import { greatest, least, max, rollup, sum } from 'd3-array';
import { isUnknownConstant } from '../../core/holes.ts';
import { remembered } from '../../core/remembered.ts';
import { HncpError } from '../../diagnostics/diagnostics.ts';
import type { BoundExample, Globals, Instance } from '../../dvm/binding.ts';
import type { Policy } from '../../dvm/exact/engine.ts';
import type { Filling } from '../../dvm/model/model.ts';
import type { Typed } from '../../dvm/values.ts';
import type { Example } from '../../examples/example.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import { answered, type TableEntry } from '../tables/tables.ts';
import type { Trial, TrialEntry } from '../tables/trial.ts';
import { InputMaker } from './new-inputs.ts';
import { type Course, Steering } from './steering.ts';
import type { Support } from './support.ts';

/** One new input. */
export interface Sounding {
  readonly input: Example<Typed>['input'];
  readonly instance: Instance;
  /** The example that it was made from, which says what the outputs are. */
  readonly origin: Example<Typed>;
  /** It is drawn as the examples seem to be, and not from further afield. */
  readonly isLikely: boolean;
  /** The globals after the model's run, and a digest of its output, unless it did not finish. */
  readonly cells?: Int32Array;
  readonly digest?: string;
  /** The entry for which the model had no answer. */
  readonly gap?: TableEntry;
  /** The entries that no example holds in place, if the output depends on them. */
  readonly guesses: readonly TableEntry[];
  /** How often it was drawn. */
  count: number;
}

export function countOf(soundings: Iterable<Sounding> = []): number {
  let total = 0;
  for (const { count } of soundings) total += count;
  return total;
}

/** A field test ends after so many inputs or so much work, or once inputs have long reached nothing new. */
const MOST = { inputs: 1200, work: 2e7 };

/**
 * It waits longer if some entry was reached by one example alone, since others may then have been missed.
 * A constant has one entry, however much of it is left to find out.
 */
const IN_VAIN = { usual: 120, withRareEntries: 400, withConstants: MOST.inputs };

/** So many inputs are made around one value. */
const AIMED = 4;

/** Where inputs must pass a test such as a checksum, up to so many more are made to, within so much work. */
const REPAIRED = { inputs: 240, work: 1e8 };

/** A decision is seldom reached, or an output seldom varies, if new inputs do that this much less often than examples. */
const SELDOM = 8;

/** Outputs are compared on so many inputs. */
const COMPARED = 48;

export function inputMakerFor(
  { examples, executable, binder }: Problem,
  random: Random,
): InputMaker {
  return new InputMaker(
    examples.map(({ example }) => example.input),
    new Set(executable.ir.macros.map(({ name }) => name.toLowerCase())),
    (name) => binder.typeOf(name),
    random,
  );
}

export class FieldTest {
  /** The smallest come first, but for those that `aimAt` adds. */
  readonly soundings: Sounding[] = [];
  /** Those that read each entry. */
  readonly readers = new Map<TableEntry, Sounding[]>();

  readonly maker: InputMaker;
  /** Its inputs cannot stand for real ones, since the sketch refuses most of them or macros vary. */
  readonly isHampered: boolean;
  /** Random inputs miss much of what the examples do, so that they fail to show a difference means little. */
  readonly isBlind: boolean;
  private readonly drawn = new Map<string, Sounding>();
  private readonly shown = new Map<Example<Typed>, string[]>();
  private readonly steering?: Steering;
  private readonly guarded: readonly Course[];

  /** With `showsAll`, all globals count as the output, and not only those that the examples name. */
  constructor(
    private readonly trial: Trial,
    fillings: readonly Filling[],
    private readonly support: Support,
    private readonly showsAll: boolean,
    private readonly random: Random,
  ) {
    const { problem } = trial;
    const examples = problem.examples.map(({ example }) => example);
    const maker = (this.maker = inputMakerFor(problem, random));
    const lastWork = problem.work + MOST.work;
    const hasRareEntries = trial.entries.some((entries) =>
      entries.some(({ readers }) => readers.size === 1),
    );
    const patience = problem.executable.decisions.some(({ hole }) => isUnknownConstant(hole))
      ? IN_VAIN.withConstants
      : hasRareEntries
        ? IN_VAIN.withRareEntries
        : IN_VAIN.usual;
    let count = 0;
    for (let lastNews = 0; problem.work < lastWork; count++) {
      if (count >= Math.min(MOST.inputs, 1.5 * lastNews + patience)) break;
      const [origin, isLikely, known] = [random.pick(examples), count % 2 === 0, this.readers.size];
      this.sound(
        isLikely ? maker.likely(origin.input) : maker.nearby(origin.input),
        origin,
        isLikely,
      );
      if (this.readers.size > known) lastNews = count;
    }
    const likely = this.soundings.filter(({ isLikely }) => isLikely);
    const isRefused = 2 * countOf(likely) < Math.ceil(count / 2);
    this.isHampered = isRefused || maker.missesMacros;
    this.isBlind = isRefused || this.missesMuch(likely);
    this.steering = problem.core && new Steering(problem, fillings, maker, random);
    this.guarded = (this.isBlind && this.steering?.guarded()) || [];
    const lastRepair = problem.work + REPAIRED.work;
    for (count = 0; count < REPAIRED.inputs && problem.work < lastRepair; count++) {
      this.soundRepaired((input) => (count % 2 ? maker.nearby(input, false) : maker.likely(input)));
    }
    const sizeOf = ({ instance }: Sounding): number => instance.input.values.length;
    this.soundings.sort((first, second) => sizeOf(first) - sizeOf(second));
  }

  /** Adds inputs that have this value in them, which chance would seldom give. */
  aimAt(value: number): void {
    for (let count = 0; count < AIMED; count++) {
      const { example } = this.random.pick(this.trial.problem.examples);
      this.sound(this.maker.having(example.input, value, 1 / (count + 1)), example, false);
      this.soundRepaired((input) => this.maker.having(input, value, 1 / (count + 1)));
    }
  }

  /** Adds an input on which a rival gives another output. It says whether there is one, if it can tell. */
  aimAgainst(rival: readonly Filling[], mayLoadSolver: boolean): boolean | undefined {
    const { steering, guarded } = this;
    if (!steering) return undefined;
    const sizeOf = ({ input }: BoundExample): number => input.values.length;
    const { examples } = this.trial.problem;
    const origins = new Set([least(examples, sizeOf)!, greatest(examples, sizeOf)!]);
    let exists: false | undefined = false;
    for (const origin of [...guarded.slice(0, 2).map((each) => each.origin), ...origins]) {
      const input = steering.telling(steering.courseOf(origin), rival, mayLoadSolver);
      if (input === undefined) exists = undefined;
      if (!input) continue;
      this.sound(input, origin.example, false);
      return true;
    }
    return exists;
  }

  /** Among the likely inputs. */
  shareOf(holds: (sounding: Sounding) => boolean): number {
    const likely = this.soundings.filter(({ isLikely }) => isLikely);
    return countOf(likely.filter(holds)) / Math.max(1, countOf(likely));
  }

  /** The model's output, for an input on which its run finishes. */
  outputOf({ instance, origin, cells }: Sounding): Globals {
    return this.trial.problem.binder.readGlobals(instance.layout, cells!, this.shownBy(origin));
  }

  /** What comes of another policy, if its run finishes with another output than the model's. */
  otherOutputOf(sounding: Sounding, policy: Policy): Globals | undefined {
    const digest = this.digestOf(sounding, policy);
    const isOther = digest !== undefined && digest !== sounding.digest;
    return isOther
      ? this.outputOf({ ...sounding, cells: this.trial.problem.engine.cells })
      : undefined;
  }

  private shownBy(origin: Example<Typed>): string[] | undefined {
    if (this.showsAll) return undefined;
    return remembered(this.shown, origin, () => this.trial.problem.binder.outputsOf(origin));
  }

  private digestOf(
    { instance, origin }: Pick<Sounding, 'instance' | 'origin'>,
    policy: Policy,
  ): string | undefined {
    const { problem } = this.trial;
    if (!problem.run(instance, policy)) return undefined;
    problem.spend(2000 + 20 * instance.layout.globalCells);
    return problem.binder.digestOf(instance.layout, problem.engine.cells, this.shownBy(origin));
  }

  private missesMuch(likely: readonly Sounding[]): boolean {
    const { trial, soundings, readers } = this;
    const { examples } = trial.problem;
    const isSeldomReached = (entries: readonly TrialEntry[]): boolean =>
      (SELDOM * sum(entries, (entry) => countOf(readers.get(entry)))) / countOf(soundings) <
      sum(entries, (entry) => entry.readers.size) / examples.length;
    const compared = likely
      .slice(0, COMPARED)
      .filter(({ cells }) => cells)
      .map((sounding) => this.outputOf(sounding));
    const varietyIn = (outputs: readonly Example<Typed>['output'][], name: string): number => {
      const values = outputs.map((output) => String(output[name]));
      return (
        1 -
        max(
          rollup(
            values,
            ({ length }) => length,
            (value) => value,
          ).values(),
        )! /
          values.length
      );
    };
    const shown = examples.slice(0, COMPARED).map(({ example }) => example.output);
    const seldomVaries = (name: string): boolean =>
      SELDOM * varietyIn(compared, name) < varietyIn(shown, name);
    return trial.entries.some(isSeldomReached) || Object.keys(shown[0]).some(seldomVaries);
  }

  private soundRepaired(draw: (input: Example<Typed>['input']) => Example<Typed>['input']): void {
    if (this.guarded.length === 0) return;
    const course = this.random.pick(this.guarded);
    const { example, input: own } = course.origin;
    const drawn = this.bound(draw(example.input));
    const input =
      drawn?.input.values.length === own.values.length && this.steering!.repaired(course, drawn);
    if (input) this.sound(input, example, false);
  }

  private bound(input: Example<Typed>['input']): Instance | undefined {
    try {
      return this.trial.problem.binder.bindInput(input);
    } catch (error) {
      // The sketch does not take lists of these lengths, or such a text.
      if (error instanceof HncpError) return undefined;
      throw error;
    }
  }

  private sound(input: Example<Typed>['input'], origin: Example<Typed>, isLikely: boolean): void {
    const { trial, support, random } = this;
    const key = JSON.stringify([input, isLikely, this.shownBy(origin)]);
    const earlier = this.drawn.get(key);
    if (earlier) return void earlier.count++;
    const instance = this.bound(input);
    trial.problem.spend(5000 + 300 * (instance?.input.values.length ?? 0));
    if (!instance) return;
    const read = new Set<TableEntry>();
    const digest = this.digestOf({ instance, origin }, (decision, observed) => {
      const entry = trial.entry(decision, observed);
      read.add(entry);
      return answered(entry.outcome);
    });
    const gap = [...read].find(({ outcome }) => Number.isNaN(outcome));
    // Any other fault is taken to show that the sketch is not meant for this input.
    if (digest === undefined && !gap) return;
    const cells =
      digest === undefined
        ? undefined
        : trial.problem.engine.cells.slice(0, instance.layout.globalCells);

    const others = new Map<TableEntry, number>();
    for (const entry of read) {
      const open = support.openOutcomes(entry);
      if (open.length > 0) others.set(entry, random.pick(open));
    }
    const otherwise: Policy = (decision, observed) => {
      const entry = trial.entry(decision, observed);
      return answered(others.get(entry) ?? entry.outcome);
    };
    const isGuess =
      others.size > 0 && (!cells || digest !== this.digestOf({ instance, origin }, otherwise));
    const guesses = isGuess ? [...others.keys()] : [];
    const sounding = { input, instance, origin, isLikely, cells, digest, gap, guesses, count: 1 };
    this.drawn.set(key, sounding);
    this.soundings.push(sounding);
    for (const entry of read) {
      if (!this.readers.has(entry)) this.readers.set(entry, []);
      this.readers.get(entry)!.push(sounding);
    }
  }
}
