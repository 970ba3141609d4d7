// Register allocation, from RTL to LTL: colour the interference graph, spill what gets no colour, and try again.
// Each block keeps its label and all of its instructions but the moves. Nothing here is trusted:
// validation/allocation.ts checks the outcome.
import type { Conventions } from '../architecture.ts';
import { ranks, reversePostorder } from '../flow/graph.ts';
import { liveness } from '../flow/liveness.ts';
import type { Block, Instruction } from '../languages/code.ts';
import { renamed } from '../languages/instructions.ts';
import type { Location, LtlFunction } from '../languages/ltl.ts';
import type { Pseudo, RtlFunction } from '../languages/rtl.ts';
import { objection } from '../validation/objection.ts';
import { colour, representative } from './colouring.ts';
import { interference, type Node, type Palette } from './interference.ts';
import { type Code, isPseudo, type Place, withConventions } from './places.ts';
import { crowdedOut } from './slots.ts';
import { type Copy, loopCopies, withSpills } from './spilling.ts';
import { type Survey, survey } from './survey.ts';
import { splitWebs } from './webs.ts';

/** A set of colours is the bits of one word. */
const MOST_COLOURS = 31;
/** About how many edges a graph may have. In a long function, values are spilled beforehand to keep to it. */
const EDGES = 300_000;
/** Spilling a value that spans no more instructions than this would free nothing. */
const BRIEF = 1;
/** After so many rounds every value is spilled, which needs only the registers of one instruction. */
const ROUNDS = 12;

const UNREACHED: Block<never> = { instructions: [], exit: { kind: 'stop', line: 0, operands: [] } };

export function allocate(func: RtlFunction, conventions: Conventions): LtlFunction {
  const order = reversePostorder(func.blocks);
  const rank = ranks(func.blocks, order);
  const reached = func.blocks.map((block, label) => (rank[label] < 0 ? UNREACHED : block));
  const code = splitWebs(withConventions({ ...func, blocks: reached }, conventions), order);
  const blocks = coloured(code, survey(code, order), paletteOf(conventions));
  const { name, line, linkage, arrayBytes } = func;
  if (!blocks) {
    throw objection('register allocation', name, 'an instruction needs too many registers');
  }
  return { name, line, linkage, arrayBytes, blocks };
}

function paletteOf({ allocatable, calleeSaved }: Conventions): Palette {
  const callerSaved = allocatable.filter((register) => !calleeSaved.includes(register));
  // A callee-saved register costs a store and a load, so it is taken last.
  const registers = [...new Set([...callerSaved, ...allocatable])].slice(0, MOST_COLOURS);
  return { registers, callerSaved };
}

function coloured(code: Code, facts: Survey, palette: Palette): Block<Location>[] | undefined {
  const colours = palette.registers.length;
  const spans = facts.spans.filter(({ first, last }) => first <= last);
  // The fewest should fit the callee-saved registers, so that the longest functions need only one round.
  const crowd = Math.min(Math.max(EDGES / facts.length, colours / 3), 2 * colours);
  const spilled = new Set(crowdedOut(spans, crowd));
  const refused = new Set<string>();
  const keyOf = ({ loop, original }: Copy): string => `${loop.header} ${original}`;
  const lengthOf = (pseudo: Pseudo): number => facts.spans[pseudo].last - facts.spans[pseudo].first;

  for (let round = 0; round <= ROUNDS; round++) {
    if (round === ROUNDS) for (const { pseudo } of spans) spilled.add(pseudo);
    const most = round < ROUNDS / 2 ? Math.min(crowd, colours) : 0;
    const copies = loopCopies(code, facts, spilled, most).filter(
      (copy) => !refused.has(keyOf(copy)),
    );
    const rewritten = withSpills(code, facts, spilled, copies);
    const live =
      rewritten === code ? facts.live : liveness(rewritten.blocks, facts.order, isPseudo);
    const graph = interference(rewritten, { ...facts, live }, palette);

    const isSpillable = (pseudo: Pseudo): boolean =>
      pseudo < code.registers ? lengthOf(pseudo) > BRIEF : pseudo < code.registers + copies.length;
    graph.nodes.forEach((node, pseudo) => (node.isSpillable = isSpillable(pseudo)));
    colour(graph, colours);

    const uncoloured = [...graph.nodes.values()].filter(
      (node) => !node.mergedInto && node.colour < 0,
    );
    if (uncoloured.length === 0) {
      const locate = (place: Place): Location =>
        isPseudo(place) ? palette.registers[representative(graph.nodes.get(place)!).colour] : place;
      return rewritten.blocks.map((block) => withoutIdleMoves(renamed(block, locate)));
    }
    const victims = new Set(uncoloured.map(victimFor));
    graph.nodes.forEach((node, pseudo) => {
      if (!victims.has(representative(node)) || !isSpillable(pseudo)) return;
      if (pseudo < code.registers) spilled.add(pseudo);
      else refused.add(keyOf(copies[pseudo - code.registers]));
    });
  }
  return undefined;
}

/** The node itself, or its cheapest neighbour if spilling it would not help. */
function victimFor(node: Node): Node | undefined {
  if (node.isSpillable) return node;
  const candidates = [...node.neighbours]
    .map(representative)
    .filter(({ isSpillable }) => isSpillable);
  return candidates.sort((one, other) => one.cost - other.cost)[0];
}

function withoutIdleMoves({ instructions, exit }: Block<Location>): Block<Location> {
  const isIdle = ({ kind, result, operands }: Instruction<Location>): boolean =>
    kind === 'move' && result === operands[0];
  return { instructions: instructions.filter((instruction) => !isIdle(instruction)), exit };
}
