// An expression as statements that have its effects in HNCP's order, and a rest that can be evaluated
// in any order. An operand goes into a temporary only if something after it conflicts with it.
import {
  assignment,
  asTruthValue,
  binary,
  branch,
  evaluation,
  literal,
  local,
  negated,
  type Store,
} from '../../core/build.ts';
import type { Expression, Place, Statement, Variable } from '../../core/core.ts';
import { conflict, type Footprint, Footprints, NOTHING, together } from '../../core/footprints.ts';
import { certainParts, isArrayItem, isPure, isScalar, nodesIn } from '../../core/queries.ts';
import { rewriteExpression, withOperands } from '../../core/rewrite.ts';
import { mayHold, variablesOf } from '../../core/variables.ts';
import { contains, hasEffect, operandsOf, reads } from '../../core/walk.ts';

const FAULT: Footprint = { ...NOTHING, faults: true };

export class ExpressionSequencer {
  private readonly footprints = new Footprints();

  constructor(
    private readonly nameFor: (stem: string) => string,
    private readonly checked: boolean,
  ) {}

  /** Adds the expression's effects to `out`, and gives its value. */
  value(node: Expression, out: Statement[]): Expression {
    if (isPure(node)) return node;
    switch (node.kind) {
      case 'place':
        return this.address(node, NOTHING, out);
      case 'sequence':
        this.effect(node.left, out);
        return this.value(node.right, out);
      case 'assign':
      case 'increment':
        return this.store(node, out, true);
      case 'putchar': {
        const byte = this.keep(binary(this.value(node.operand, out), '&', 0xff), 'byte', out);
        out.push(evaluation({ ...node, operand: byte }));
        return byte;
      }
      case 'logical': {
        const left = this.value(node.left, out);
        const later: Statement[] = [];
        const right = this.value(node.right, later);
        if (later.length === 0) return { ...node, left, right };
        const holds = this.keep(asTruthValue(left), 'holds', out);
        const goesOn = node.operator === '&&' ? holds : negated(holds);
        out.push(branch(goesOn, [...later, assignment(holds, asTruthValue(right))]));
        return holds;
      }
      case 'conditional': {
        const test = this.value(node.test, out);
        const [ifTrue, ifFalse]: Statement[][] = [[], []];
        const values = [this.value(node.ifTrue, ifTrue), this.value(node.ifFalse, ifFalse)];
        if (ifTrue.length + ifFalse.length === 0) return withOperands(node, [test, ...values]);
        const chosen = this.keep(literal(0, node.span), 'chosen', out);
        ifTrue.push(assignment(chosen, values[0]));
        ifFalse.push(assignment(chosen, values[1]));
        out.push(branch(test, ifTrue, ifFalse));
        return chosen;
      }
      default:
        return withOperands(node, this.inOrder(operandsOf(node), NOTHING, out));
    }
  }

  /** Adds the expression's effects to `out`. */
  effect(whole: Expression, out: Statement[]): void {
    const [node, increments] = this.withoutIncrements(whole);
    this.effectInOrder(node, out);
    for (const increment of increments) out.push(increment);
  }

  /**
   * `a[n++] = x` is `a[n] = x; n++;` if nothing else in it knows of `n`, and so needs no temporary.
   * Gives the expression without such increments, and them.
   */
  withoutIncrements(whole: Expression): [Expression, Statement[]] {
    const isPostfix = (node: Expression): node is Store =>
      node !== whole && node.kind === 'increment' && !node.prefix && isScalar(node.place);
    const increments = whole.kind === 'sequence' ? [] : certainParts(whole).filter(isPostfix);
    if (increments.length === 0) return [whole, []];
    const mentions = new Map<Variable, number>();
    for (const { variable } of nodesIn([whole]).filter(isScalar)) {
      mentions.set(variable, (mentions.get(variable) ?? 0) + 1);
    }
    const called = this.footprints.ofCallsIn(whole);
    const waiting = increments.filter(
      ({ place: { variable } }) => mentions.get(variable) === 1 && !mayHold(called.reads, variable),
    );
    if (waiting.length === 0) return [whole, []];
    const variables = new Set(waiting.map(({ place }) => place.variable));
    const rest = rewriteExpression(whole, (node) =>
      node.kind === 'increment' && variables.has(node.place.variable) ? node.place : node,
    );
    return [rest, waiting.map(evaluation)];
  }

