// Where the pointers of a program may point, wherever in the run one looks.
import { pointerTo } from './build.ts';
import type { Core, Pointer, Variable } from './core.ts';
import { everyNode, variablesAssignedIn } from './queries.ts';
import { remembered } from './remembered.ts';

export class PointerFlow {
  /** The values that each pointer variable is given. One that is declared without any is given `NULL`. */
  readonly sources = new Map<Variable, Pointer[]>();
  /** For each variable, the pointer variables that are given a value made from it. */
  private readonly takers = new Map<Variable, Variable[]>();
  private readonly writers: Variable[] = [];

  constructor(core: Core) {
    for (const { parameters } of core.routines) {
      for (const parameter of parameters) if (parameter.pointer) this.sources.set(parameter, []);
    }
    for (const node of everyNode(core)) {
      if (node.kind === 'point') this.add(node.variable, node.value);
      else if (node.kind === 'declare' && node.variable.pointer) {
        this.add(
          node.variable,
          node.target ?? { ...pointerTo(node.variable, node.span), variable: undefined },
        );
      } else if (node.kind === 'call') {
        node.operands.forEach((operand, at) => {
          if (operand.kind === 'pointer') this.add(node.callee.parameters[at], operand);
        });
      }
      const written =
        node.kind === 'assign' ? [node.place] : node.kind === 'swap' ? [node.left, node.right] : [];
      for (const { variable } of written) if (variable.pointer) this.writers.push(variable);
    }
  }

  /** The variables that pointers are made from, and that are no pointers themselves. */
  get arrays(): Variable[] {
    return [...this.takers.keys()].filter(({ pointer }) => !pointer);
  }

  /** `firsts`, and the pointer variables that may get their values from them. */
  downstreamOf(firsts: Iterable<Variable>): Set<Variable> {
    return reached(firsts, (variable) => this.takers.get(variable) ?? []);
  }

  /** `lasts`, and the variables that they may get their values from. */
  upstreamOf(lasts: Iterable<Variable>): Set<Variable> {
    return reached(lasts, (each) =>
      (this.sources.get(each) ?? []).flatMap(({ variable }) => variable ?? []),
    );
  }

  /** The variables whose cells may be changed through a pointer. */
  written(): Set<Variable> {
    return this.upstreamOf(this.writers);
  }

  private add(taker: Variable, value: Pointer): void {
    remembered(this.sources, taker, () => []).push(value);
    if (value.variable) remembered(this.takers, value.variable, () => []).push(taker);
  }
}

/** The variables that a statement changes, by their names or through pointers. */
export function variablesChangedIn(core: Core): Set<Variable> {
  return new Set([...variablesAssignedIn(everyNode(core)), ...new PointerFlow(core).written()]);
}

function reached(
  firsts: Iterable<Variable>,
  next: (variable: Variable) => Variable[],
): Set<Variable> {
  // A set's iterator also visits what is added on the way.
  const found = new Set(firsts);
  for (const variable of found) for (const other of next(variable)) found.add(other);
  return found;
}
