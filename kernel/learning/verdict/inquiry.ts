// A model that explains its examples, with what is needed to ask whether another would too.
import type { Term } from '../../core/term.ts';
import type { BoundExample, Globals } from '../../dvm/binding.ts';
import type { Policy } from '../../dvm/exact/engine.ts';
import type { Filling } from '../../dvm/model/model.ts';
import { answerOrNaN } from '../../dvm/model/policy.ts';
import { printRuleInLine } from '../../dvm/model/print-rule.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import { plainly } from '../rules/plainly.ts';
import { RuleSpace } from '../rules/rule-space.ts';
import { isListing } from '../tables/programs.ts';
import { answered, type TableEntry } from '../tables/tables.ts';
import { Trial } from '../tables/trial.ts';
import { countOf, FieldTest, type Sounding } from './field-test.ts';
import { Support } from './support.ts';

/** Another way to fill one decision: all of it, or one entry. */
export interface Change {
  readonly decision: number;
  readonly outcomeFor: (entry: TableEntry) => number;
  readonly describe: () => string;
  readonly rule?: Term;
}

/** Changes that still explain every example, and yet give other outputs for some new inputs. */
export interface Alternative {
  readonly changes: readonly Change[];
  /** Those outputs, for the smallest of those inputs. */
  readonly outputs: ReadonlyMap<Sounding, Globals>;
  /** The share of all new inputs on which it differs. */
  readonly share: number;
}

const MOST_DISPUTES = 96;

/** About what it takes to load z3. */
const LOADING_WORK = 4e8;

export class Inquiry {
  readonly trial: Trial;
  readonly support: Support;
  readonly fieldTest: FieldTest;
  readonly spaces: readonly RuleSpace[];
  /** The example that last spoke against a change is the likeliest to speak against the next. */
  private objector?: BoundExample;

  /** Entries are judged by the examples that the problem is focused on, and alternatives by all. */
  constructor(
    readonly problem: Problem,
    readonly fillings: readonly Filling[],
    readonly random: Random,
    /** The work for the search for other constants. */
    readonly solvingWork = 0,
  ) {
    const { decisions } = problem.executable;
    const answerers = fillings.map((filling, decision) =>
      answerOrNaN(decisions[decision], filling),
    );
    this.spaces = RuleSpace.allOf(problem, random.fork());
    this.trial = new Trial(problem, (decision, tuple) => answerers[decision](tuple));
    this.support = new Support(this.trial);
    // A hole that matters to no example may still set a global that no example mentions.
    const showsAll = fillings.some(
      (_, decision) =>
        this.trial.reached(decision).length > 0 && this.support.clues(decision).length === 0,
    );
    this.fieldTest = new FieldTest(this.trial, fillings, this.support, showsAll, random.fork());
  }

  /** Annealing finds a rival to a machine's program in less time than the solver takes to load. */
  get mayLoadSolver(): boolean {
    return this.solvingWork > LOADING_WORK && !isListing(this.problem);
  }

  /** On one line. */
  print(decision: number, rule: Term): string {
    const site = this.problem.executable.decisions[decision];
    const tuples = this.trial.entries[decision].map(({ tuple }) => tuple);
    const plain = plainly(rule, tuples, this.spaces[decision].grammar.signs);
    if (plain.kind === 'number' && site.facts.actions[plain.value]?.isIdle) return 'nop;';
    return printRuleInLine(plain, site);
  }

  toRule(decision: number, rule: Term): Change {
    const answer = this.spaces[decision].answererOf(rule);
    return {
      decision,
      outcomeFor: ({ tuple }) => answer(tuple),
      describe: () => this.print(decision, rule),
      rule,
    };
  }

  policyWith(changes: readonly Change[]): Policy {
    return (decision, observed) => {
      const entry = this.trial.entry(decision, observed);
      return answered(outcomeWith(changes, entry));
    };
  }

  /** An example that the changes spoil, if there is one. `suspect` is tried first. */
  spoiled(changes: readonly Change[], suspect = this.objector): BoundExample | undefined {
    const policy = this.policyWith(changes);
    const isSpoiled = (example: BoundExample): boolean => !this.problem.explains(example, policy);
    const found =
      suspect && isSpoiled(suspect) ? suspect : this.problem.allExamples.find(isSpoiled);
    this.objector = found ?? this.objector;
    return found;
  }

  /** Solves for an input that tells the changes from the model, and says whether there is one, if it can tell. */
  aimAgainst(changes: readonly Change[]): boolean | undefined {
    const rival = [...this.fillings];
    for (const { decision, rule } of changes) {
      if (!rule) return undefined;
      rival[decision] = { kind: 'rule', rule };
    }
    return this.fieldTest.aimAgainst(rival, this.mayLoadSolver);
  }

  /** It is tried on the first `most` new inputs that meet a change. */
  alternative(changes: readonly Change[], most = MOST_DISPUTES): Alternative | undefined {
    const { fieldTest, problem } = this;
    const disputed = new Set<Sounding>();
    for (const [entry, readers] of fieldTest.readers) {
      if (Object.is(outcomeWith(changes, entry), entry.outcome)) continue;
      for (const reader of readers) if (reader.cells) disputed.add(reader);
    }
    problem.spend(60 * fieldTest.readers.size);
    const policy = this.policyWith(changes);
    const outputs = new Map<Sounding, Globals>();
    const tried = fieldTest.soundings.filter((each) => disputed.has(each)).slice(0, most);
    for (const sounding of tried) {
      const output = fieldTest.otherOutputOf(sounding, policy);
      if (!output) continue;
      // All the examples are run only for changes that have been seen to matter.
      if (outputs.size === 0 && this.spoiled(changes)) return undefined;
      outputs.set(sounding, output);
    }
    const share =
      ((countOf(outputs.keys()) / countOf(tried)) * countOf(disputed)) /
      countOf(fieldTest.soundings);
    return outputs.size > 0 ? { changes, outputs, share } : undefined;
  }
}

function outcomeWith(changes: readonly Change[], entry: TableEntry): number {
  for (const { decision, outcomeFor } of changes) {
    const outcome = decision === entry.decision ? outcomeFor(entry) : entry.outcome;
    if (outcome !== entry.outcome) return outcome;
  }
  return entry.outcome;
}
