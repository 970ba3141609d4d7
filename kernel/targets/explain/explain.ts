// What a model has learned, in the sketch's own words.
import { perceives } from '../../core/holes.ts';
import { checkProgramAndOptions } from '../../diagnostics/arguments.ts';
import type { Diagnostic } from '../../diagnostics/diagnostics.ts';
import { lineOf } from '../../diagnostics/source.ts';
import {
  type AnyFilling,
  caveatsAbout,
  checkModel,
  type Model,
  nameOf,
  valueOf,
  valuesOf,
} from '../../dvm/model/model.ts';
import { printRule } from '../../dvm/model/print-rule.ts';
import { compareTuples, rangesOf } from '../../dvm/model/tuples.ts';
import { countWeights, printLayers, printPerception } from '../../dvm/perception/print.ts';
import type { Program } from '../../dvm/program.ts';
import type { DecisionSite, Executable } from '../../dvm/steps.ts';
import { tabulate, type Tabulation } from '../fill/entries.ts';
import { type Filled, fillHoles } from '../fill/fill.ts';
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
    | { readonly kind: 'thresholds'; readonly rule: string }
    | {
        readonly kind: 'perceiver';
        readonly weights: number;
        readonly layers: string;
        readonly outcomes: readonly number[];
      }
    | ({ readonly kind: 'table' | 'network' } & Tabulation)
  );

export interface Explanation {
  /** One for each decision of each hole, in order. */
  readonly holes: ExplainedDecision[];
  /** The sketch with its holes filled. Without real numbers it runs, and needs no model. A program read from IR has none. */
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

function explainDecision(site: DecisionSite, filling: AnyFilling): ExplainedDecision {
  const { hole, holeIndex, shape } = site;
  const facts: DecisionFacts = {
    hole: holeIndex + 1,
    name: nameOf(site),
    line: lineOf(hole.span).number,
    observed: hole.observed,
    ...(shape.kind === 'value' ? { target: shape.target } : { actions: shape.actions }),
  };
  if (filling.kind === 'thresholds') {
    return { ...facts, kind: 'thresholds', rule: printPerception(site, filling).join('\n') };
  }
  if (filling.kind === 'perceiver') {
    const [weights, layers] = [countWeights(filling), printLayers(site, filling)];
    const outcomes = filling.outcomes.map((outcome) => valueOf(shape, outcome));
    return { ...facts, kind: 'perceiver', weights, layers, outcomes };
  }
  return filling.kind === 'rule'
    ? { ...facts, kind: 'rule', rule: printRule(filling.rule, site).join('\n') }
    : { ...facts, kind: filling.kind, ...typed(site, tabulate(site, filling, MOST_LISTED)) };
}

/** Why the filled sketch cannot be run as it is, if real numbers are the reason. */
function noticesOfRealNumbers({ decisions }: Executable, filled: Filled): Diagnostic[] {
  return decisions.flatMap(({ hole, holeIndex, shape }, decision) => {
    if (!perceives(hole) || shape !== hole.decisions[0]) return [];
    const message = filled.isKept(decision)
      ? `hole ${holeIndex + 1} has a network, so the filled sketch keeps it as it is`
      : `hole ${holeIndex + 1} is filled with comparisons of real numbers, which C can run but HNCP cannot`;
    return {
      message,
      span: hole.span,
      hint: 'export the sketch for a program that needs no model',
    };
  });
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
  const holes = executable.decisions.map((site, at) => explainDecision(site, model!.fillings[at]));
  if (!core) return { holes, notices: caveatsAbout(model) };
  const filled = fillHoles(core, executable, model, {
    computesNetworks: false,
    keepsPerceivers: true,
  });
  // Printing may add lookups.
  const sketch = printFilledSketch(source, filled);
  const notices = [
    ...caveatsAbout(model),
    ...noticesOfRealNumbers(executable, filled),
    ...filled.lookups.flatMap((lookup) => lookup.notices),
  ];
  return { holes, sketch, notices };
}
