// Whether the examples have really settled each rule. A rival is another short rule that explains them
// as well, and yet changes the output for some input like theirs.
import type { BoundExample, Globals, Instance } from '../../dvm/binding.ts';
import type { Policy } from '../../dvm/exact/engine.ts';
import type { Example, Shaped } from '../../examples/example.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import type { Reach } from '../rules/expression-fit.ts';
import { proposeRules, REACHES } from '../rules/propose.ts';
import type { RuleSpace } from '../rules/rule-space.ts';
import { Shortlist } from '../rules/shortlist.ts';
import { partsOf, type Term, valueOf } from '../rules/term.ts';
import type { Rival } from '../search.ts';
import { guessFrom, type Solution } from '../solution.ts';
import { gatherClues, presentRegret } from '../tables/clues.ts';
import { type TableEntry, Tables } from '../tables/tables.ts';

/** A rival may be this many bits longer: about one more operator and its operand. */
const SLACK = 8.5;
const MOST_PROPOSALS = 48;

/** How far the search looks where a rule is short and many tuples are unseen. */
const REACH: Reach = { expressions: 2500, sums: 400, paired: 0 };

/** Exploring ends after so many inputs, or sooner once they have long reached nothing new. */
const MOST_INPUTS = 2000;
const MOST_IN_VAIN = 200;
const MOST_INPUT_WORK = 2e7;

interface Probe {
  readonly input: Example['input'];
  readonly instance: Instance;
  /** The example that it was made from, which says what the outputs are. */
  readonly origin: Example;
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

/** Inputs shaped like the examples', with each cell drawn from the values that its variable has had. */
function* probes({ examples, binder, executable }: Problem, random: Random): Generator<Probe> {
  const isSize = (name: string): boolean =>
    executable.ir.macros.some((macro) => macro.name.toLowerCase() === name.toLowerCase());
  const seen = new Map<string, number[]>();
  for (const [name, value] of examples.flatMap(({ example }) => Object.entries(example.input))) {
    if (!seen.has(name)) seen.set(name, []);
    for (const cell of [value].flat(2)) seen.get(name)!.push(cell);
  }
  for (;;) {
    const origin = random.pick(examples).example;
    const redraw = (name: string, value: Shaped<number>): Shaped<number> =>
      Array.isArray(value)
        ? (value.map((inner) => redraw(name, inner)) as number[])
        : random.pick(seen.get(name)!);
    const input = Object.fromEntries(
      Object.entries(origin.input).map(([name, value]) => [
        name,
        isSize(name) ? value : redraw(name, value),
      ]),
    );
    yield { input, instance: binder.bindInput(input), origin };
  }
}

/** For each entry that new inputs reach, the first few of those inputs. */
function explore(problem: Problem, tables: Tables, random: Random): Map<TableEntry, Probe[]> {
  const reaching = new Map<TableEntry, Probe[]>();
  const lastWork = problem.work + MOST_INPUT_WORK;
  let [count, lastNews] = [0, 0];
  for (const probe of probes(problem, random)) {
    if (count++ === MOST_INPUTS || count > 1.5 * lastNews + MOST_IN_VAIN || problem.work > lastWork)
      break;
    problem.run(probe.instance, (decision, observed) => {
      const entry = tables.entry(decision, observed);
      const others = reaching.get(entry) ?? [];
      if (others.length === 0) lastNews = count;
      if (others.length < 4 && others.at(-1) !== probe) reaching.set(entry, [...others, probe]);
      return tables.policy(decision, observed);
    });
    problem.spend(3000 + 200 * probe.instance.input.values.length);
  }
  return reaching;
}

/** At most one for each rule of the solution: its shortest. `all` are all the examples. */
export function findRivals(
  solution: Solution,
  spaces: readonly RuleSpace[],
  all: readonly BoundExample[],
  random: Random,
): Rival[] {
  const { fillings, lengths, trial } = solution;
  const { problem } = trial;
  const ours = Tables.guessing(problem, guessFrom(fillings, spaces));
  const reaching = [...explore(problem, ours, random)];

  function outputOf({ instance, origin }: Probe, policy: Policy): Globals | undefined {
    const finished = problem.run(instance, policy);
    return finished
      ? problem.binder.readOutputs(origin, instance.layout, problem.engine.cells)
      : undefined;
  }

  function asRival(decision: number, rule: Term): Rival | undefined {
    const disputed = reaching.filter(
      ([entry]) => entry.decision === decision && valueOf(rule, entry.tuple) !== entry.outcome,
    );
    if (disputed.length === 0) return undefined;
    const { policy } = Tables.guessing(
      problem,
      guessFrom(fillings.with(decision, { kind: 'rule', rule }), spaces),
    );
    const bySize = disputed
      .flatMap(([, inputs]) => inputs)
      .sort(
        (first, second) => first.instance.input.values.length - second.instance.input.values.length,
      );
    for (const probe of new Set(bySize.slice(0, 64))) {
      const [output, rivalOutput] = [outputOf(probe, ours.policy), outputOf(probe, policy)];
      if (!output || !rivalOutput || JSON.stringify(output) === JSON.stringify(rivalOutput))
        continue;
      const isAsGood = all.every(
        (example) => problem.explains(example, policy) || !problem.explains(example, ours.policy),
      );
      return isAsGood ? { decision, rule, input: probe.input, output, rivalOutput } : undefined;
    }
    return undefined;
  }

  return fillings.flatMap((filling, decision) => {
    if (filling.kind !== 'rule') return [];
    const unseen = reaching.filter(
      ([entry]) =>
        entry.decision === decision && trial.entry(decision, entry.tuple).readers.size === 0,
    );
    const isWideOpen =
      lengths[decision] <= 32 && 4 * unseen.length > trial.reached(decision).length;
    const clues = finish(gatherClues(trial, decision, random));
    const shortlist = new Shortlist(
      lengths[decision] + presentRegret(trial, decision, clues) + SLACK,
      Infinity,
      MOST_PROPOSALS,
    );
    finish(proposeRules(spaces[decision], clues, isWideOpen ? REACH : REACHES[0], shortlist));
    for (const { rule } of shortlist.proposals) {
      // A patch around the chosen rule is not another explanation.
      const rival = !isPartOf(filling.rule, rule) && asRival(decision, rule);
      if (rival) return rival;
    }
    return [];
  });
}
