// The cells that pointers may reach. They are in one field of the globals, a list of rows, and a pointer
// without its offset is the number of a row. Globals have the first rows, and each call in progress adds
// some for its locals. A row holds a scalar as its only cell, and two dimensions one after another.
import type { Core, Variable } from '../../core/core.ts';
import { everyNode, usesPointers } from '../../core/queries.ts';
import { atom, type Printed } from '../../core/text/printed.ts';
import type { Names } from '../text/names.ts';
import { applied, listOf, numeral } from './terms.ts';

export class Memory {
  /** Without pointers an export has none of this. */
  readonly isUsed: boolean;
  /** The globals that it holds, each with its row. */
  readonly rows: ReadonlyMap<Variable, number>;
  private readonly targets: ReadonlySet<Variable | undefined>;

  constructor(
    core: Core,
    private readonly names: Names,
  ) {
    const nodes = everyNode(core);
    this.targets = new Set(nodes.flatMap((node) => (node.kind === 'pointer' ? node.variable : [])));
    this.isUsed = usesPointers(core);
    const globals = core.globals.filter((each) => this.targets.has(each));
    this.rows = new Map(globals.map((each, at) => [each, at]));
  }

  get field(): string {
    return this.names.add('memory');
  }

  /** Whether it is a local whose cells are in a row that its routine adds. */
  holdsLocal(variable: Variable): boolean {
    return variable.storage === 'local' && !variable.pointer && this.targets.has(variable);
  }

  /** The number of the row that a variable has or points to. `NULL` has one that no row has. */
  rowOf(variable: Variable | undefined): Printed {
    if (!variable || this.rows.has(variable)) {
      return numeral(variable ? this.rows.get(variable)! : -1);
    }
    return atom(`${this.names.of(variable)}${variable.pointer ? '' : "'row"}`);
  }

  /** What a row's `cells` are to a variable. `sizes` are asked for only if it has two dimensions. */
  shaped(rank: number, cells: Printed, sizes: () => Printed[]): Printed {
    if (rank === 0) return applied('List.hd', '0', cells);
    return rank === 1 ? cells : applied(this.names.add('in_rows'), ...sizes(), cells);
  }

  /** The inverse of `shaped`. */
  flat(rank: number, value: Printed): Printed {
    return [listOf([value.text]), value, applied('List.concat', value)][rank];
  }
}
