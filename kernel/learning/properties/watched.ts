// What a property sees of the sketch at one point: the results of its calls, and what those leave in the
// variables. Two models that give it the same to see, such as sorts by `>` and by `>=`, are no rivals.
import { evaluation, isZero, placeOf, temporary, typeOf } from '../../core/build.ts';
import type * as Checked from '../../core/checked.ts';
import type { Core, Expression, Node, Routine, Statement, Variable } from '../../core/core.ts';
import { sizeOf } from '../../core/interpret.ts';
import type { Property } from '../../core/properties.ts';
import { rewriteExpressions, rewriteStatements } from '../../core/rewrite.ts';
import { contains, isEffect, nodesIn } from '../../core/walk.ts';
import { textOf } from '../../diagnostics/source.ts';
import type { Globals } from '../../dvm/binding.ts';
import type { Policy } from '../../dvm/exact/engine.ts';
import { sourceName } from '../../dvm/ir/ir.ts';
import type { Filling } from '../../dvm/model/model.ts';
import { filledDecider } from '../../solver/decisions.ts';
import { type Point, Subject } from '../../solver/properties/subject.ts';
import { Symbols } from '../../solver/properties/symbols.ts';

/** A hash of all that the property sees, or that an assumption fails after a hole was asked. */
export type Sight = number | 'excluded';

/** A larger array is not shown whole after each call, but only as it is read and as the run leaves it. */
const MOST_CELLS_SHOWN = 256;

/** For a run on symbols. It suffices for a loop over 32 bits. */
const UNROLL = 34;

/** The variables, other than pointers, whose address is taken within the nodes. */
function pointedAtIn(nodes: readonly Node[]): Variable[] {
  return nodesIn(nodes).flatMap((part) =>
    part.kind === 'pointer' && part.variable && !part.variable.pointer ? part.variable : [],
  );
}

/** The operands that a call cannot stand in for, since they may be more than a value. */
function placesOf(node: Node): readonly Node[] {
  if (node.kind === 'assign') return [node.place];
  if (node.kind === 'swap') return [node.left, node.right];
  return node.kind === 'print' ? node.operands.filter(({ kind }) => kind === 'place') : [];
}

/** The property's body, but wherever it passes it first makes each call that needs only its parameters. */
function withAllCalls({ routine, parameters }: Property): Statement[] {
  const isForeign = (node: Checked.Node): boolean =>
    node.kind === 'pointer' || (node.kind === 'place' && !parameters.includes(node.variable));
  const calls = nodesIn(routine.body).flatMap((node) =>
    node.kind === 'call' && node.operands.length > 0 && !contains(node, isForeign)
      ? evaluation(node)
      : [],
  );
  return rewriteStatements(routine.body, (node) =>
    node.kind === 'return' && !isZero(node.value!) ? [...calls, node] : [node],
  );
}

/**
 * The property prints all that it sees. The last result of each call, and the last value that it read from a
 * local that a call may change, are kept in a global named after that expression.
 */
function withPrinting({ core, property, input }: Subject, written: readonly Statement[]): Core {
  const { routine, span } = property;
  const print = (variables: readonly Variable[]): Statement => ({
    kind: 'print',
    operands: variables.map((each) => placeOf(each)),
    span,
  });
  const changing = core.globals.filter(
    ({ readOnly, storage }) => !readOnly && storage === 'global',
  );
  const printsAfter = rewriteStatements(written, (node) => {
    const calls =
      (isEffect(node) || node.kind === 'declare') && contains(node, ({ kind }) => kind === 'call');
    if (!calls) return [node];
    const shown = [...changing, ...pointedAtIn([node])];
    return [node, print(shown.filter((each) => sizeOf(input, each) <= MOST_CELLS_SHOWN))];
  });
  // That misses a call in a test, and one that is given a pointer variable. So reads are watched too.
  const exposed = new Set([
    ...changing.filter((each) => !property.parameters.includes(each)),
    ...pointedAtIn(routine.body),
  ]);
  const places = new Set(
    nodesIn(printsAfter)
      .flatMap(placesOf)
      .map((each) => each.span),
  );
  const isSeen = (node: Expression): boolean =>
    node.kind === 'place'
      ? !places.has(node.span) && (!!node.variable.pointer || exposed.has(node.variable))
      : node.kind === 'call' && !!node.callee.result;
  const [results, keepers]: [Variable[], Routine[]] = [[], []];
  const body = rewriteExpressions(printsAfter, (node): Expression => {
    if (!isSeen(node)) return node;
    const value = temporary('value', span, typeOf(node));
    const keeping: Statement[] = [print([value]), { kind: 'return', value: placeOf(value), span }];
    if (node.kind !== 'place' || node.variable.storage === 'local') {
      const name = `${textOf(node.span)}.${results.length}`;
      const result: Variable = { ...value, name, storage: 'global', isTemporary: false };
      results.push(result);
      keeping.unshift({ kind: 'assign', place: placeOf(result), value: placeOf(value), span });
    }
    keepers.push({ name: 'keep', span, parameters: [value], result: value.type, body: keeping });
    return { kind: 'call', callee: keepers.at(-1)!, operands: [node], span: node.span };
  });
  const watched = { ...routine, body };
  const start = rewriteExpressions(core.start.body, (node) =>
    node.kind === 'call' && node.callee === routine ? { ...node, callee: watched } : node,
  );
  return {
    ...core,
    globals: [...core.globals, ...results],
    routines: [...core.routines.map((each) => (each === routine ? watched : each)), ...keepers],
    start: { ...core.start, body: start },
  };
}

