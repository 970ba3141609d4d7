// Register allocation, from RTL to LTL: colour the interference graph, spill what gets no colour, and try again.
// Each block keeps its label and all of its instructions but the moves. Nothing here is trusted:
// validation/allocation.ts checks the outcome.
import type { Conventions } from '../architecture.ts';
import { ranks, reversePostorder } from '../flow/graph.ts';
import type { Block } from '../languages/code.ts';
import type { Location, LtlFunction } from '../languages/ltl.ts';
import type { Pseudo, RtlFunction } from '../languages/rtl.ts';
import { objection } from '../validation/objection.ts';
import { colour, representative } from './colouring.ts';
import { interference, type Node, type Palette } from './interference.ts';
import { type Code, isPseudo, type Place, withConventions, withPlaces } from './places.ts';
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
  if (!blocks)
    throw objection('register allocation', name, 'an instruction needs too many registers');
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
    const graph = interference(rewritten, facts, palette);

    const isSpillable = (pseudo: Pseudo): boolean =>
      pseudo < code.registers ? lengthOf(pseudo) > BRIEF : pseudo < code.registers + copies.length;
    graph.nodes.forEach((node, pseudo) => (node.isSpillable = isSpillable(pseudo)));
    colour(graph, colours);

    const nodes = graph.nodes.map(representative);
    if (nodes.every((node) => node.colour >= 0)) {
      const locate = (place: Place): Location =>
        isPseudo(place) ? palette.registers[nodes[place].colour] : place;
      return rewritten.blocks.map((block) => located(block, locate));
    }
    const victims = victimsAmong(nodes);
    nodes.forEach((node, pseudo) => {
      if (!victims.has(node) || !isSpillable(pseudo)) return;
      if (pseudo < code.registers) spilled.add(pseudo);
      else refused.add(keyOf(copies[pseudo - code.registers]));
    });
  }
  return undefined;
}

/** Each node without a colour, or its cheapest neighbour if spilling it would not help. */
function victimsAmong(nodes: readonly Node[]): Set<Node | undefined> {
  const uncoloured = new Set(nodes.filter((node) => node.colour < 0));
  return new Set(
    [...uncoloured].map((node) =>
      node.isSpillable
        ? node
        : [...node.neighbours]
            .map(representative)
            .filter(({ isSpillable }) => isSpillable)
            .sort((one, other) => one.cost - other.cost)[0],
    ),
  );
}

function located(
  { instructions, exit }: Block<Place>,
  locate: (place: Place) => Location,
): Block<Location> {
  return {
    instructions: instructions
      .filter((step) => step.kind !== 'move' || locate(step.result) !== locate(step.operands[0]))
      .map((step) =>
        withPlaces(
          step,
          step.operands.map(locate),
          step.result === undefined ? undefined : locate(step.result),
        ),
      ),
    exit: { ...exit, operands: exit.operands.map(locate) },
  };
}
