// Asks z3 for values of the unknowns under which some conditions hold.
import { fail } from '../diagnostics/diagnostics.ts';
import { evaluator, partsInOrder, type Valuation } from './evaluate.ts';
import type { Formula } from './formulas.ts';
import { printSmtLib, readValues, symbolOf } from './smt-lib.ts';
import { askZ3 } from './z3.ts';

export interface SolveOptions {
  /** The most that it may use, at about a nanosecond a unit. Past that, the status is `unknown`. */
  readonly work: number;
  /** Is called many times a second, and may throw to end the search. */
  readonly checkpoint?: () => void;
}

export type Answer = { readonly work: number } & (
  | { readonly status: 'sat'; readonly valueOf: Valuation }
  | { readonly status: 'unsat' }
  | { readonly status: 'unknown' }
);

/** Measured: for any question, for printing and reading one formula, and for one of z3's resource units. */
const WORK = { question: 1e7, formula: 1e4, resource: 500 };

const TACTIC = '(then simplify propagate-values solve-eqs simplify bit-blast sat)';

/** The same conditions and `work` always give the same answer. z3 is loaded only if they hold an unknown. */
export function solve(conditions: readonly Formula[], { work, checkpoint }: SolveOptions): Answer {
  const open = conditions.filter(({ low, high }) => low <= 0 && high >= 0);
  if (open.some(({ kind }) => kind === 'number')) return { status: 'unsat', work: 0 };
  if (open.length === 0) return { status: 'sat', valueOf: evaluator(readValues('')), work: 0 };

  const parts = partsInOrder(open);
  const fixed = WORK.question + WORK.formula * parts.length;
  const resources = Math.min(Math.floor((work - fixed) / WORK.resource), 2 ** 31 - 1);
  if (resources < 1) return { status: 'unknown', work: Math.max(0, work) };
  const unknowns = parts.filter(({ kind }) => kind === 'unknown').map(symbolOf);
  const [status, counted, values] = askZ3(
    [
      `(set-option :rlimit ${resources})\n${printSmtLib(open, parts)}(check-sat-using ${TACTIC})`,
      '(get-info :rlimit)',
      `(set-option :rlimit 0)(get-value (${unknowns.join(' ')}))`,
    ],
    checkpoint,
  );
  const used = Math.min(
    work,
    fixed + WORK.resource * Number(/\d+/.exec(counted)?.[0] ?? resources),
  );
  if (status === 'unsat') return { status, work: used };
  if (status !== 'sat') return { status: 'unknown', work };
  const valueOf = evaluator(readValues(values));
  if (!open.every(valueOf)) fail(undefined, 'the solver gave values that do not fit its formula');
  return { status, valueOf, work: used };
}