export class Watched {
  private readonly copy: Subject;
  private digest = 0;

  /** Its work is charged to `subject`. With `makesAllCalls`, it also sees what the property's tests skip. */
  constructor(
    readonly subject: Subject,
    makesAllCalls = false,
  ) {
    const { property, options } = subject;
    const body = makesAllCalls ? withAllCalls(property) : property.routine.body;
    const write = (bytes: Uint8Array): void => this.absorb(bytes);
    this.copy = new Subject(property, withPrinting(subject, body), { ...options, write });
  }

  /** There is none where it fails or does not end, or is excluded whatever the holes give. */
  sight(point: Point, policy: Policy): Sight | undefined {
    const { copy } = this;
    [this.digest, copy.work] = [0, 0];
    const ending = copy.run(point, policy);
    this.absorb(copy.engine.cells.subarray(0, copy.instance.layout.globalCells));
    this.subject.spend(copy.work);
    if (ending === 'excluded' && copy.engine.decisions > 0) return ending;
    return ending === 'passes' ? this.digest : undefined;
  }

  /**
   * Solves for a point at which two models leave different `outputs`, or only one passes the assumptions. It
   * gives false if there is none, and nothing if the solver cannot tell. Neither model may have a network.
   */
  telling(models: readonly (readonly Filling[])[], work: number): Point | false | undefined {
    const { subject, copy } = this;
    const symbols = new Symbols(subject);
    const { formulas } = symbols;
    const cells = subject.ranges.map((range) => formulas.unknown(range));
    const [first, second] = models.map((fillings) => {
      const deciders = copy.executable.decisions.map((site, at) =>
        filledDecider(formulas, site, fillings[at]),
      );
      return symbols.run(copy, cells, { deciders, unroll: UNROLL });
    });
    const changes = [...first.globals].flatMap(([variable, own]) => {
      const others = second.globals.get(variable) ?? own;
      return own.map((cell, at) => formulas.binary('!=', cell, others[at]));
    });
    const differs = formulas.any([
      ...[first.isCutShort, second.isCutShort, second.faults],
      formulas.binary('!=', first.result!, second.result!),
      formulas.and(first.result!, formulas.any(changes)),
    ]);
    const answer = symbols.solve([differs, formulas.not(first.faults)], work);
    if (answer.status === 'sat') return subject.pointOf((cell) => answer.valueOf(cells[cell]));
    return answer.status === 'unsat' ? false : undefined;
  }

  /** The variables at the end of the run, and the last result of each call. */
  outputs(point: Point, policy: Policy): Globals {
    const { binder, instance, engine } = this.copy;
    this.sight(point, policy);
    const all = Object.entries(binder.readGlobals(instance.layout, engine.cells));
    return Object.fromEntries(all.map(([name, value]) => [sourceName({ name }), value]));
  }

  private absorb(values: Uint8Array | Int32Array): void {
    for (const value of values) {
      this.digest = Math.imul(this.digest ^ (this.digest >>> 15) ^ value, 0x9e3779b1) + 1;
    }
    this.copy.work += 500 + 40 * values.length;
  }
}
