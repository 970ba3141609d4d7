// What a model has learned, in the sketch's own words.
import { checkProgramAndOptions } from '../../diagnostics/arguments.ts';
import type { Diagnostic } from '../../diagnostics/diagnostics.ts';
import { lineOf } from '../../diagnostics/source.ts';
import {
  caveatsAbout,
  checkModel,
  type Filling,
  type Model,
  nameOf,
  overIntegers,
  valueOf,
  valuesOf,
} from '../../dvm/model/model.ts';
import { printRule } from '../../dvm/model/print-rule.ts';
import { compareTuples, rangesOf } from '../../dvm/model/tuples.ts';
import type { Program } from '../../dvm/program.ts';
import type { DecisionSite } from '../../dvm/steps.ts';
import { tabulate, type Tabulation } from '../fill/entries.ts';
import { fillHoles } from '../fill/fill.ts';
import { printFilledSketch } from './filled-sketch.ts';

/** The entries that no example reached are listed too, up to this many entries in all. */
const MOST_LISTED = 2 ** 12;

interface DecisionFacts {
  /** Counts from 1. A `manipulate` makes a decision for each of its variables. */
  readonly hole: number;
  /** As messages name it: "hole 2 (carry)". */
  readonly name: string;
  readonly line: number;
  readonly observed: readonly string[];
  /** The place whose value it decides, or else the actions that it picks among. */
  readonly target?: string;
  readonly actions?: readonly string[];
}

export type ExplainedDecision = DecisionFacts &
  (
    | { readonly kind: 'rule'; readonly rule: string }
    | ({ readonly kind: 'table' | 'network' } & Tabulation)
  );

export interface Explanation {
  /** One for each decision of each hole, in order. */
  readonly holes: ExplainedDecision[];
  /** The sketch with its holes filled, which runs without a model. A program read from IR has none. */
  readonly sketch?: string;
  readonly notices: Diagnostic[];
}

export interface ExplainOptions {
  readonly model?: Model;
}

/** With unsigned values as such. */
function typed({ hole, shape }: DecisionSite, { size, entries: given }: Tabulation): Tabulation {
  const entries = given
    .map(({ observed, outcome, reached }) => ({
      observed: valuesOf(hole, observed),
      outcome: outcome === null ? null : valueOf(shape, outcome),
      reached,
    }))
    .sort((first, second) => compareTuples(first.observed, second.observed));
  const tuples = entries.map(({ observed }) => observed);
  return { ranges: rangesOf(tuples, hole.observed.length), size, entries };
}

function explainDecision(site: DecisionSite, filling: Filling): ExplainedDecision {
  const { hole, holeIndex, shape } = site;
  const facts: DecisionFacts = {
    hole: holeIndex + 1,
    name: nameOf(site),
    line: lineOf(hole.span).number,
    observed: hole.observed,
    ...(shape.kind === 'value' ? { target: shape.target } : { actions: shape.actions }),
  };
  return filling.kind === 'rule'
    ? { ...facts, kind: 'rule', rule: printRule(filling.rule, site).join('\n') }
    : { ...facts, kind: filling.kind, ...typed(site, tabulate(site, filling, MOST_LISTED)) };
}

/**
 * Gives each hole's rule or table, and the sketch with its holes filled. Throws an `HncpError` if the
 * program has holes and the model is missing or is for other holes.
 */
export function explain(program: Program, options: ExplainOptions = {}): Explanation {
  checkProgramAndOptions(program, options);
  const { model } = options;
  const { source, core, executable } = program;
  checkModel(executable, model);
  const holes = executable.decisions.map((site, at) =>
    explainDecision(site, overIntegers(model!.fillings[at])),
  );
  if (!core) return { holes, notices: caveatsAbout(model) };
  const filled = fillHoles(core, executable, model, { computesNetworks: false });
  // Printing may add lookups.
  const sketch = printFilledSketch(source, filled);
  const notices = [...caveatsAbout(model), ...filled.lookups.flatMap((lookup) => lookup.notices)];
  return { holes, sketch, notices };
}
