// Which loads a store or a call may change. Each symbol is a region of its own, and so are the local arrays.
import { reversePostorder } from '../flow/graph.ts';
import type { Pseudo, RtlFunction } from '../languages/rtl.ts';
import type { Meaning } from '../languages/term.ts';
import { countWritings, IDENTITY, type RtlInstruction } from './editing.ts';

export type Region = string;
export type Access = Extract<RtlInstruction, { kind: 'load' | 'store' }>;

/** Written by what could write anywhere, and so read by every load from a known region. */
export const EVERYWHERE: Region = 'everywhere';
/** Written by every store, and so read by a load that could be from anywhere. */
const SOMEWHERE: Region = 'somewhere';

/** An instruction may change a load only if it writes a region that the load reads. */
export interface Regions {
  /** By a load from the address of this access. */
  read(access: Access): Region[];
  written(instruction: RtlInstruction): Region[];
  /** The symbol whose own address it uses, as every access to a global scalar does. */
  symbolAt(access: Access): string | undefined;
}

interface Pointee {
  readonly region: Region;
  readonly symbol?: string;
}

export function regionsOf(func: RtlFunction): Regions {
  const writings = countWritings(func);
  const pointees = new Map<Pseudo, Pointee>();

  function pointee(address: Meaning, operands: readonly Pseudo[]): Pointee | undefined {
    if (address.kind === 'leaf') return pointees.get(operands[address.leaf]);
    if (address.kind === 'symbol') return { region: `&${address.name}`, symbol: address.name };
    if (address.kind === 'frame') return { region: 'frame' };
    if (address.kind !== 'element') return undefined;
    const base = pointee(address.base, operands);
    const isAtBase = address.index.kind === 'constant' && address.index.value === 0;
    return isAtBase ? base : base && { region: base.region };
  }

  for (const label of reversePostorder(func.blocks)) {
    for (const instruction of func.blocks[label].instructions) {
      const { kind, result, operands } = instruction;
      if ((kind !== 'operation' && kind !== 'move') || writings[result] > 1) continue;
      const found = pointee(kind === 'move' ? IDENTITY : instruction.operation.meaning, operands);
      if (found) pointees.set(result, found);
    }
  }

  const reached = (access: Access): Pointee | undefined =>
    pointee(access.addressing.meaning, access.operands);
  return {
    read(access) {
      const region = reached(access)?.region;
      return region ? [region, EVERYWHERE] : [SOMEWHERE];
    },
    written(instruction) {
      if (instruction.kind === 'call') return [EVERYWHERE, SOMEWHERE];
      if (instruction.kind !== 'store') return [];
      return [reached(instruction)?.region ?? EVERYWHERE, SOMEWHERE];
    },
    symbolAt: (access) => reached(access)?.symbol,
  };
}
