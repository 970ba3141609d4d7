// What a property sees of the sketch at one point: the results of its calls, and what those leave in the
// variables. Two models that give it the same to see, such as sorts by `>` and by `>=`, are no rivals.
import { placeOf, temporary } from '../../core/build.ts';
import type { Core, Expression, Routine, Statement, Variable } from '../../core/core.ts';
import { rewriteExpressions, rewriteStatements } from '../../core/rewrite.ts';
import { contains, isEffect, nodesIn } from '../../core/walk.ts';
import { textOf } from '../../diagnostics/source.ts';
import type { Globals } from '../../dvm/binding.ts';
import type { Policy } from '../../dvm/exact/engine.ts';
import { sourceName } from '../../dvm/ir/ir.ts';
import { type Point, Subject } from '../../solver/properties/subject.ts';

/** The property prints all that it sees, and keeps each call's last result in a global named after the call. */
function withPrinting({ core, property }: Subject): Core {
  const { routine, span } = property;
  const print = (variables: readonly Variable[]): Statement => ({
    kind: 'print',
    operands: variables.map((each) => placeOf(each)),
    span,
  });
  const changing = core.globals.filter(
    ({ readOnly, storage }) => !readOnly && storage === 'global',
  );
  const printsAfter = rewriteStatements(routine.body, (node) => {
    const calls =
      (isEffect(node) || node.kind === 'declare') && contains(node, ({ kind }) => kind === 'call');
    if (!calls) return [node];
    const passed = nodesIn([node]).flatMap((part) =>
      part.kind === 'pointer' && part.variable && !part.variable.pointer ? part.variable : [],
    );
    return [node, print([...changing, ...passed])];
  });
  const [results, keepers]: [Variable[], Routine[]] = [[], []];
  const body = rewriteExpressions(printsAfter, (node): Expression => {
    if (node.kind !== 'call' || !node.callee.result) return node;
    const value = temporary('value', span, node.callee.result);
    const result: Variable = {
      ...value,
      name: `${textOf(node.span)}.${results.length}`,
      storage: 'global',
      isTemporary: false,
    };
    const keeping: Statement[] = [
      { kind: 'assign', place: placeOf(result), value: placeOf(value), span },
      print([value]),
      { kind: 'return', value: placeOf(value), span },
    ];
    results.push(result);
    keepers.push({ name: 'keep', span, parameters: [value], result: value.type, body: keeping });
    return { ...node, callee: keepers.at(-1)!, operands: [node] };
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

  /** Its work is charged to `subject`. */
  constructor(readonly subject: Subject) {
    const write = (bytes: Uint8Array): void => this.absorb(bytes);
    this.copy = new Subject(subject.property, withPrinting(subject), { ...subject.options, write });
  }

  /** A hash of all that the property sees, if it passes there. */
  sight(point: Point, policy: Policy): number | undefined {
    const { copy } = this;
    [this.digest, copy.work] = [0, 0];
    const ending = copy.run(point, policy);
    this.absorb(copy.engine.cells.subarray(0, copy.instance.layout.globalCells));
    this.subject.work += copy.work;
    return ending === 'passes' ? this.digest : undefined;
  }

  /** The variables at the end of the run, and the last result of each call. */
  outputs(point: Point, policy: Policy): Globals {
    const { binder, instance, engine } = this.copy;
    this.sight(point, policy);
    const all = Object.entries(binder.readGlobals(instance.layout, engine.cells));
    return Object.fromEntries(all.map(([name, value]) => [sourceName({ name }), value]));
  }

  private absorb(values: Uint8Array | Int32Array): void {
    for (const value of values)
      this.digest = Math.imul(this.digest ^ (this.digest >>> 15) ^ value, 0x9e3779b1) + 1;
    this.copy.work += 500 + 40 * values.length;
  }
}