  private effectInOrder(node: Expression, out: Statement[]): void {
    const effectsOf = (inner: Expression): Statement[] => {
      const statements: Statement[] = [];
      this.effect(inner, statements);
      return statements;
    };
    if (node.kind === 'sequence') {
      this.effect(node.left, out);
      this.effect(node.right, out);
    } else if (node.kind === 'assign' || node.kind === 'increment') {
      if (operandsOf(node).every(isPure)) out.push(evaluation(node));
      else this.store(node, out, false);
    } else if (node.kind === 'swap') {
      out.push(evaluation(this.swap(node, out)));
    } else if (node.kind === 'print') {
      out.push(evaluation({ ...node, operands: this.items(node.operands, out) }));
    } else if (node.kind === 'assert' && !this.checked) {
      this.effect(node.operand, out);
    } else if (node.kind === 'assert' || node.kind === 'putchar') {
      out.push(evaluation({ ...node, operand: this.value(node.operand, out) }));
    } else if (node.kind === 'logical' && hasEffect(node.right)) {
      const left = this.value(node.left, out);
      out.push(branch(node.operator === '&&' ? left : negated(left), effectsOf(node.right)));
    } else if (node.kind === 'conditional' && hasEffect(node)) {
      const test = this.value(node.test, out);
      out.push(branch(test, effectsOf(node.ifTrue), effectsOf(node.ifFalse)));
    } else {
      const rest = this.value(node, out);
      const matters = this.checked ? this.footprints.of(rest).faults : hasEffect(rest);
      if (matters) out.push(evaluation(rest));
    }
  }

  private keep(value: Expression, stem: string, out: Statement[]): Place {
    const { place, declaration } = local(this.nameFor(stem), value);
    out.push(declaration);
    return place;
  }

  /** For each of `nodes`, all that comes after it. */
  private aftermaths(nodes: readonly Expression[], later: Footprint): Footprint[] {
    const after = [later];
    for (const node of nodes.slice(1).reverse()) {
      after.push(together(after.at(-1)!, this.footprints.of(node)));
    }
    return after.reverse();
  }

  /** The operand's value, safe from what happens `later`. */
  private operand(node: Expression, later: Footprint, out: Statement[]): Expression {
    const value = this.value(node, out);
    return conflict(this.footprints.of(value), later) ? this.keep(value, 'operand', out) : value;
  }

  private inOrder(nodes: readonly Expression[], later: Footprint, out: Statement[]): Expression[] {
    const after = this.aftermaths(nodes, later);
    return nodes.map((node, at) => this.operand(node, after[at], out));
  }

  /** Finds a place. Its indexes are all evaluated before any is checked, and checked before `later`. */
  private address(place: Place, later: Footprint, out: Statement[]): Place {
    const after = place.indexes.length > 1 ? together(later, FAULT) : later;
    const found = { ...place, indexes: this.inOrder(place.indexes, after, out) };
    if (!this.checked || !later.prints || place.indexes.length === 0) return found;
    const settled = this.settled(found, [], out);
    out.push(evaluation(settled));
    return settled;
  }

  /** The place in a form that can be found again, even after `changed` have been assigned to. */
  private settled(place: Place, changed: readonly Place[], out: Statement[]): Place {
    const variables = new Set(changed.map(({ variable }) => variable));
    const indexes = place.indexes.map((index) =>
      contains(index, ({ kind }) => kind === 'call') || reads(index, variables)
        ? this.keep(index, 'index', out)
        : index,
    );
    return { ...place, indexes };
  }

  /** Gives the value of the assignment or increment, if that `isUsed`. */
  private store(node: Store, out: Statement[], isUsed: boolean): Expression {
    const later = node.kind === 'assign' ? this.footprints.of(node.value) : NOTHING;
    const readsPlace = node.kind === 'increment' || node.operator !== undefined;
    let place = this.address(node.place, later, out);
    if (readsPlace || isUsed) place = this.settled(place, isUsed ? [place] : [], out);
    if (node.kind === 'increment') {
      const result = isUsed && !node.prefix ? this.keep(place, 'old', out) : place;
      out.push(evaluation({ ...node, place }));
      return result;
    }
    const reading = readsPlace ? { ...NOTHING, reads: variablesOf([place.variable]) } : NOTHING;
    out.push(evaluation({ ...node, place, value: this.operand(node.value, reading, out) }));
    return place;
  }

  private swap(node: Expression & { kind: 'swap' }, out: Statement[]): Expression {
    const both = [node.left, node.right];
    const found = (place: Place, later: Footprint): Place =>
      this.settled(this.address(place, later, out), both, out);
    const left = found(node.left, this.footprints.of(node.right));
    return { ...node, left, right: found(node.right, NOTHING) };
  }

  /** The arrays among them are read, and their rows checked, only after all are evaluated. */
  private items(items: readonly Expression[], out: Statement[]): Expression[] {
    const arrays = items.filter((item): item is Place => isArrayItem(item));
    const after = this.aftermaths(items, {
      ...NOTHING,
      reads: variablesOf(arrays.map(({ variable }) => variable)),
      faults: arrays.some(({ indexes }) => indexes.length > 0),
    });
    return items.map((item, at) =>
      isArrayItem(item)
        ? withOperands(item, this.inOrder(operandsOf(item), after[at], out))
        : this.operand(item, after[at], out),
    );
  }
}
