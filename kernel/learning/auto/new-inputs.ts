// Inputs that the examples might have had, and the entries of the holes that they reach.
import type { Instance } from '../../dvm/binding.ts';
import type { Example, Shaped } from '../../examples/example.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import type { TableEntry, Tables } from '../tables/tables.ts';

export interface NewInput {
  readonly input: Example['input'];
  readonly instance: Instance;
  /** The example that it was made from, which says what the outputs are. */
  readonly origin: Example;
}

/** The search ends after so many inputs or so much work, or once inputs have long reached nothing new. */
const MOST = { inputs: 2000, work: 2e7, inVain: 200 };
const KEPT_FOR_AN_ENTRY = 4;

/** Shaped like the examples' inputs, with each cell drawn from the values that its variable has had. */
function* newInputs(
  { examples, binder, executable }: Problem,
  random: Random,
): Generator<NewInput> {
  const macros = new Set(executable.ir.macros.map(({ name }) => name.toLowerCase()));
  const seen = new Map<string, number[]>();
  for (const [name, value] of examples.flatMap(({ example }) => Object.entries(example.input))) {
    if (!seen.has(name)) seen.set(name, []);
    for (const cell of [value].flat(2)) seen.get(name)!.push(cell);
  }
  const redraw = (name: string, value: Shaped<number>): Shaped<number> => {
    if (Array.isArray(value)) return value.map((inner) => redraw(name, inner)) as number[];
    return macros.has(name.toLowerCase()) ? value : random.pick(seen.get(name)!);
  };
  for (;;) {
    const origin = random.pick(examples).example;
    const input = Object.fromEntries(
      Object.entries(origin.input).map(([name, value]) => [name, redraw(name, value)]),
    );
    yield { input, instance: binder.bindInput(input), origin };
  }
}

/** For each entry of `tables` that new inputs reach, the first few of those inputs. */
export function inputsByEntry(tables: Tables, random: Random): Map<TableEntry, NewInput[]> {
  const { problem } = tables;
  const reaching = new Map<TableEntry, NewInput[]>();
  const lastWork = problem.work + MOST.work;
  let [count, lastNews] = [0, 0];
  for (const input of newInputs(problem, random)) {
    const lastCount = Math.min(MOST.inputs, 1.5 * lastNews + MOST.inVain);
    if (++count > lastCount || problem.work > lastWork) break;
    problem.run(input.instance, (decision, observed) => {
      const entry = tables.entry(decision, observed);
      const others = reaching.get(entry) ?? [];
      if (others.length === 0) lastNews = count;
      if (others.length < KEPT_FOR_AN_ENTRY && others.at(-1) !== input) {
        reaching.set(entry, [...others, input]);
      }
      return tables.policy(decision, observed);
    });
    problem.spend(3000 + 200 * input.instance.input.values.length);
  }
  return reaching;
}
