// Asks z3 for values of the unknowns under which some conditions hold.
import { fail } from '../diagnostics/diagnostics.ts';
import { blastingOf, expansionOf } from './costs.ts';
import { evaluator, partsInOrder, type Valuation } from './evaluate.ts';
import type { Formula } from './formulas.ts';
import { printGetValues, printSmtLib, readValues } from './smt-lib.ts';
import { askZ3 } from './z3.ts';

export interface SolveOptions {
  /** The most that it may use, at about a nanosecond a unit. The status is `unknown` past that, or if the question is too large. */
  readonly work: number;
  /** Is called many times a second, and may throw to end the search. */
  readonly checkpoint?: () => void;
}

export type Answer = { readonly work: number } & (
  | { readonly status: 'sat'; readonly valueOf: Valuation }
  | { readonly status: 'unsat' }
  | { readonly status: 'unknown' }
);

/** Measured: for any question, for printing and reading a formula, for a resource unit, and besides for one of bit-blasting. */
const WORK = { question: 1.2e7, formula: 1e4, resource: 400, blasting: 1000 };

/** In resource units. So much takes 600 MB of the 2 GB that z3 has. */
const MOST_BLASTING = 2.5e6;

/** Multiplying out this much takes some tens of milliseconds. */
const MOST_EXPANSION = 2e4;

/** Flattening would make a chain of sums or of conjunctions quadratic, and z3 does not count that work. */
const UNFLATTENED = ':flat false :flat_and_or false';

/** That two polynomials are the same is plain once they are multiplied out, and hopeless bit by bit. */
const BY_ALGEBRA = '(then (using-params simplify :som true) fail-if-undecided)';

function tacticFor(parts: readonly Formula[], canBlast: boolean): string {
  const last = canBlast ? 'bit-blast sat' : 'fail-if-undecided';
  const usual = `(using-params (then simplify propagate-values solve-eqs simplify ${last}) ${UNFLATTENED})`;
  return expansionOf(parts) <= MOST_EXPANSION ? `(or-else ${BY_ALGEBRA} ${usual})` : usual;
}

/** Bit-blasting takes the first units, which cost more. */
function resourcesFor(work: number, blasting: number): number {
  const during = work / (WORK.resource + WORK.blasting);
  const after = (work - WORK.blasting * blasting) / WORK.resource;
  return Math.min(Math.floor(Math.max(during, after)), 2 ** 31 - 1);
}

/** The same conditions and `work` always give the same answer. z3 is loaded only if they hold an unknown. */
export function solve(conditions: readonly Formula[], { work, checkpoint }: SolveOptions): Answer {
  const open = conditions.filter(({ low, high }) => low <= 0 && high >= 0);
  if (open.some(({ kind }) => kind === 'number')) return { status: 'unsat', work: 0 };
  if (open.length === 0) return { status: 'sat', valueOf: evaluator(readValues('')), work: 0 };

  const parts = partsInOrder(open);
  const [fixed, blasting] = [WORK.question + WORK.formula * parts.length, blastingOf(parts)];
  const resources = resourcesFor(work - fixed, blasting);
  const spent = { status: 'unknown', work: Math.max(0, work) } as const;
  if (resources < 1) return spent;
  // z3 makes its gates before it counts them. Without them, simplifying alone may still give an answer.
  const canBlast = blasting <= Math.min(MOST_BLASTING, (work - fixed) / WORK.resource);
  const tactic = tacticFor(parts, canBlast);
  const outputs = askZ3(
    [
      `(set-option :rlimit ${resources})\n${printSmtLib(open, parts)}(check-sat-using ${tactic})`,
      '(get-info :rlimit)',
      `(set-option :rlimit 0)${printGetValues(parts)}`,
    ],
    checkpoint,
  );
  if (!outputs) return spent;
  const [status, count, values] = outputs;
  const counted = Number(/\d+/.exec(count)![0]);
  const varying = WORK.resource * counted + WORK.blasting * Math.min(counted, blasting);
  const used = Math.min(work, fixed + varying);
  if (status === 'unsat') return { status, work: used };
  if (status !== 'sat') {
    if (status === 'unknown' || counted >= resources) return { status: 'unknown', work: used };
    fail(undefined, `the solver z3 failed: ${status}`);
  }
  const valueOf = evaluator(readValues(values));
  if (!open.every(valueOf)) fail(undefined, 'the solver gave values that do not fit its formula');
  return { status, valueOf, work: used };
}
