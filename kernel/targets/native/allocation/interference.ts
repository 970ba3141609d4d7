// The interference graph. Two values interfere if one is written while the other is live, unless it is written
// with a copy of that other. A colour is a position in the list of registers, and a set of them is a mask.
import { remembered } from '../../../core/remembered.ts';
import type { Register } from '../architecture.ts';
import type { Pseudo } from '../languages/rtl.ts';
import { type Code, isPseudo, type Place } from './places.ts';
import type { Survey } from './survey.ts';

export interface Palette {
  /** In order of preference. */
  readonly registers: readonly Register[];
  readonly callerSaved: readonly Register[];
}

/** A pseudo-register, or a machine register, which has its colour from the start and lists no neighbours. */
export class Node {
  readonly neighbours = new Set<Node>();
  /** The machine registers that it interferes with. */
  forbidden = 0;
  readonly affinities: Affinity[] = [];
  /** What spilling it would cost. */
  cost = 0;
  /** Whether spilling it would free a register anywhere. */
  isSpillable = false;
  /** How many of its affinities may yet be coalesced. */
  open = 0;
  /** Those that were unsafe to coalesce, until its neighbourhood changes. */
  waiting: Affinity[] = [];
  isRemoved = false;
  mergedInto: Node | undefined = undefined;

  constructor(public colour = -1) {}
}

/** Two nodes that would save an instruction by having one colour. */
export interface Affinity {
  readonly first: Node;
  readonly second: Node;
  readonly weight: number;
  /** How many more times to try coalescing them. At 0 they only bias the choice of colours. */
  attempts: number;
}

export interface Interference {
  /** Of each pseudo-register that occurs. */
  readonly nodes: ReadonlyMap<Pseudo, Node>;
  readonly affinities: readonly Affinity[];
}

export function interference(
  { blocks }: Code,
  { order, weights, live: { liveOut } }: Survey,
  palette: Palette,
): Interference {
  const nodes = new Map<Pseudo, Node>();
  const machine = new Map(palette.registers.map((name, colour) => [name, new Node(colour)]));
  const nodeOf = (place: Place | undefined): Node | undefined =>
    isPseudo(place) ? remembered(nodes, place, () => new Node()) : machine.get(place!);
  const bitOf = (node: Node | undefined): number =>
    node && node.colour >= 0 ? 1 << node.colour : 0;
  const maskOf = (names: readonly Register[]): number =>
    names.reduce((mask, name) => mask | bitOf(machine.get(name)), 0);
  const callerSaved = maskOf(palette.callerSaved);

  const affinities: Affinity[] = [];
  const attract = (first: Node | undefined, second: Node | undefined, weight: number): void => {
    if (first && second && first !== second) {
      affinities.push({ first, second, weight, attempts: 0 });
    }
  };

  for (const label of order) {
    const { instructions, exit } = blocks[label];
    const weight = weights[label];
    const live = new Set(liveOut(label).map((place) => nodeOf(place)!));
    // A machine register is never live from one block to another.
    let liveRegisters = 0;
    const read = (place: Place): void => {
      const node = nodeOf(place);
      liveRegisters |= bitOf(node);
      if (!node || node.colour >= 0) return;
      node.cost += weight;
      live.add(node);
    };
    const forbid = (mask: number, except?: Node): void => {
      for (const node of live) if (node !== except) node.forbidden |= mask;
    };

    exit.operands.forEach(read);
    for (const instruction of instructions.toReversed()) {
      const written = nodeOf(instruction.result);
      const first = nodeOf(instruction.operands[0]);
      const copied = instruction.kind === 'move' ? first : undefined;
      if (bitOf(written) !== 0) {
        liveRegisters &= ~bitOf(written);
        forbid(bitOf(written), copied);
      } else if (written) {
        live.delete(written);
        written.cost += weight;
        written.forbidden |= liveRegisters & ~bitOf(copied);
        for (const node of live) {
          if (node === copied) continue;
          node.neighbours.add(written);
          written.neighbours.add(node);
        }
      }
      attract(written, copied, weight);
      if (instruction.kind === 'call') forbid(callerSaved);
      instruction.operands.forEach(read);
      if (instruction.kind !== 'operation') continue;
      const { clobbers, prefersFirstOperand } = instruction.operation;
      if (clobbers) forbid(maskOf(clobbers));
      // It gives way to a move of the same block, which costs as much and is surer to go.
      if (prefersFirstOperand) attract(written, first, 0.9 * weight);
    }
  }
  return { nodes, affinities };
}
