// A checked expression as statements that have its effects in HNCP's order, and a rest that can be
// evaluated in any order. An operand goes into a temporary only if something after it conflicts with it.
import {
  assignment,
  asTruthValue,
  binary,
  branch,
  evaluation,
  literal,
  local,
  negated,
  pointerTo,
  pointing,
  temporary,
} from '../../core/build.ts';
import type * as Checked from '../../core/checked.ts';
import type {
  Assignment,
  Expression,
  Operand,
  Place,
  Pointer,
  Statement,
  Swap,
  Variable,
} from '../../core/core.ts';
import { flatMapped } from '../../core/flat-mapped.ts';
import {
  conflict,
  type Footprint,
  Footprints,
  mayFault,
  NOTHING,
  together,
} from '../../core/footprints.ts';
import { isArrayItem, isRealPlace, isScalar } from '../../core/queries.ts';
import { withOperands } from '../../core/rewrite.ts';
import { mayHold, variablesOf } from '../../core/variables.ts';
import {
  certainParts,
  contains,
  hasEffect,
  holdersOf,
  isPure,
  nodesIn,
  operandsOf,
  reads,
  variableOf,
} from '../../core/walk.ts';

type Store = Assignment<Checked.Inner> | Checked.Increment;

const FAULT: Footprint = { ...NOTHING, faults: true };

function keep(value: Expression, stem: string, out: Statement[]): Place {
  const { place, declaration } = local(stem, value);
  out.push(declaration);
  return place;
}

function keepPointer(target: Pointer, out: Statement[]): Pointer {
  const { to, span } = target;
  const variable = { ...temporary('pointer', span), ...pointing(to, span) };
  out.push({ kind: 'declare', variable, cells: [], target, span });
  return pointerTo(variable, span);
}

function advancing({ variable, by, span }: Checked.Advance): Statement {
  return { kind: 'point', variable, value: pointerTo(variable, span, literal(by, span)), span };
}

/** As a statement, `x++` is `x += 1`. */
function stepping({ by, span }: Checked.Increment, place: Place): Assignment {
  return { kind: 'assign', operator: by > 0 ? '+' : '-', place, value: literal(1, span), span };
}

/** The node if it is `n++`, or the `p++` that it is made of. */
function postfixIn(node: Checked.Node): (Checked.Increment | Checked.Advance)[] {
  if (node.kind === 'increment') return !node.prefix && isScalar(node.place) ? [node] : [];
  const first = node.kind === 'place' ? node.indexes[0] : node.kind === 'pointer' && node.offset;
  return first && first.kind === 'advance' && !first.prefix && first.variable === variableOf(node)
    ? [first]
    : [];
}

export class ExpressionLowering {
  constructor(private readonly footprints: Footprints) {}

  /** Adds the expression's effects to `out`, and gives its value. */
  value(node: Checked.Expression, out: Statement[]): Expression {
    if (isPure(node)) return node as Expression;
    switch (node.kind) {
      case 'place':
        return this.address(node, NOTHING, out);
      case 'sequence':
        this.effect(node.left, out);
        return this.value(node.right, out);
      case 'assign':
      case 'increment':
        return this.store(node, out, true);
      case 'advance':
        out.push(advancing(node));
        return literal(node.prefix ? 0 : -node.by, node.span);
      case 'putchar': {
        const byte = keep(binary(this.value(node.operand, out), '&', 0xff), 'byte', out);
        out.push({ ...node, operand: byte });
        return byte;
      }
      case 'logical': {
        const left = this.value(node.left, out);
        const later: Statement[] = [];
        const right = this.value(node.right, later);
        if (later.length === 0) return { ...node, left, right };
        const holds = keep(asTruthValue(left), 'holds', out);
        const goesOn = node.operator === '&&' ? holds : negated(holds);
        out.push(branch(goesOn, [...later, assignment(holds, asTruthValue(right))]));
        return holds;
      }
      case 'conditional': {
        const test = this.value(node.test, out);
        const [first, second]: Statement[][] = [[], []];
        const [ifTrue, ifFalse] = [
          this.value(node.ifTrue, first),
          this.value(node.ifFalse, second),
        ];
        if (first.length + second.length === 0) return { ...node, test, ifTrue, ifFalse };
        const chosen = keep(literal(0, node.span, node.type), 'chosen', out);
        first.push(assignment(chosen, ifTrue));
        second.push(assignment(chosen, ifFalse));
        out.push(branch(test, first, second));
        return chosen;
      }
      default:
        return withOperands(node, this.inOrder(operandsOf(node), NOTHING, out)) as Expression;
    }
  }

