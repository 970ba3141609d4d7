// Blocks joined in any way → WebAssembly's nested blocks and loops.
//
// A region's strongly connected components are laid out in order, so a jump between them goes forward,
// out of a `block`. A component with a cycle becomes a `loop`, and without the jumps back to its head
// it is a region again. A cycle with several ways in, as Duff's device has, first gets a head that
// dispatches on a register.
import { componentsFrom, isCycle } from '../../../core/components.ts';
import { type Code, constant, get, OP, unsigned } from './encoding.ts';
import { Block, codeOf, type Flow } from './flow.ts';

/** Every loop counts its turns. */
export interface Fuel {
  /** Counts some, and gives whether the fuel has run out. */
  readonly burn: (turns: number) => Code;
  readonly refill: Code;
}

/** The instructions that the copies of a loop's body may have in all, and the most copies. */
const UNROLLING = { instructions: 200, copies: 4 };

/** The jumps within a region, but for those back to its head. */
function onwardIn(head: Block, members: Set<Block>): (block: Block) => Block[] {
  return ({ next }) => next.filter((block) => block !== head && members.has(block));
}

/** None for a loop that is large, or has another inside. */
function copiesOf(head: Block, members: Set<Block>): number {
  const onward = onwardIn(head, members);
  if (componentsFrom(head, onward).some((component) => isCycle(component, onward))) return 0;
  const size = [...members].reduce((total, block) => total + block.instructions.length + 1, 0);
  return Math.min(UNROLLING.copies, Math.floor(UNROLLING.instructions / size));
}

export function structure(flow: Flow, fuel: Fuel): Code {
  const code: Code[] = [];
  /** For each block that can be jumped to from here, how deep its label is. */
  const labels = new Map<Block, number>();
  let depth = 0;

  const distanceTo = (block: Block): Code => unsigned(depth - labels.get(block)!);

  function open(kind: Code, label?: Block): void {
    code.push(kind);
    depth++;
    if (label) labels.set(label, depth);
  }

  function close(): void {
    code.push(OP.end);
    depth--;
  }

  function writeBlock({ instructions, next, selector, isTest }: Block): void {
    code.push(instructions.map(codeOf));
    if (isTest) code.push(selector, OP.brIf, distanceTo(next[1]));
    if (next.length > 1 && !isTest) {
      code.push(selector, OP.brTable, unsigned(next.length - 1), next.map(distanceTo));
    } else {
      code.push(next.length > 0 ? [OP.br, distanceTo(next[0])] : OP.unreachable);
    }
  }

  /** One turn, after which the next begins without a jump back. */
  function writeTurn(head: Block, members: Set<Block>): void {
    open(OP.block, head);
    writeRegion(head, members);
    close();
  }

  /**
   * V8 moves nothing out of a loop, but it does reuse what has been worked out or checked before. So a
   * small loop's first turn is written ahead of it, and then several to a round, which share the cost
   * of counting. Refilling is a call, which would take the loop's registers, so it happens outside.
   */
  function writeLoop(head: Block, members: Set<Block>): void {
    const copies = copiesOf(head, members);
    const round = Math.max(1, copies);
    if (copies > 0) writeTurn(head, members);
    open(OP.loop);
    open(OP.loop);
    for (let turn = 0; turn < round; turn++) writeTurn(head, members);
    code.push(fuel.burn(round), OP.eqz, OP.brIf, 0);
    close();
    code.push(fuel.refill, OP.br, 0);
    close();
  }

  /** Makes all jumps to the `entrances` go through one new block. */
  function dispatchTo(entrances: Block[], members: Set<Block>): void {
    const register = flow.allocate();
    const head = flow.fill(new Block(), () => flow.choose(get(register), entrances));
    for (const block of [...members]) {
      block.next = block.next.map((next) => {
        if (!entrances.includes(next)) return next;
        const detour = flow.fill(new Block(), () => {
          flow.assign(register, constant(entrances.indexOf(next)));
          flow.jump(head);
        });
        members.add(detour);
        return detour;
      });
    }
    members.add(head);
  }

  /** It is entered only at `head`. */
  function writeRegion(head: Block, members: Set<Block>): void {
    const onward = onwardIn(head, members);
    const components = componentsFrom(head, onward);
    const entered = new Set([head]);
    for (const component of components) {
      const own = new Set(component);
      for (const next of component.flatMap(onward)) if (!own.has(next)) entered.add(next);
    }
    const entrances = components.map((blocks) => blocks.filter((block) => entered.has(block)));
    const tangles = entrances.filter(({ length }) => length > 1);
    for (const tangle of tangles) dispatchTo(tangle, members);
    if (tangles.length > 0) return writeRegion(head, members);

    for (const [entrance] of entrances.slice(1).reverse()) open(OP.block, entrance);
    components.forEach((component, index) => {
      if (index > 0) close();
      if (isCycle(component, onward)) writeLoop(entrances[index][0], new Set(component));
      else writeBlock(component[0]);
    });
  }

  writeRegion(flow.start, new Set(componentsFrom(flow.start, ({ next }) => next).flat()));
  return code;
}
