// What Core means, as the plainest program that runs it. It is slow, and the engines are tested against it.
//
// Each function is a generator that yields the calls that it would make, and `interpret` keeps the stack
// of calls, since Node's own is too small.
import { fail } from '../diagnostics/diagnostics.ts';
import { LIMITS } from '../diagnostics/limits.ts';
import type { Span } from '../diagnostics/source.ts';
import type {
  Case,
  Core,
  Declaration,
  Effect,
  Expression,
  Loop,
  Place,
  Routine,
  Statement,
  Variable,
} from './core.ts';
import { DIVISION_BY_ZERO, FAILED_ASSERTION, outOfBounds, tooManyCalls } from './faults.ts';
import { decidesFirst } from './holes.ts';
import { BINARY, type BinaryOperator, UNARY } from './operators.ts';
import { labelsIn } from './queries.ts';

/** What a run needs from outside. */
export interface World {
  macro(name: string): number;
  length(array: Variable, dimension: number): number;
  /** The cells that the input gives to a global, row after row, if it gives any. */
  given(variable: Variable): readonly number[] | undefined;
  decide(decision: number, observed: readonly number[]): number;
  print(value: number): void;
  newline(): void;
  putchar(value: number): void;
  /** Is called at each turn of a loop and each call, and may throw to end the run. */
  turn(span: Span): void;
}

type Cells = Map<Variable, Int32Array>;
type Call = { callee: Routine; operands: number[]; span: Span };
type Running<Result> = Generator<Call, Result, number>;

/** How a statement ended, if not by coming to its end. */
type Jump = 'break' | 'continue' | { result: number | undefined } | undefined;

function operate(operator: BinaryOperator, left: number, right: number, span: Span): number {
  const { apply, divides } = BINARY[operator];
  return divides && right === 0 ? fail(span, DIVISION_BY_ZERO) : apply(left, right);
}

function sizeOf(world: World, variable: Variable, fromDimension = 0): number {
  const lengths = variable.dimensions.map((_, dimension) => world.length(variable, dimension));
  return lengths.slice(fromDimension).reduce((product, length) => product * length, 1);
}

/** One call in progress. */
class Frame {
  private readonly locals: Cells = new Map();
  /** The label that a switch has jumped to, until the run comes to it. */
  private sought?: Case;

  constructor(
    private readonly world: World,
    private readonly globals: Cells,
  ) {}

  *run({ parameters, body }: Routine, operands: readonly number[]): Running<number | undefined> {
    parameters.forEach((parameter, at) => (this.cellsOf(parameter)[0] = operands[at]));
    const jump = yield* this.executeAll(body);
    return typeof jump === 'object' ? jump.result : undefined;
  }

  private cellsOf(variable: Variable): Int32Array {
    const home = variable.storage === 'local' ? this.locals : this.globals;
    if (!home.has(variable)) home.set(variable, new Int32Array(sizeOf(this.world, variable)));
    return home.get(variable)!;
  }

  /** The cells that some indexes pick out of a variable. */
  private pick({ variable, span }: Place, indexes: readonly number[]): Int32Array {
    return indexes.reduce((cells, index, dimension) => {
      const length = this.world.length(variable, dimension);
      if (index < 0 || index >= length) fail(span, outOfBounds(index, variable.name, length));
      const stride = sizeOf(this.world, variable, dimension + 1);
      return cells.subarray(index * stride, (index + 1) * stride);
    }, this.cellsOf(variable));
  }

  private *find(place: Place): Running<Int32Array> {
    return this.pick(place, yield* this.evaluateAll(place.indexes));
  }

  private *evaluateAll(nodes: readonly Expression[]): Running<number[]> {
    const values: number[] = [];
    for (const node of nodes) values.push(yield* this.evaluate(node));
    return values;
  }

  private *evaluate(node: Expression): Running<number> {
    switch (node.kind) {
      case 'number':
        return node.value;
      case 'macro':
        return this.world.macro(node.name);
      case 'length':
        return this.world.length(node.variable, node.dimension);
      case 'place':
        return (yield* this.find(node))[0];
      case 'unary':
        return UNARY[node.operator](yield* this.evaluate(node.operand));
      case 'binary': {
        const [left, right] = yield* this.evaluateAll([node.left, node.right]);
        return operate(node.operator, left, right, node.span);
      }
      case 'logical': {
        const left = (yield* this.evaluate(node.left)) !== 0;
        const isSettled = left === (node.operator === '||');
        return Number(isSettled ? left : (yield* this.evaluate(node.right)) !== 0);
      }
      case 'conditional':
        return yield* this.evaluate((yield* this.evaluate(node.test)) ? node.ifTrue : node.ifFalse);
      case 'call': {
        const { callee, span } = node;
        const operands = yield* this.evaluateAll(node.operands);
        if (callee.decision !== undefined) return this.world.decide(callee.decision, operands);
        return yield { callee, operands, span };
      }
    }
  }

