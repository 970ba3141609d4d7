// What every part of the Python printer works with.
import { ANY, SIZE } from '../../core/bounds/bounds.ts';
import type { Sizing } from '../../core/bounds/estimator.ts';
import type { Core, Node, Variable } from '../../core/core.ts';
import { everyNode, sizeMacrosOf } from '../../core/queries.ts';
import type { Enumerator } from '../../core/types.ts';
import { variableOf } from '../../core/walk.ts';
import { type SharedContext, sharedContextFor } from '../context.ts';
import type { ExportRequest } from '../target.ts';
import { isReserved } from './reserved.ts';
import { type Needs, supportFor, type SupportName } from './support.ts';

export interface Context extends SharedContext<SupportName>, Needs {
  /** The code is right only if these hold valid sizes, so the input is checked for that. */
  readonly sizeMacros: ReadonlySet<string>;
  readonly hasPointers: boolean;
  /** The scalars that are pointed to. Each is a list of one cell. */
  readonly boxes: ReadonlySet<Variable>;
  /** The string literals that are written where they are used, and have no names. */
  readonly literals: ReadonlySet<Variable>;
  readonly enumerators: ReadonlyMap<Enumerator, string>;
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
    length: ({ storage, dimensions }, at) => (storage === 'global' ? undefined : dimensions[at]),
    hasReferences: true,
  };
  const nodes = everyNode(core);
  const pointers = nodes.filter((node) => node.kind === 'pointer');
  const hasPointers = pointers.length > 0 || nodes.some((node) => variableOf(node)?.pointer);
  const writes = (node: Node): boolean =>
    node.kind === 'putchar' || (node.kind === 'call' && !!node.callee.standard?.format);
  const needs: Needs = {
    checked,
    tracksLine: printsGlobals && nodes.some(writes),
    wrapsIndexes:
      checked && (hasPointers || nodes.some((node) => variableOf(node)?.type.low === 0)),
    hasRows: pointers.some(({ row }) => row),
  };
  const definitions = supportFor(needs);
  const shared = sharedContextFor(request, core, { isReserved, definitions, sizing });
  const constants = core.types.flatMap((type) => (type.kind === 'enum' ? type.constants : []));
  return {
    ...shared,
    ...needs,
    sizeMacros,
    hasPointers,
    boxes: new Set(
      pointers.flatMap(({ variable }) => (variable?.dimensions.length === 0 ? variable : [])),
    ),
    literals,
    enumerators: new Map(constants.map((each) => [each, shared.names.claim(each.name)])),
  };
}
