// Whether the examples have really settled each hole. A rival is another short rule, or another outcome
// for one entry of a table, that explains the same examples and yet changes the output for some input.
import type { BoundExample, Globals } from '../../dvm/binding.ts';
import type { Policy } from '../../dvm/exact/engine.ts';
import { describeTuple, nameOf } from '../model.ts';
import type { Random } from '../random.ts';
import { type Clue, isDecisive } from '../rules/evidence.ts';
import type { Reach } from '../rules/expression-fit.ts';
import { printRule } from '../rules/print-rule.ts';
import { proposeRules, REACHES } from '../rules/propose.ts';
import type { RuleSpace } from '../rules/rule-space.ts';
import { Shortlist } from '../rules/shortlist.ts';
import { number, partsOf, type Term } from '../rules/term.ts';
import type { Rival } from '../search.ts';
import { guessFrom, type Solution } from '../solution.ts';
import { gatherClues, presentRegret } from '../tables/clues.ts';
import { answered, type TableEntry, Tables } from '../tables/tables.ts';
import { compareTuples } from '../tuples.ts';
import { inputsByEntry, type NewInput } from './new-inputs.ts';

/** A rival may be this many bits longer: about one more operator and its operand. */
const SLACK = 8.5;

/** In bits. A rule with one plain test may always be a rival, however short the chosen one is. */
const ONE_TEST = 20;

const MOST_ALTERNATIVES = 48;
const MOST_INPUTS_TRIED = 64;
const MOST_WORK = 2e8;

/** How far the search looks where a rule is short and many tuples are unseen. */
const WIDE_REACH: Reach = { expressions: 2500, sums: 400, paired: 0 };
const SHORT = 32;

/** Another way to fill one decision. */
interface Alternative {
  readonly text: string;
  readonly outcomeFor: (entry: TableEntry) => number;
}

function isPartOf(part: Term, whole: Term): boolean {
  const isSame = partsOf(part).length > 0 && JSON.stringify(part) === JSON.stringify(whole);
  return isSame || partsOf(whole).some((inner) => isPartOf(part, inner));
}

function finish<Result>(steps: Generator<unknown, Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

class RivalSearch {
  private readonly ours: Tables;
  private readonly inputs: [TableEntry, NewInput[]][];

  constructor(
    private readonly solution: Solution,
    private readonly spaces: readonly RuleSpace[],
    private readonly examples: readonly BoundExample[],
    private readonly random: Random,
  ) {
    this.ours = Tables.guessing(solution.trial.problem, guessFrom(solution.fillings, spaces));
    this.inputs = [...inputsByEntry(this.ours, random)];
  }

  shortestFor(decision: number): Rival | undefined {
    const filling = this.solution.fillings[decision];
    const clues = finish(gatherClues(this.solution.trial, decision, this.random));
    if (clues.length === 0) return undefined;
    const alternatives =
      filling.kind === 'rule'
        ? this.otherRules(decision, filling.rule, clues)
        : this.otherEntries(decision, clues);
    // A hole that matters to no example may still set a global that no example mentions.
    const isUnseen = clues.every(({ regrets }) => regrets.every((regret) => regret === 0));
    const lastWork = this.ours.problem.work + MOST_WORK;
    for (const alternative of alternatives) {
      if (this.ours.problem.work > lastWork) break;
      const rival = this.asRival(decision, alternative, isUnseen);
      if (rival) return rival;
    }
    return undefined;
  }

  private textOf(decision: number, rule: Term): string {
    const { hole, shape } = this.ours.problem.executable.decisions[decision];
    return printRule(rule, hole, shape)
      .map((line) => line.trim())
      .join(' ');
  }

  private otherRules(decision: number, chosen: Term, clues: readonly Clue[]): Alternative[] {
    const { trial, lengths } = this.solution;
    const unseen = this.inputs.filter(
      ([entry]) =>
        entry.decision === decision && trial.entry(decision, entry.tuple).readers.size === 0,
    );
    const reach =
      lengths[decision] <= SHORT && 4 * unseen.length > clues.length ? WIDE_REACH : REACHES[0];
    const ceiling =
      Math.max(lengths[decision] + SLACK, ONE_TEST) + presentRegret(trial, decision, clues);
    const shortlist = new Shortlist(ceiling, Infinity, MOST_ALTERNATIVES);
    finish(proposeRules(this.spaces[decision], clues, reach, shortlist));
    // A patch around the chosen rule is not another explanation.
    return shortlist.proposals
      .filter(({ rule }) => !isPartOf(chosen, rule))
      .map(({ rule }) => {
        const answer = this.spaces[decision].answererOf(rule);
        return { text: this.textOf(decision, rule), outcomeFor: ({ tuple }) => answer(tuple) };
      });
  }

  private otherEntries(decision: number, clues: readonly Clue[]): Alternative[] {
    const { hole } = this.ours.problem.executable.decisions[decision];
    const open = clues.filter((clue) => !isDecisive(clue)).slice(0, MOST_ALTERNATIVES);
    return open.map(({ tuple, outcomes: [, other] }) => ({
      text: `where ${describeTuple(hole, tuple)}: ${this.textOf(decision, number(other))}`,
      outcomeFor: (entry) => (compareTuples(entry.tuple, tuple) === 0 ? other : entry.outcome),
    }));
  }

  private asRival(
    decision: number,
    { text, outcomeFor }: Alternative,
    comparesAllGlobals: boolean,
  ): Rival | undefined {
    const { ours } = this;
    const { problem } = ours;
    const policy: Policy = (asked, observed) =>
      asked === decision
        ? answered(outcomeFor(ours.entry(asked, observed)))
        : ours.policy(asked, observed);
    const outputOf = ({ instance, origin }: NewInput, chosen: Policy): Globals | undefined => {
      if (!problem.run(instance, chosen)) return undefined;
      const { binder, engine } = problem;
      return comparesAllGlobals
        ? binder.readGlobals(instance.layout, engine.cells)
        : binder.readOutputs(origin, instance.layout, engine.cells);
    };

    const disputed = this.inputs.flatMap(([entry, inputs]) =>
      entry.decision === decision && outcomeFor(entry) !== entry.outcome ? inputs : [],
    );
    disputed.sort(
      (first, second) => first.instance.input.values.length - second.instance.input.values.length,
    );
    for (const each of new Set(disputed.slice(0, MOST_INPUTS_TRIED))) {
      const [output, rivalOutput] = [outputOf(each, ours.policy), outputOf(each, policy)];
      if (!output || !rivalOutput || JSON.stringify(output) === JSON.stringify(rivalOutput)) {
        continue;
      }
      const isAsGood = this.examples.every(
        (example) => problem.explains(example, policy) === problem.explains(example, ours.policy),
      );
      const hole = nameOf(problem.executable.decisions[decision]);
      return isAsGood ? { hole, rule: text, input: each.input, output, rivalOutput } : undefined;
    }
    return undefined;
  }
}

/** At most one for each decision: its shortest. */
export function findRivals(
  solution: Solution,
  spaces: readonly RuleSpace[],
  examples: readonly BoundExample[],
  random: Random,
): Rival[] {
  const search = new RivalSearch(solution, spaces, examples, random);
  return spaces.flatMap((_, decision) => search.shortestFor(decision) ?? []);
}
