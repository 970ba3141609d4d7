// A hole that reads its outcome from a table in memory; see table-map.ts.
import type { Exit, Operand, StepRoutine } from '../../steps.ts';
import { isSameCell } from '../../symbolic-stacks.ts';
import { ROW, type TableMap } from '../table-map.ts';
import { ask, type Decision, goOn, indexWithin } from './decisions.ts';
import { get, load, OP, plus, store } from './encoding.ts';
import { Block, type Flow } from './flow.ts';
import { CELLS } from './program.ts';

type Deciding = Extract<Exit, { kind: 'decide' }>;

/** The decision that is always made just before this one, if it observes the very same values. */
function twinBefore(exit: Deciding, { blocks }: StepRoutine): number | undefined {
  const at = blocks.findIndex((block) => block?.exit === exit);
  const [earlier, ...others] = blocks.flatMap((block) =>
    block?.exit.next.includes(at) ? block.exit : [],
  );
  if (at === 0 || others.length > 0 || earlier.kind !== 'decide') return undefined;
  const written = [earlier, ...blocks[at]!.steps].flatMap((each): Operand[] =>
    'target' in each && each.target ? [each.target] : [],
  );
  const isKept = (operand: Operand, position: number): boolean =>
    isSameCell(operand, earlier.operands[position]) &&
    !written.some((target) => isSameCell(target, operand));
  const isTwin = exit.operands.length === earlier.operands.length && exit.operands.every(isKept);
  return isTwin ? earlier.decision : undefined;
}

export class RowReader {
  /** The register for the first cell of the row that was found last. */
  private readonly row: number;

  constructor(
    private readonly map: TableMap,
    private readonly flow: Flow,
  ) {
    this.row = flow.allocate();
  }

  has(decision: number): boolean {
    return decision < this.map.places.length;
  }

  read(site: Decision, exit: Deciding, routine: StepRoutine): void {
    const { places } = this.map;
    const { table, column } = places[site.decision];
    const twin = twinBefore(exit, routine);
    if (twin === undefined || places[twin]?.table !== table) this.find(site, table);
    const outcome = load({ first: ROW.outcomes + column, index: get(this.row) });
    goOn(this.flow, site, this.flow.keep(outcome));
  }

  /** Where the directory has no row, the host gives it, and logs it too. */
  private find(site: Decision, table: number): void {
    const { flow, map, row } = this;
    const found = new Block();
    const asking = flow.fill(new Block(), () => {
      flow.assign(row, ask(flow, site));
      flow.jump(found);
    });
    const first = map.directories[table];
    if (first === undefined) {
      flow.jump(asking);
    } else {
      const index = indexWithin(flow, site.operands, map.shapes[table].ranges, asking);
      flow.assign(row, load({ first, index }));
      flow.leaveIf([get(row), OP.eqz], asking);
      const lastRun = { first: ROW.lastRun, index: get(row) };
      const [run, logged] = [load({ first: CELLS.run }), load({ first: CELLS.logged })];
      const number = load({ first: ROW.number, index: get(row) });
      flow.emit(load(lastRun), run, OP.ne, OP.if, store(lastRun, run));
      flow.emit(store({ first: map.log, index: logged }, number));
      flow.emit(store({ first: CELLS.logged }, plus(logged, 1)), OP.end);
      flow.jump(found);
    }
    flow.current = found;
  }
}
