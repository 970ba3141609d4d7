// Sketch and model → a checked tree without holes that does what `run` does with that model.
//
// A rule becomes statements in the hole's place. A table or a network becomes a call of a new routine.
// Whatever `run` would refuse fails an `assert`, whose annotation says why.
import { remark } from '../../core/annotations.ts';
import { block, local } from '../../core/build.ts';
import type { Expression, Hole, Sketch, Statement, Variable } from '../../core/core.ts';
import { firstFree, namesIn } from '../../core/free-names.ts';
import { isScalar } from '../../core/queries.ts';
import { rewriteExpressions, rewriteStatements, withBodies } from '../../core/rewrite.ts';
import { counted, type Diagnostic, fail } from '../../diagnostics/diagnostics.ts';
import { checkFit, type Model, noticesAbout } from '../../dvm/model/model.ts';
import type { Executable } from '../../dvm/steps.ts';
import { ruleAsLookup, setApart } from './apart.ts';
import { decideByLookup, decideByRule } from './decisions.ts';
import { type Lookup, lookupFor } from './lookup.ts';
import { evaluationsSkippedBy } from './refusals.ts';

export interface Filled {
  readonly sketch: Sketch;
  /** What stands in the place of each of the sketch's holes, in their order. */
  readonly replacements: Statement[][];
  readonly lookups: Lookup[];
  readonly notices: Diagnostic[];
}

export interface FillOptions {
  /** Without this, a network too large to tabulate keeps only the entries that examples reached. */
  readonly computesNetworks: boolean;
  /** Makes each decision a routine, a rule too, and leaves its table to the target. */
  readonly setsDecisionsApart?: boolean;
}

/** Refuses a sketch whose holes have no model, or a model for other holes. */
export function checkModel(executable: Executable, model: Model | undefined): void {
  const { holes } = executable.ir;
  if (model) return checkFit(model, executable);
  if (holes.length === 0) return;
  const message = `there is no model to fill the sketch's ${counted(holes.length, 'hole')}`;
  fail(holes[0].span, message, 'train the sketch, and give the model with --model');
}

/** The variables into which the checker has put the observed values, if it had to. */
function copiesOf({ observed, written }: Hole): Variable[] {
  return observed.flatMap((value, at) =>
    value !== written[at] && isScalar(value) ? [value.variable] : [],
  );
}

/** After the variables that the hole observes, as far as these tell its values apart. */
function parameterNames(
  written: readonly Expression[],
  isReserved: (name: string) => boolean,
): string[] {
  const stems = written.map((value) => (value.kind === 'place' ? value.variable.name : 'value'));
  const taken = new Set<string>();
  return stems.map((stem, at) => {
    const isShared = stems.indexOf(stem) !== stems.lastIndexOf(stem);
    const name = firstFree(
      isShared ? `${stem}${at + 1}` : stem,
      (other) => taken.has(other) || isReserved(other),
    );
    taken.add(name);
    return name;
  });
}

export function fillHoles(
  sketch: Sketch,
  executable: Executable,
  model: Model | undefined,
  { computesNetworks, setsDecisionsApart }: FillOptions,
): Filled {
  checkModel(executable, model);
  if (sketch.holes.length === 0) {
    return { sketch, replacements: [], lookups: [], notices: noticesAbout(model) };
  }
  const taken = namesIn(sketch);
  const nameFor = (stem: string, others: readonly string[] = []): string =>
    firstFree(stem, (name) => taken.has(name) || others.includes(name));
  const reserved = new Set(['assert', ...sketch.macros.map(({ name }) => name)]);
  const lookups: Lookup[] = [];
  let decisionCount = 0;

  function fillDecision(hole: Hole, position: number): Statement[] {
    const site = executable.decisions[decisionCount];
    const filling = model!.fillings[decisionCount++];
    const { observed, written, decisions } = hole;
    const deciding = { site, decision: decisions[position], observed, spareName: nameFor('value') };
    if (filling.kind === 'rule' && !setsDecisionsApart) {
      const rule = decideByRule(deciding, filling.rule);
      return position === 0 ? [...evaluationsSkippedBy(rule, observed), ...rule] : rule;
    }
    const suffix = decisions.length > 1 ? `_${position + 1}` : '';
    const name = nameFor(`hole${site.holeIndex + 1}${suffix}`);
    taken.add(name);
    const parameters = parameterNames(written, (other) => other === name || reserved.has(other));
    const nameInside = (stem: string): string => nameFor(stem, parameters);
    const request = { site, name, parameters, computesNetworks, nameFor: nameInside };
    const lookup =
      filling.kind === 'rule'
        ? ruleAsLookup(request, deciding.decision, filling.rule)
        : lookupFor({ ...request, filling });
    lookups.push(setsDecisionsApart ? setApart(lookup, deciding.decision) : lookup);
    return decideByLookup(deciding, lookups.at(-1)!);
  }

  /** The checker's copies may hide variables of the sketch, so new ones take their place. */
  function fillHole(hole: Hole): Statement[] {
    const decided = hole.decisions.flatMap((_, position) => fillDecision(hole, position));
    const copies = new Map(
      copiesOf(hole).map((copy, at) => [copy, local(nameFor(`seen${at + 1}`), hole.written[at])]),
    );
    if (copies.size === 0) return decided;
    const body = rewriteExpressions(decided, (node) => {
      return (isScalar(node) && copies.get(node.variable)?.place) || node;
    });
    return [block([...[...copies.values()].map((copy) => copy.declaration), ...body], hole.span)];
  }

  const replacements = sketch.holes.map(fillHole);
  const replaced = new Set(sketch.holes.flatMap(copiesOf));
  const tables = lookups.flatMap(({ table }) => table ?? []);
  const added = lookups.flatMap(({ network, routine }) => (network ? [network, routine] : routine));
  const extended: Sketch = {
    ...sketch,
    globals: [...sketch.globals, ...tables.map(({ variable }) => variable)],
    routines: [...added, ...sketch.routines],
    holes: [],
    start: { ...sketch.start, body: [...tables, ...sketch.start.body] },
  };
  const filled = withBodies(extended, ({ body }) =>
    rewriteStatements(body, (node) => {
      if (node.kind === 'declare' && replaced.has(node.variable)) return [];
      if (node.kind !== 'hole') return [node];
      const index = sketch.holes.indexOf(node);
      return [remark([`Hole ${index + 1}, as learned.`], node.span), ...replacements[index]];
    }),
  );
  const notices = [...noticesAbout(model), ...lookups.flatMap((lookup) => lookup.notices)];
  return { sketch: filled, replacements, lookups, notices };
}
