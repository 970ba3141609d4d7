// A table or a network as a function of the observed values, which refuses what `run` refuses.
//
// The function is written here in HNCP and then parsed. Its text holds only numbers and checked names.
import { converted, literal, placeOf } from '../../core/build.ts';
import type { Declaration, Routine } from '../../core/core.ts';
import { fieldFor } from '../../core/formats.ts';
import { NO_TARGET, observedTypes } from '../../core/holes.ts';
import { INT_MAX, INT_MIN } from '../../core/operators.ts';
import { rewriteExpressions, rewriteStatements } from '../../core/rewrite.ts';
import { promoted } from '../../core/types.ts';
import { counted, type Diagnostic } from '../../diagnostics/diagnostics.ts';
import { isOneHot } from '../../dvm/model/encoders.ts';
import {
  describeReach,
  encodableWithin,
  nameOf,
  type NetworkFilling,
  noAnswer,
  type TableFilling,
} from '../../dvm/model/model.ts';
import type { Range } from '../../dvm/model/tuples.ts';
import type { DecisionSite } from '../../dvm/steps.ts';
import { parseSketch } from '../../language/parse.ts';
import { annotated } from '../annotations.ts';
import { type Entry, tabulate, type Tabulation } from './entries.ts';
import { verbatim } from './refusals.ts';

/** A network is tabulated if its range holds no more tuples than this. */
const MOST_TABULATED = 2 ** 16;

/** A table is indexed directly if that takes no more cells than this for each entry. */
const MOST_CELLS_AN_ENTRY = 16;

export interface RoutineRequest {
  readonly site: DecisionSite;
  readonly name: string;
  readonly parameters: readonly string[];
  /** Gives a name that is neither a parameter's nor one of the sketch's. */
  readonly nameFor: (stem: string) => string;
}

interface LookupRequest extends RoutineRequest {
  readonly filling: TableFilling | NetworkFilling;
  /** Whether the target can compute a network that is too large to tabulate. */
  readonly computesNetworks: boolean;
}

export interface Lookup {
  readonly routine: Routine;
  /** The static array that it reads. */
  readonly table?: Declaration;
  /** The routine that stands for the network that it calls. */
  readonly network?: Routine;
  readonly entries?: readonly Entry[];
  /** What it may give, in ascending order. */
  readonly outcomes: number[];
  readonly notices: Diagnostic[];
}

interface Plan {
  readonly body: string;
  /** Why it has no answer, when one of its assertions fails. */
  readonly cause: string;
  /** The static array that `body` declares, a row after another. */
  readonly cells?: number[];
  readonly isComputed?: boolean;
}

const UNREACHED = 'no example reached this entry of its table';

function isWithin(parameters: readonly string[], ranges: readonly Range[]): string {
  const tests = ranges.map(({ low, high }, at) => {
    return `${parameters[at]} >= ${low} && ${parameters[at]} <= ${high}`;
  });
  return tests.length > 0 ? `assert(${tests.join(' && ')});` : '';
}

/** Without the literal -2147483648, which C would add as a wider type. */
function distanceFrom(low: number, value: string): string {
  if (low === INT_MIN) return `(${value} + ${INT_MAX} + 1)`;
  return low === 0 ? value : `(${value} ${low < 0 ? '+' : '-'} ${Math.abs(low)})`;
}

/** The first observed value picks the row, and the others the column. */
function indexedTable(request: LookupRequest, { ranges, entries }: Tabulation): Plan {
  const { site, filling, name, parameters, nameFor } = request;
  const [table, outcome] = [`${name}_table`, 'outcome'].map(nameFor);
  const lengths = ranges.map(({ low, high }) => high - low + 1);
  const offsets = ranges.map(({ low }, at) => distanceFrom(low, parameters[at]));
  const [[height = 1], [row = '0', ...others]] = [lengths, offsets];
  const column = others.reduce((outer, inner, at) => {
    return at === 0 ? inner : `(${outer}) * ${lengths[at + 1]} + ${inner}`;
  }, '');
  const shape = `[${height}]${column && `[${entries.length / height}]`}`;
  const cell = `${table}[${row}]${column && `[${column}]`}`;

  const given = new Set(entries.map((entry) => entry.outcome));
  let missing = -1;
  while (given.has(missing)) missing--;
  const answer = given.has(null)
    ? `int ${outcome} = ${cell}; assert(${outcome} != ${missing}); return ${outcome};`
    : `return ${cell};`;
  return {
    body: `static const int ${table}${shape}; ${isWithin(parameters, ranges)} ${answer}`,
    cause: filling.kind === 'network' ? describeReach(site.hole, filling) : UNREACHED,
    cells: entries.map((entry) => entry.outcome ?? missing),
  };
}

/** Each row is a tuple and its outcome. Halving finds the first row that is not before the tuple. */
function searchedTable(
  { name, parameters, nameFor }: LookupRequest,
  { entries }: Tabulation,
): Plan {
  const [table, low, high, middle] = [`${name}_table`, 'low', 'high', 'middle'].map(nameFor);
  const isBefore = parameters.reduceRight((rest, parameter, at) => {
    const key = `${table}[${middle}][${at}]`;
    const isLess = `${key} < ${parameter}`;
    return rest ? `${key} != ${parameter} ? ${isLess} : ${rest}` : isLess;
  }, '');
  const isFound = parameters.map((parameter, at) => `${table}[${low}][${at}] == ${parameter}`);
  return {
    body: `static const int ${table}[${entries.length}][${parameters.length + 1}];
      int ${low} = 0, ${high} = ${entries.length - 1};
      while (${low} < ${high}) {
        int ${middle} = (${low} + ${high}) / 2;
        if (${isBefore}) ${low} = ${middle} + 1; else ${high} = ${middle};
      }
      assert(${isFound.join(' && ')});
      return ${table}[${low}][${parameters.length}];`,
    cause: UNREACHED,
    cells: entries.flatMap(({ observed, outcome }) => [...observed, outcome!]),
  };
}

