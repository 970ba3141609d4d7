// Core and a model → Core without holes that does what `run` does with that model.
//
// A rule stands in the hole's place. A table or a network becomes a call of a new routine.
// Whatever `run` would refuse fails an `assert` that says why.
import { block, remark } from '../../core/build.ts';
import type * as Checked from '../../core/checked.ts';
import type { Block, Core, Expression, Routine, Statement } from '../../core/core.ts';
import { firstFree, namesIn } from '../../core/free-names.ts';
import { type Asking, isAsking, perceives } from '../../core/holes.ts';
import { everyNode } from '../../core/queries.ts';
import { remembered } from '../../core/remembered.ts';
import { rewriteExpressions, rewriteStatements, withBodies } from '../../core/rewrite.ts';
import type { Diagnostic } from '../../diagnostics/diagnostics.ts';
import {
  checkModel,
  type Filling,
  isPerception,
  type Model,
  noticesAbout,
} from '../../dvm/model/model.ts';
import type { Executable } from '../../dvm/steps.ts';
import { checkAsLookup, ruleAsLookup, setApart } from './apart.ts';
import { decideByLookup, decideByRule, type Deciding, decidingIn } from './decisions.ts';
import { type Lookup, lookupFor, type RoutineRequest } from './lookup.ts';
import { parameterAsLookup, perceptionAsLookup } from './perception.ts';
import { evaluationsSkippedBy } from './refusals.ts';
import { fillShortHole } from './short-holes.ts';

export interface Filled {
  /** Makes the program without holes, which takes a copy of all of it. */
  readonly toCore: () => Core;
  /** The program with its lookups, and `replacements` at its end: it has every name in use. */
  readonly gathered: Core;
  /** What stands in the place of each `<% … %>`, in their order. One that is kept has nothing. */
  readonly replacements: (Statement[] | undefined)[];
  /** Whether the hole of a decision stays as it is. */
  readonly isKept: (decision: number) => boolean;
  /** What stands for a `??`, as `fillShortHole` says. It adds to `lookups` what that calls. */
  readonly answer: (asking: Asking, copies: readonly Checked.Call[]) => Expression;
  readonly lookups: Lookup[];
  readonly notices: Diagnostic[];
}