  pointer(node: Checked.Pointer, out: Statement[]): Pointer {
    return withOperands(node, this.inOrder(operandsOf(node), NOTHING, out)) as Pointer;
  }

  /** Adds the expression's effects to `out`. */
  effect(whole: Checked.Expression, out: Statement[]): void {
    if (whole.kind === 'assign' && isPure(whole.place) && isPure(whole.value)) {
      return void out.push(whole as Assignment);
    }
    if (whole.kind === 'increment' && isPure(whole.place)) {
      return void out.push(stepping(whole, whole.place as Place));
    }
    const [node, increments] = this.withoutIncrements(whole);
    this.effectInOrder(node, out);
    for (const increment of increments) out.push(increment);
  }

  effectsOf(node: Checked.Expression): Statement[] {
    const out: Statement[] = [];
    this.effect(node, out);
    return out;
  }

  /**
   * `a[n++] = x` is `a[n] = x; n++;` if nothing else in it knows of `n`, and so needs no temporary.
   * Gives the expression without such increments, and them.
   */
  withoutIncrements<Whole extends Checked.Operand>(whole: Whole): [Whole, Statement[]] {
    const mayHaveSome =
      whole.kind !== 'sequence' &&
      whole.kind !== 'evaluate' &&
      contains(whole, ({ kind }) => kind === 'increment' || kind === 'advance');
    if (!mayHaveSome) return [whole, []];
    const candidates = flatMapped(certainParts(whole), (node) =>
      node === whole && node.kind === 'increment' ? [] : postfixIn(node),
    );
    if (candidates.length === 0) return [whole, []];
    const mentions = new Map<Variable | undefined, number>();
    for (const variable of nodesIn([whole]).map(variableOf)) {
      mentions.set(variable, (mentions.get(variable) ?? 0) + 1);
    }
    const called = this.footprints.ofCallsIn(whole);
    const waiting = candidates.filter((node) =>
      node.kind === 'advance'
        ? mentions.get(node.variable) === 2
        : mentions.get(node.place.variable) === 1 && !mayHold(called.reads, node.place.variable),
    );
    const moved = new Set<Checked.Operand>(waiting);
    const without = (node: Checked.Operand): Checked.Operand => {
      if (!moved.has(node)) return withOperands(node, operandsOf(node).map(without));
      return node.kind === 'increment' ? node.place : literal(0, node.span);
    };
    const statements = waiting.map((node) =>
      node.kind === 'advance' ? advancing(node) : stepping(node, node.place as Place),
    );
    return [without(whole) as Whole, statements];
  }

  private effectInOrder(node: Checked.Expression, out: Statement[]): void {
    if (node.kind === 'sequence') {
      this.effect(node.left, out);
      this.effect(node.right, out);
    } else if (node.kind === 'assign' || node.kind === 'increment') {
      this.store(node, out, false);
    } else if (node.kind === 'evaluate') {
      this.effect(node.operand, out);
    } else if (node.kind === 'point') {
      out.push({ ...node, value: this.pointer(node.value, out) });
    } else if (node.kind === 'swap') {
      out.push(this.swap(node, out));
    } else if (node.kind === 'print') {
      out.push({ ...node, operands: this.items(node.operands, out) });
    } else if (node.kind === 'assert' || node.kind === 'putchar') {
      out.push({ ...node, operand: this.value(node.operand, out) });
    } else if (node.kind === 'logical' && hasEffect(node.right)) {
      const left = this.value(node.left, out);
      out.push(branch(node.operator === '&&' ? left : negated(left), this.effectsOf(node.right)));
    } else if (node.kind === 'conditional' && !isPure(node)) {
      const test = this.value(node.test, out);
      out.push(branch(test, this.effectsOf(node.ifTrue), this.effectsOf(node.ifFalse)));
    } else {
      const rest = this.value(node, out);
      if (contains(rest, mayFault)) out.push(evaluation(rest));
    }
  }

  /** For each of `nodes`, all that comes after it. */
  private aftermaths(nodes: readonly Checked.Operand[], later: Footprint): Footprint[] {
    const after = [later];
    for (const node of nodes.slice(1).reverse()) {
      after.push(together(after.at(-1)!, this.footprints.of(node)));
    }
    return after.reverse();
  }