/** A one-hot network is given the numbers of its units, which are looked up here for every target. */
function computedNetwork(
  { site, name, parameters, nameFor }: LookupRequest,
  filling: NetworkFilling,
  ranges: readonly Range[],
  networkName: string,
): Plan {
  const plan = { cause: describeReach(site.hole, filling), isComputed: true };
  const check = isWithin(parameters, ranges);
  if (!isOneHot(filling.network)) {
    return { ...plan, body: `${check} return ${networkName}(${parameters.join(', ')});` };
  }
  const { values } = filling.network;
  const table = nameFor(`${name}_values`);
  const units = parameters.map((_, at) => nameFor(`unit${at + 1}`));
  const searches = units.map(
    (unit, at) => `int ${unit} = 0;
      while (${table}[${unit}] < ${parameters[at]}) ${unit}++;
      assert(${table}[${unit}] == ${parameters[at]});`,
  );
  return {
    ...plan,
    body: `static const int ${table}[${values.length}]; ${check} ${searches.join(' ')}
      return ${networkName}(${units.join(', ')});`,
    cells: values,
  };
}

function planFor(request: LookupRequest, tabulation: Tabulation, networkName: string): Plan {
  const { site, filling, computesNetworks } = request;
  const { ranges, size, entries } = tabulation;
  if (size === 0) {
    const cause = filling.kind === 'table' ? UNREACHED : describeReach(site.hole, filling);
    return { body: 'assert(0); return 0;', cause };
  }
  if (entries.length === size) return indexedTable(request, tabulation);
  if (filling.kind === 'table' || !computesNetworks) return searchedTable(request, tabulation);
  return computedNetwork(request, filling, ranges, networkName);
}

function noticesOn(
  { site, filling }: LookupRequest,
  { ranges, size }: Tabulation,
  plan: Plan,
): Diagnostic[] {
  if (filling.kind === 'table' || size === 0) return [];
  const answered = ranges.reduce(
    (count, range) => count * encodableWithin(filling.network, range),
    1,
  );
  const unseen = answered - filling.tuples.length;
  if (unseen <= 0) return [];
  const others = `${counted(unseen, 'tuple')} that no example showed it`;
  const message =
    plan.cause === UNREACHED
      ? `the network of ${nameOf(site)} is too large to write out, so its table lacks ${others}`
      : `the network of ${nameOf(site)} also answers for ${others}`;
  return [
    { message, span: site.hole.span, ...(plan.cause === UNREACHED && { code: 'partialTable' }) },
  ];
}

/** The comment on the routine. */
export function describeLookup({ shape, holeIndex }: DecisionSite, kind: string): string[] {
  const what = shape.kind === 'value' ? shape.target : 'the number of its action';
  return [
    `What the ${kind} of hole ${holeIndex + 1} gives${what === NO_TARGET ? '' : ` for ${what}`}.`,
  ];
}

export function lookupFor(request: LookupRequest): Lookup {
  const { site, filling, name, parameters, nameFor } = request;
  const isNetwork = filling.kind === 'network';
  const most = isNetwork ? MOST_TABULATED : MOST_CELLS_AN_ENTRY * filling.tuples.length;
  const tabulation = tabulate(site, filling, most);
  const networkName = nameFor(`${name}_network`);
  const plan = planFor(request, tabulation, networkName);

  const signature = `(${parameters.map((parameter) => `int ${parameter}`).join(', ')})`;
  const text = `int ${networkName}${signature} {} int ${name}${signature} { ${plan.body} }`;
  const { routines, globals } = parseSketch({ name, text });
  const [standIn, parsed] = routines;
  const network = annotated(standIn, { network: isNetwork ? filling : undefined });
  const types = observedTypes(site.hole);
  const tuple = site.hole.observed
    .map((observed, at) => `${verbatim(observed)} = ${fieldFor(types[at])}`)
    .join(', ');
  const refusal = {
    format: noAnswer(verbatim(nameOf(site)), tuple, verbatim(plan.cause)),
    values: types.map((type, at) => converted(placeOf(parsed.parameters[at]), promoted(type))),
  };
  const body = rewriteStatements(
    rewriteExpressions(parsed.body, (node) =>
      node.kind === 'call' ? { ...node, callee: network } : node,
    ),
    (node) => [node.kind === 'assert' ? { ...node, refusal, span: site.hole.span } : node],
  );

  const given = plan.isComputed ? filling.outcomes : tabulation.entries.map((each) => each.outcome);
  const remark = describeLookup(site, filling.kind);
  return {
    routine: annotated({ ...parsed, body }, { remark }),
    table: plan.cells && declarationOf(globals[0], plan.cells),
    network: plan.isComputed ? network : undefined,
    entries: tabulation.entries,
    outcomes: [...new Set(given)].filter((each) => each !== null).sort((x, y) => x - y),
    notices: noticesOn(request, tabulation, plan),
  };
}

/** A large table would pass the parser's limits, so its values go into the tree directly. */
function declarationOf(variable: Declaration['variable'], values: number[]): Declaration {
  const { span, dimensions } = variable;
  const width = dimensions[1]?.kind === 'number' ? dimensions[1].value : undefined;
  const cells = values.map((value, at) => ({
    indexes: width ? [Math.floor(at / width), at % width] : [at],
    value: literal(value, span),
  }));
  return { kind: 'declare', variable, cells, span };
}