export interface FillOptions {
  /** Without this, a network too large to tabulate keeps only the entries that examples reached. */
  readonly computesNetworks: boolean;
  /**
   * Makes each decision a routine, a rule too, and leaves its table to the target. One that observes real
   * numbers becomes a parameter of the program, whatever fills it.
   */
  readonly setsDecisionsApart?: boolean;
  /** Does not fill a hole in which a network observes real numbers. Such a result has no Core. */
  readonly keepsPerceivers?: boolean;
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
  given: Core,
  executable: Executable,
  model: Model | undefined,
  { computesNetworks, setsDecisionsApart, keepsPerceivers }: FillOptions,
): Filled {
  if (model || !setsDecisionsApart || !given.holes.every(perceives)) checkModel(executable, model);
  if (given.holes.length === 0) {
    const notices = noticesAbout(model);
    return {
      toCore: () => given,
      gathered: given,
      replacements: [],
      isKept: () => false,
      answer: (asking) => asking,
      lookups: [],
      notices,
    };
  }
  const typed = given.types.flatMap<{ name: string }>((type) =>
    type.kind === 'enum' ? type.constants : type,
  );
  const taken = new Set([...namesIn(given), ...typed.map(({ name }) => name)]);
  const nameFor = (stem: string, others: readonly string[] = []): string =>
    firstFree(stem, (name) => taken.has(name) || others.includes(name));
  const reserved = new Set(['assert', ...given.macros.map(({ name }) => name)]);
  const lookups: Lookup[] = [];
  const made = new Map<string, Lookup>();

  const keptHoles = new Set(
    executable.decisions
      .filter((_, at) => keepsPerceivers && model!.fillings[at].kind === 'perceiver')
      .map(({ holeIndex }) => holeIndex),
  );
  const isKept = (decision: number): boolean =>
    keptHoles.has(executable.decisions[decision].holeIndex);

  /** Of a decision that may be written where it is asked. */
  function inlineFilling({ decision }: Routine): Filling | undefined {
    const filling = setsDecisionsApart ? undefined : model!.fillings[decision!];
    return filling && !isPerception(filling) ? filling : undefined;
  }

  function newLookup(request: RoutineRequest, decision: number): Lookup {
    if (setsDecisionsApart && perceives(request.site.hole)) return parameterAsLookup(request);
    const filling = model!.fillings[decision];
    if (isPerception(filling)) return perceptionAsLookup(request, filling);
    if (filling.kind === 'rule') return ruleAsLookup(request, filling.rule);
    return lookupFor({ ...request, filling, computesNetworks });
  }

  /** `make` is called once for each stem, with a free name. */
  function added(stem: string, make: (name: string) => Lookup): Lookup {
    return remembered(made, stem, () => {
      const name = nameFor(stem);
      taken.add(name);
      lookups.push(make(name));
      return lookups.at(-1)!;
    });
  }

  function lookupOf(callee: Routine): Lookup {
    const site = executable.decisions[callee.decision!];
    return added(callee.name, (name) => {
      const parameters = parameterNames(callee, (other) => other === name || reserved.has(other));
      const nameInside = (stem: string): string => nameFor(stem, parameters);
      const lookup = newLookup({ site, name, parameters, nameFor: nameInside }, callee.decision!);
      return setsDecisionsApart ? setApart(lookup, site) : lookup;
    });
  }

  const answer: Filled['answer'] = (asking, copies) => {
    const { callee } = asking;
    const site = executable.decisions[callee.decision!];
    const decider = (): Routine => lookupOf(callee).routine;
    const checker = (): Routine =>
      added(`${callee.name}_checked`, (name) => checkAsLookup(site, name, nameFor('value')))
        .routine;
    const filling = inlineFilling(callee);
    return fillShortHole({ site, filling, decider, checker }, asking, copies);
  };

  function fillDecision(deciding: Deciding): Statement[] {
    const { site, asking } = deciding;
    const filling = inlineFilling(asking.callee);
    if (filling?.kind !== 'rule') {
      return decideByLookup(deciding, lookupOf(asking.callee));
    }
    const rule = decideByRule(deciding, filling.rule);
    const isFirst = site.shape === site.hole.decisions[0];
    return isFirst ? [...evaluationsSkippedBy(rule, asking.operands), ...rule] : rule;
  }

  // Short holes come first, since a long one may hold some.
  const answered = (node: Expression): Expression =>
    isAsking(node) &&
    executable.decisions[node.callee.decision].hole.isShort &&
    !isKept(node.callee.decision)
      ? answer(node, [node])
      : node;
  const core = given.holes.some(({ isShort }) => isShort)
    ? withBodies(given, ({ body }) => rewriteExpressions(body, answered))
    : given;
  const blocks = everyNode(core).filter(
    (node) => node.kind === 'block' && node.hole !== undefined,
  ) as Block[];
  const replacements = new Map(
    blocks
      .sort((first, second) => first.hole! - second.hole!)
      .map(({ hole, body }) => [
        hole!,
        keptHoles.has(hole!)
          ? undefined
          : body.flatMap((node) => {
              const deciding = decidingIn(node, executable);
              return deciding ? fillDecision(deciding) : node;
            }),
      ]),
  );
  const tables = lookups.flatMap(({ table }) => table ?? []);
  const routines = lookups.flatMap(({ network, routine }) =>
    network ? [network, routine] : routine,
  );
  const extended: Core = {
    ...core,
    globals: [...core.globals, ...tables.map(({ variable }) => variable)],
    routines: [...routines, ...core.routines],
    holes: [],
    start: { ...core.start, body: [...tables, ...core.start.body] },
  };
  const toCore = (): Core =>
    withBodies(extended, ({ body }) =>
      rewriteStatements(body, (node) => {
        if (node.kind !== 'block' || node.hole === undefined) return [node];
        const { hole, span } = node;
        return [
          remark([`Hole ${hole + 1}, as learned.`], span),
          block(replacements.get(hole)!, span),
        ];
      }),
    );
  const notices = [...noticesAbout(model), ...lookups.flatMap((lookup) => lookup.notices)];
  const inOrder = [...replacements.values()];
  const start = {
    ...extended.start,
    body: [...extended.start.body, ...inOrder.flatMap((each) => each ?? [])],
  };
  return {
    toCore,
    gathered: { ...extended, start },
    replacements: inOrder,
    isKept,
    answer,
    lookups,
    notices,
  };
}
