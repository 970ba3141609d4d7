// Core and a model → Core without holes that does what `run` does with that model.
//
// A rule becomes statements in the hole's place. A table or a network becomes a call of a new routine.
// Whatever `run` would refuse fails an `assert` that says why.
import { block, remark } from '../../core/build.ts';
import type { Block, Core, Routine, Statement } from '../../core/core.ts';
import { firstFree, namesIn } from '../../core/free-names.ts';
import { everyNode } from '../../core/queries.ts';
import { rewriteStatements, withBodies } from '../../core/rewrite.ts';
import { counted, type Diagnostic, fail } from '../../diagnostics/diagnostics.ts';
import { checkFit, type Model, noticesAbout } from '../../dvm/model/model.ts';
import type { Executable } from '../../dvm/steps.ts';
import { ruleAsLookup, setApart } from './apart.ts';
import { decideByLookup, decideByRule, type Deciding, decidingIn } from './decisions.ts';
import { type Lookup, lookupFor } from './lookup.ts';
import { evaluationsSkippedBy } from './refusals.ts';

export interface Filled {
  readonly core: Core;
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

/** After the variables that the hole observes, as far as these tell its values apart. */
function parameterNames({ parameters }: Routine, isReserved: (name: string) => boolean): string[] {
  const stems = parameters.map(({ name }) => name);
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
  core: Core,
  executable: Executable,
  model: Model | undefined,
  { computesNetworks, setsDecisionsApart }: FillOptions,
): Filled {
  checkModel(executable, model);
  if (core.holes.length === 0) {
    return { core, replacements: [], lookups: [], notices: noticesAbout(model) };
  }
  const taken = namesIn(core);
  const nameFor = (stem: string, others: readonly string[] = []): string =>
    firstFree(stem, (name) => taken.has(name) || others.includes(name));
  const reserved = new Set(['assert', ...core.macros.map(({ name }) => name)]);
  const lookups: Lookup[] = [];

  function fillDecision(deciding: Deciding): Statement[] {
    const { site, asking } = deciding;
    const filling = model!.fillings[asking.callee.decision!];
    if (filling.kind === 'rule' && !setsDecisionsApart) {
      const rule = decideByRule(deciding, filling.rule);
      const isFirst = site.shape === site.hole.decisions[0];
      return isFirst ? [...evaluationsSkippedBy(rule, asking.operands), ...rule] : rule;
    }
    const name = nameFor(asking.callee.name);
    taken.add(name);
    const parameters = parameterNames(
      asking.callee,
      (other) => other === name || reserved.has(other),
    );
    const nameInside = (stem: string): string => nameFor(stem, parameters);
    const request = { site, name, parameters, computesNetworks, nameFor: nameInside };
    const lookup =
      filling.kind === 'rule'
        ? ruleAsLookup(request, filling.rule)
        : lookupFor({ ...request, filling });
    lookups.push(setsDecisionsApart ? setApart(lookup, site) : lookup);
    return decideByLookup(deciding, lookups.at(-1)!);
  }

  const blocks = everyNode(core).filter(
    (node) => node.kind === 'block' && node.hole !== undefined,
  ) as Block[];
  const replacements = blocks
    .sort((first, second) => first.hole! - second.hole!)
    .map(({ body }) =>
      body.flatMap((node) => {
        const deciding = decidingIn(node, executable);
        return deciding ? fillDecision(deciding) : node;
      }),
    );
  const tables = lookups.flatMap(({ table }) => table ?? []);
  const added = lookups.flatMap(({ network, routine }) => (network ? [network, routine] : routine));
  const extended: Core = {
    ...core,
    globals: [...core.globals, ...tables.map(({ variable }) => variable)],
    routines: [...added, ...core.routines],
    holes: [],
    start: { ...core.start, body: [...tables, ...core.start.body] },
  };
  const filled = withBodies(extended, ({ body }) =>
    rewriteStatements(body, (node) => {
      if (node.kind !== 'block' || node.hole === undefined) return [node];
      const { hole, span } = node;
      return [remark([`Hole ${hole + 1}, as learned.`], span), block(replacements[hole], span)];
    }),
  );
  const notices = [...noticesAbout(model), ...lookups.flatMap((lookup) => lookup.notices)];
  return { core: filled, replacements, lookups, notices };
}