  private *print(items: readonly Expression[]): Running<void> {
    const readers: (() => Iterable<number>)[] = [];
    for (const item of items) {
      const isArray =
        item.kind === 'place' && item.indexes.length < item.variable.dimensions.length;
      const values = yield* this.evaluateAll(isArray ? item.indexes : [item]);
      readers.push(() => (isArray ? this.pick(item, values) : values));
    }
    for (const read of readers) for (const value of read()) this.world.print(value);
    this.world.newline();
  }

  private *perform(node: Effect): Running<void> {
    switch (node.kind) {
      case 'assign': {
        const { place, operator, value, span } = node;
        const early = decidesFirst(node) ? yield* this.evaluate(value) : undefined;
        const cell = yield* this.find(place);
        const given = early ?? (yield* this.evaluate(value));
        cell[0] = operator ? operate(operator, cell[0], given, span) : given;
        return;
      }
      case 'swap': {
        const [left, right] = [yield* this.find(node.left), yield* this.find(node.right)];
        [left[0], right[0]] = [right[0], left[0]];
        return;
      }
      case 'print':
        return yield* this.print(node.operands);
      case 'putchar':
        return this.world.putchar(yield* this.evaluate(node.operand));
      case 'assert':
        if (!(yield* this.evaluate(node.operand))) fail(node.span, FAILED_ASSERTION);
        return;
      case 'evaluate':
        yield* this.evaluate(node.operand);
    }
  }

  private *declare({ variable, cells }: Declaration): Running<void> {
    if (this.world.given(variable)) return;
    if (variable.storage === 'local') this.cellsOf(variable).fill(0);
    for (const { indexes, value } of cells) {
      const given = yield* this.evaluate(value);
      this.pick({ kind: 'place', variable, indexes: [], span: value.span }, indexes)[0] = given;
    }
  }

  /** While a label is sought, a test holds if the label is in the `body` that it guards. */
  private *holds(test: Expression | undefined, body: Statement): Running<boolean> {
    if (this.sought) return labelsIn([body]).includes(this.sought);
    return !test || (yield* this.evaluate(test)) !== 0;
  }

  private *repeat(node: Loop): Running<Jump> {
    if (node.kind === 'for') yield* this.executeAll(node.start);
    let skipsTest = node.kind === 'do';
    while (skipsTest || (yield* this.holds(node.test, node.body))) {
      this.world.turn(node.span);
      const jump = yield* this.execute(node.body);
      if (jump && jump !== 'continue') return jump === 'break' ? undefined : jump;
      if (node.kind === 'for') yield* this.executeAll(node.step);
      skipsTest = false;
    }
    return undefined;
  }

  private *executeAll(statements: readonly Statement[]): Running<Jump> {
    for (const statement of statements) {
      const jump = yield* this.execute(statement);
      if (jump) return jump;
    }
    return undefined;
  }

  private *execute(node: Statement): Running<Jump> {
    if (this.sought && !labelsIn([node]).includes(this.sought)) return;
    switch (node.kind) {
      case 'remark':
      case 'case':
        return (this.sought = undefined);
      case 'declare':
        return void (yield* this.declare(node));
      case 'block':
        if (node.initialises && this.world.given(node.initialises)) return;
        return yield* this.executeAll(node.body);
      case 'if':
        for (const { test, body } of node.arms) {
          if (yield* this.holds(test, body)) return yield* this.execute(body);
        }
        return node.otherwise && (yield* this.execute(node.otherwise));
      case 'while':
      case 'do':
      case 'for':
        return yield* this.repeat(node);
      case 'switch': {
        const subject = yield* this.evaluate(node.subject);
        for (const label of node.cases) {
          if (label.value && (yield* this.evaluate(label.value)) === subject) this.sought ??= label;
        }
        this.sought ??= node.cases.find(({ value }) => !value);
        const jump = this.sought && (yield* this.execute(node.body));
        return jump === 'break' ? undefined : jump;
      }
      case 'break':
      case 'continue':
        return node.kind;
      case 'return':
        return { result: node.value && (yield* this.evaluate(node.value)) };
      default:
        return void (yield* this.perform(node));
    }
  }
}

export interface Interpreted {
  readonly result: number | undefined;
  /** The cells of each global, row after row. */
  readonly globals: ReadonlyMap<Variable, Int32Array>;
}

/** A fault is thrown as an `HncpError`. */
export function interpret(core: Core, world: World): Interpreted {
  const globals: Cells = new Map();
  for (const variable of core.globals) {
    globals.set(variable, new Int32Array(sizeOf(world, variable)));
    globals.get(variable)!.set(world.given(variable) ?? []);
  }
  const calls = [new Frame(world, globals).run(core.start, [])];
  let result: number | undefined;
  while (calls.length > 0) {
    const next = calls.at(-1)!.next(result ?? 0);
    if (next.done) {
      result = next.value;
      calls.pop();
      continue;
    }
    const { callee, operands, span } = next.value;
    world.turn(span);
    if (calls.length > LIMITS.callDepth) fail(span, tooManyCalls(LIMITS.callDepth));
    calls.push(new Frame(world, globals).run(callee, operands));
  }
  return { result, globals };
}
