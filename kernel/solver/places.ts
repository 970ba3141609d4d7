// Where the variables of one call lie in a run on symbols.
import type { Place, Variable } from '../core/core.ts';
import { sizeOf } from '../core/interpret.ts';
import { remembered } from '../core/remembered.ts';
import type { Formula } from './formulas.ts';
import type { Address, Machine } from './machine.ts';
import type { Region } from './paths.ts';

export class Places {
  private readonly targets = new Map<Variable, Formula>();

  /** Without `globals`, it is the home of those. */
  constructor(
    private readonly machine: Machine,
    private readonly globals?: Places,
  ) {}

  /** A pointer has two cells, for its target and its offset. */
  private targetOf(variable: Variable): Formula {
    const { machine, globals } = this;
    if (globals && variable.storage !== 'local') return globals.targetOf(variable);
    return remembered(this.targets, variable, () =>
      machine.allocate(
        variable.pointer ? 2 : sizeOf(machine.options.sizes, variable),
        variable.type,
      ),
    );
  }

  regionOf(variable: Variable): Region {
    return this.machine.regionOf(this.targetOf(variable));
  }

  /** Of a variable's first cell, or of the one that a pointer points to. `NULL` has no variable. */
  addressOf(variable: Variable | undefined): Address {
    const { formulas, state } = this.machine;
    if (!variable?.pointer) {
      return {
        target: variable ? this.targetOf(variable) : formulas.FALSE,
        offset: formulas.FALSE,
      };
    }
    const region = this.regionOf(variable);
    return { target: state.read(region, 0), offset: state.read(region, 1) };
  }

  point(variable: Variable, { target, offset }: Address): void {
    this.machine.state.write(this.regionOf(variable), 0, target);
    this.machine.state.write(this.regionOf(variable), 1, offset);
  }

  /** The cells between one index of this dimension and the next. */
  strideOf(variable: Variable | undefined, dimension: number): Formula {
    const { formulas, options } = this.machine;
    return formulas.number(variable ? sizeOf(options.sizes, variable, dimension + 1) : 1);
  }

  /** The first of the cells that some indexes pick out of a variable. */
  pick({ variable, span }: Pick<Place, 'variable' | 'span'>, indexes: readonly Formula[]): Address {
    const { machine } = this;
    const { formulas, options } = machine;
    const { target, offset: start } = this.addressOf(variable);
    const offset = indexes.reduce((before, given, dimension) => {
      const stride = this.strideOf(variable, dimension);
      const isOpen = variable.pointer && dimension === 0;
      const index = isOpen
        ? formulas.binary('+', formulas.binary('/', before, stride), given)
        : given;
      const length = isOpen
        ? formulas.binary('/', machine.lengthOf(target), stride)
        : formulas.number(options.sizes.length(variable, dimension));
      machine.require(formulas.binary('u<', index, length), span);
      const within = formulas.binary('*', index, stride);
      return isOpen ? within : formulas.binary('+', before, within);
    }, start);
    return { target, offset };
  }

  /** When the call has ended. */
  release(): void {
    const { machine } = this;
    for (const target of this.targets.values()) machine.state.clear(machine.regionOf(target));
  }
}
