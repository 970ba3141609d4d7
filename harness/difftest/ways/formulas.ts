// Core run on symbols, with unknowns for the input. The formulas are then evaluated at the input's values.
import { type Globals, HncpError, Random } from '../../../kernel/index.ts';
import {
  buildInput,
  evaluator,
  filledDecider,
  type Formula,
  Formulas,
  type IntegerType,
  lineOf,
  overIntegers,
  publicGlobals,
  runOnSymbols,
  wrapTo,
} from '../../../kernel/internal.ts';
import { attemptEach } from '../attempt.ts';
import type { Abstention, Case, Ending, Way } from '../case.ts';
import { withTextsOf } from '../compare.ts';

const LIMITS = { unroll: 10, steps: 200_000 };

/** The chance that a cell is unknown. If that cuts the run short, the next is tried. */
const SHARES_UNKNOWN = [1, 0.3, 0];

function runWith({ program, input, model, seed }: Case, share: number): Ending | undefined {
  const { executable } = program;
  const [core, formulas, random] = [program.core!, new Formulas(), new Random(seed)];
  const sizes = buildInput(executable, input, undefined);
  const values = new Map<Formula, number>();
  const hide = (value: number, { low, high }: IntegerType): Formula => {
    if (random.below(100) >= 100 * share) return formulas.number(value);
    const reach = (): number => random.pick([1, 3, 300, 2 ** 32]);
    const range = { low: Math.max(low, value - reach()), high: Math.min(high, value + reach()) };
    const unknown = formulas.unknown(range);
    values.set(unknown, value);
    return unknown;
  };
  const given = new Map(
    core.globals.map((variable) => {
      const value = sizes.given(variable);
      const cells = value === undefined ? undefined : [value].flat(2);
      return [variable, cells?.map((cell) => hide(cell, variable.type))];
    }),
  );
  const deciders = executable.decisions.map((site, at) =>
    filledDecider(formulas, site, overIntegers(model.fillings[at])),
  );
  const run = runOnSymbols(core, formulas, {
    ...LIMITS,
    sizes,
    deciders,
    given: (each) => given.get(each),
  });

  const valueOf = evaluator((unknown) => values.get(unknown)!);
  const stops = run.stops.filter(({ when }) => valueOf(when));
  if (stops.length + valueOf(run.finishes) !== 1) return { crash: 'it does not end in one way' };
  if (valueOf(run.isCutShort)) return undefined;
  if (valueOf(run.faults)) return { fault: true, line: lineOf(stops[0].span).number };
  const globals = publicGlobals(core).map((variable) => {
    const cells = run.globals.get(variable)!.map((cell) => wrapTo(variable.type, valueOf(cell)));
    const [rows, width] = variable.dimensions.map((_, at) => sizes.length(variable, at));
    const rowAt = (_: unknown, row: number): number[] =>
      cells.slice(row * width, (row + 1) * width);
    const shaped = width === undefined ? cells : Array.from({ length: rows }, rowAt);
    return [variable.name, rows === undefined ? cells[0] : shaped];
  });
  return {
    result: run.result ? valueOf(run.result) : null,
    globals: Object.fromEntries(globals) as Globals,
  };
}

function runOnUnknowns(subject: Case, expected: Ending): Ending | Abstention {
  try {
    for (const share of SHARES_UNKNOWN) {
      const ending = runWith(subject, share);
      if (ending) return withTextsOf(expected, ending);
    }
    return { abstains: 'its run is too long to unroll' };
  } catch (error) {
    if (!(error instanceof HncpError) || error.diagnostic.code !== 'tooLargeForSolver') throw error;
    return { abstains: 'a network is too large to tabulate' };
  }
}

export const FORMULAS: Way = {
  name: 'formulas',
  run: (cases, expected) => attemptEach(cases, (each, at) => runOnUnknowns(each, expected[at])),
};