  /** The operand's value, safe from what happens `later`. */
  private operand(node: Checked.Expression, later: Footprint, out: Statement[]): Expression {
    // Floats never change, so only the way to them needs keeping.
    if (isRealPlace(node)) return this.address(node, later, out);
    const value = this.value(node, out);
    return this.isSafe(value, later) ? value : keep(value, 'operand', out);
  }

  private isSafe(node: Operand, later: Footprint): boolean {
    return later === NOTHING || !conflict(this.footprints.of(node), later);
  }

  private inOrder(
    nodes: readonly Checked.Expression[],
    later: Footprint,
    out: Statement[],
  ): Expression[];
  private inOrder(nodes: readonly Checked.Operand[], later: Footprint, out: Statement[]): Operand[];
  private inOrder(
    nodes: readonly Checked.Operand[],
    later: Footprint,
    out: Statement[],
  ): Operand[] {
    const after = this.aftermaths(nodes, later);
    return nodes.map((node, at) => {
      if (node.kind !== 'pointer') return this.operand(node, after[at], out);
      const pointer = this.pointer(node, out);
      return this.isSafe(pointer, after[at]) ? pointer : keepPointer(pointer, out);
    });
  }

  /** Finds a place. Its indexes are all evaluated before any is checked, and checked before `later`. */
  private address(place: Checked.Place, later: Footprint, out: Statement[]): Place {
    if (isScalar(place)) return place;
    const after = place.indexes.length > 1 ? together(later, FAULT) : later;
    const found = { ...place, indexes: this.inOrder(place.indexes, after, out) };
    if (place.variable.pointer && mayHold(later.writes, place.variable)) {
      found.variable = keepPointer(pointerTo(place.variable, place.span), out).variable!;
    }
    if (!later.prints || place.indexes.length === 0) return found;
    const settled = this.settled(found, [], out);
    out.push(evaluation(settled));
    return settled;
  }

  /** The place in a form that can be found again, even after `changed` have been assigned to. */
  private settled(place: Place, changed: readonly Checked.Place[], out: Statement[]): Place {
    if (place.indexes.length === 0) return place;
    const variables = new Set(changed.map(({ variable }) => variable));
    const indexes = place.indexes.map((index) =>
      hasEffect(index) || reads(index, variables) ? keep(index, 'index', out) : index,
    );
    return { ...place, indexes };
  }

  /** Gives the value of the assignment or increment, if that `isUsed`. */
  private store(node: Store, out: Statement[], isUsed: boolean): Expression {
    const isPlain = node.kind === 'increment' || isPure(node.value);
    const isFoundAtOnce =
      node.kind === 'increment' || isScalar(node.place) || (isPlain && isPure(node.place));
    const later = isFoundAtOnce ? NOTHING : this.footprints.of(node.value);
    const readsPlace = node.kind === 'increment' || node.operator !== undefined;
    let place = this.address(node.place, later, out);
    if (readsPlace || isUsed) place = this.settled(place, isUsed ? [place] : [], out);
    if (node.kind === 'increment') {
      const result = isUsed && !node.prefix ? keep(place, 'old', out) : place;
      out.push(stepping(node, place));
      return result;
    }
    const reading =
      readsPlace && !isPlain ? { ...NOTHING, reads: variablesOf(holdersOf(place)) } : NOTHING;
    out.push({ ...node, place, value: this.operand(node.value, reading, out) });
    return place;
  }

  private swap(node: Swap<Checked.Inner>, out: Statement[]): Swap {
    const both = [node.left, node.right];
    const found = (place: Checked.Place, later: Footprint): Place =>
      this.settled(this.address(place, later, out), both, out);
    const left = found(node.left, this.footprints.of(node.right));
    return { ...node, left, right: found(node.right, NOTHING) };
  }

  /** The arrays among them are read, and their rows checked, only after all are evaluated. */
  private items(items: readonly Checked.Expression[], out: Statement[]): Expression[] {
    const arrays = items.filter((item): item is Checked.Place => isArrayItem(item));
    const after = this.aftermaths(items, {
      ...NOTHING,
      reads: variablesOf(arrays.flatMap(holdersOf)),
      faults: arrays.some(({ indexes }) => indexes.length > 0),
    });
    return items.map((item, at) =>
      item.kind === 'place' && isArrayItem(item)
        ? { ...item, indexes: this.inOrder(item.indexes, after[at], out) }
        : this.operand(item, after[at], out),
    );
  }
}
