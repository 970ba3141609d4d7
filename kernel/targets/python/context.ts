// What every part of the Python printer works with.
import { ANY, SIZE } from '../../core/bounds/bounds.ts';
import type { Sizing } from '../../core/bounds/estimator.ts';
import type { Core, Variable } from '../../core/core.ts';
import { mayFault } from '../../core/footprints.ts';
import { everyNode, publicGlobals, sizeMacrosOf, usesPointers } from '../../core/queries.ts';
import { type Enumerator, type IntegerType, isReal } from '../../core/types.ts';
import { variableOf } from '../../core/walk.ts';
import type { Source } from '../../diagnostics/source.ts';
import { mayLeaveLineOpen, type SharedContext, sharedContextFor } from '../context.ts';
import { otherTypesIn } from '../initialisers.ts';
import { realVariableIn } from '../reals.ts';
import type { ExportRequest } from '../target.ts';
import { isReserved, isReservedWithReals } from './reserved.ts';
import { type Needs, supportFor, type SupportName } from './support.ts';

export interface Context extends SharedContext<SupportName>, Needs {
  /** The code is right only if these hold valid sizes, so the input is checked for that. */
  readonly sizeMacros: ReadonlySet<string>;
  /** Of the macros and the globals that are no `int`. */
  readonly inputTypes: ReadonlyMap<string, IntegerType>;
  /** A fault's message says where in the sketch it is. */
  readonly namesLines: boolean;
  readonly source: Source;
  /** The scalars that are pointed to. Each is a list of one cell. */
  readonly boxes: ReadonlySet<Variable>;
  /** The string literals that are written where they are used, and have no names. */
  readonly literals: ReadonlySet<Variable>;
  readonly enumerators: ReadonlyMap<Enumerator, string>;
}

export function takesTexts({ type, dimensions }: Variable): boolean {
  return type.name === 'char' && dimensions.length > 0;
}

export function contextFor(
  request: ExportRequest,
  core: Core,
  literals: ReadonlySet<Variable>,
): Context {
  const { checked, printsGlobals } = request;
  const sizeMacros = sizeMacrosOf(core);
  const sizing: Sizing = {
    macro: (name) => (sizeMacros.has(name) ? SIZE : ANY),
    length: ({ storage, dimensions, type }, at) =>
      storage === 'global' && !isReal(type) ? undefined : dimensions[at],
    hasReferences: true,
  };
  const nodes = everyNode(core);
  const pointers = nodes.filter((node) => node.kind === 'pointer');
  const inputTypes = otherTypesIn(core);
  const needs: Needs = {
    checked,
    tracksLine: printsGlobals && mayLeaveLineOpen(core),
    wrapsIndexes:
      checked && (usesPointers(core) || nodes.some((node) => variableOf(node)?.type.low === 0)),
    hasTypes: inputTypes.size > 0,
    hasTexts: publicGlobals(core).some(takesTexts),
    hasReals: !!realVariableIn(core),
    hasRows: pointers.some(({ row }) => row),
  };
  const definitions = supportFor(needs);
  const shared = sharedContextFor(request, core, {
    isReserved: needs.hasReals ? isReservedWithReals : isReserved,
    definitions,
    sizing,
  });
  const constants = core.types.flatMap((type) => (type.kind === 'enum' ? type.constants : []));
  return {
    ...shared,
    ...needs,
    sizeMacros,
    inputTypes,
    source: request.source,
    namesLines: checked && nodes.some(mayFault),
    boxes: new Set(
      pointers.flatMap(({ variable }) => (variable?.dimensions.length === 0 ? variable : [])),
    ),
    literals,
    enumerators: new Map(constants.map((each) => [each, shared.names.claim(each.name)])),
  };
}
