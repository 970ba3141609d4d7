// One call in a run on symbols. It follows core/interpret.ts, case by case, but takes both ways at a test.
import { operatorOf, typeOf } from '../core/build.ts';
import type {
  Call,
  Case,
  Declaration,
  Effect,
  Expression,
  Loop,
  Place,
  Pointer,
  Routine,
  Statement,
  Switch,
} from '../core/core.ts';
import { decidesFirst } from '../core/holes.ts';
import { BINARY, type BinaryOperator, operatorOn } from '../core/operators.ts';
import { isArrayItem, labelsIn } from '../core/queries.ts';
import type { Span } from '../diagnostics/source.ts';
import type { Formula, Formulas } from './formulas.ts';
import type { Address, Machine } from './machine.ts';
import type { State } from './paths.ts';
import { Places } from './places.ts';

/** No call is followed from deeper than this. With a routine's own nesting, it fits Node's stack. */
const MOST_DEPTH = 1000;

export class Frame {
  private readonly formulas: Formulas;
  private readonly places: Places;
  /** The states that have jumped, until the run comes to where they went. */
  private readonly sought = new Map<Case, State>();
  private readonly jumps = { break: [] as State[], continue: [] as State[] };
  private readonly returns: { state: State; value?: Formula }[] = [];
  private readonly entry: Formula;
  /** How many of the calls of its routine that led to it depended on unknowns. */
  private readonly recursions: number;

  constructor(
    private readonly machine: Machine,
    private readonly globals: Places,
    private readonly routine: Routine,
    private readonly caller?: Frame,
  ) {
    this.formulas = machine.formulas;
    this.places = new Places(machine, globals);
    this.entry = machine.state.condition;
    let outer = caller;
    while (outer && outer.routine !== routine) outer = outer.caller;
    this.recursions = outer ? outer.recursions + Number(outer.entry !== this.entry) : 0;
  }

  run(operands: readonly (Formula | Address)[]): Formula | undefined {
    const { machine, places } = this;
    this.routine.parameters.forEach((parameter, at) => {
      const operand = operands[at];
      if ('target' in operand) places.point(parameter, operand);
      else machine.store(places.addressOf(parameter), operand);
    });
    this.executeAll(this.routine.body);
    let result: Formula | undefined;
    for (const { state, value } of this.returns.toReversed()) {
      const [merged, isThis] = state.merge(machine.state);
      machine.state = merged;
      result =
        value && result ? this.formulas.conditional(isThis, value, result) : (value ?? result);
    }
    places.release();
    return result;
  }

  private call({ callee, operands, span }: Call): Formula {
    const { machine, formulas } = this;
    const values = operands.map((operand) =>
      operand.kind === 'pointer' ? this.point(operand) : this.evaluate(operand),
    );
    if (!machine.state.isReached) return formulas.FALSE;
    if (callee.decision !== undefined) {
      const { value, isAnswered } = machine.options.deciders![callee.decision](values as Formula[]);
      machine.require(isAnswered, span);
      return value;
    }
    const frame = new Frame(machine, this.globals, callee, this);
    if (frame.recursions > machine.options.unroll) machine.stopIf(formulas.TRUE, 'unroll', span);
    if (machine.depth > MOST_DEPTH) machine.stopIf(formulas.TRUE, 'size', span);
    machine.depth += 2;
    const result = frame.run(values);
    machine.depth -= 2;
    return result ?? formulas.FALSE;
  }

  private find(place: Place): Address {
    const indexes = place.indexes.map((index) => this.evaluate(index));
    return this.places.pick(place, indexes);
  }

  private point({ variable, row, offset }: Pointer): Address {
    const { formulas, places } = this;
    const first = this.evaluate(row ?? offset);
    const second = row ? this.evaluate(offset) : formulas.FALSE;
    const address = places.addressOf(variable);
    const rows = formulas.binary('*', first, places.strideOf(variable, 0));
    const distance = formulas.binary('+', rows, second);
    return { ...address, offset: formulas.binary('+', address.offset, distance) };
  }

  private compare({ operator, left, right, span }: Expression & { kind: 'pointers' }): Formula {
    const { formulas } = this;
    const [first, second] = [this.point(left), this.point(right)];
    const width = left.to.width ? this.evaluate(left.to.width) : formulas.TRUE;
    const distance = formulas.binary('/', formulas.binary('-', first.offset, second.offset), width);
    const result = formulas.binary(operator, distance, formulas.FALSE);
    const areRelated = formulas.equal(first.target, second.target);
    if (operator === '==' || operator === '!=') {
      return formulas.conditional(areRelated, result, formulas.number(Number(operator === '!=')));
    }
    this.machine.require(areRelated, span);
    return result;
  }

  private operate(operator: BinaryOperator, left: Formula, right: Formula, span: Span): Formula {
    if (BINARY[operator].divides) this.machine.require(right, span);
    return this.formulas.binary(operator, left, right);
  }

  private either(test: Formula, ifTrue: () => Formula, ifFalse: () => Formula): Formula {
    const { machine } = this;
    const otherwise = machine.split(test);
    const [first, taken] = [ifTrue(), machine.state];
    machine.state = otherwise;
    const second = ifFalse();
    const [merged, isFirst] = taken.merge(machine.state);
    machine.state = merged;
    return this.formulas.conditional(isFirst, first, second);
  }

  private evaluate(node: Expression): Formula {
    const { machine } = this;
    if (!machine.state.isReached) return this.formulas.FALSE;
    machine.depth++;
    const value = this.compute(node);
    machine.depth--;
    return value;
  }

  private compute(node: Expression): Formula {
    const { formulas, machine } = this;
    switch (node.kind) {
      case 'number':
        return formulas.number(node.value);
      case 'macro':
        return formulas.number(machine.options.sizes.macro(node.name));
      case 'length':
        return formulas.number(machine.options.sizes.length(node.variable, node.dimension));
      case 'place':
        return machine.load(this.find(node), node.variable.type);
      case 'convert':
        return formulas.convert(node.type, this.evaluate(node.operand));
      case 'pointers':
        return this.compare(node);
      case 'unary':
        return formulas.unary(node.operator, this.evaluate(node.operand));
      case 'binary': {
        const [left, right] = [this.evaluate(node.left), this.evaluate(node.right)];
        return this.operate(operatorOn(node.type, node.operator), left, right, node.span);
      }
      case 'logical': {
        const right = (): Formula => formulas.truth(this.evaluate(node.right));
        return node.operator === '&&'
          ? this.either(this.evaluate(node.left), right, () => formulas.FALSE)
          : this.either(this.evaluate(node.left), () => formulas.TRUE, right);
      }
      case 'conditional':
        return this.either(
          this.evaluate(node.test),
          () => this.evaluate(node.ifTrue),
          () => this.evaluate(node.ifFalse),
        );
      case 'call':
        return this.call(node);
    }
  }

  private perform(node: Effect): void {
    const { machine, formulas } = this;
    switch (node.kind) {
      case 'assign': {
        const { place, operator, value, span } = node;
        const early = decidesFirst(node) ? this.evaluate(value) : undefined;
        const address = this.find(place);
        let result = early ?? this.evaluate(value);
        if (operator) {
          result = this.operate(
            operatorOf(node),
            machine.load(address, typeOf(place)),
            result,
            span,
          );
        }
        return machine.store(address, formulas.convert(typeOf(place), result));
      }
      case 'point':
        return this.places.point(node.variable, this.point(node.value));
      case 'swap': {
        const [left, right] = [this.find(node.left), this.find(node.right)];
        const held = machine.load(left, typeOf(node.left));
        machine.store(left, machine.load(right, typeOf(node.right)));
        return machine.store(right, held);
      }
      case 'print':
        for (const item of node.operands) {
          if (isArrayItem(item)) this.find(item as Place);
          else this.evaluate(item);
        }
        return;
      case 'assert':
        return machine.require(this.evaluate(node.operand), node.span);
      case 'putchar':
      case 'evaluate':
        this.evaluate(node.operand);
    }
  }

  private declare({ variable, cells, target }: Declaration): void {
    const { machine, places } = this;
    if (target) return places.point(variable, this.point(target));
    if (variable.storage === 'local') machine.state.clear(places.regionOf(variable));
    else if (machine.options.given?.(variable)) return;
    for (const { indexes, value } of cells) {
      const given = this.evaluate(value);
      const numbers = indexes.map((index) => this.formulas.number(index));
      machine.store(places.pick({ variable, span: value.span }, numbers), given);
    }
  }

  /** Runs the body, and then takes back the states that left it by this kind of jump. */
  private catching(kind: 'break' | 'continue', body: (left: State[]) => void): void {
    const outer = this.jumps[kind];
    body((this.jumps[kind] = []));
    this.machine.rejoin(this.jumps[kind]);
    this.jumps[kind] = outer;
  }

  private repeat(node: Loop, exits: State[]): void {
    const { machine } = this;
    if (node.kind === 'for') this.executeAll(node.start);
    let [unrolled, counted] = [0, 0];
    let returned = this.returns.length;
    for (let isFirst = true; ; isFirst = false) {
      if (node.test && !(isFirst && node.kind === 'do')) {
        const exit = machine.split(this.evaluate(node.test));
        if (exit.isReached) exits.push(exit);
      }
      // A turn depends on unknowns if some states have left the loop since the last.
      if (exits.length > counted || this.returns.length > returned) unrolled++;
      [counted, returned] = [exits.length, this.returns.length];
      if (unrolled > machine.options.unroll) {
        machine.stopIf(this.formulas.TRUE, 'unroll', node.span);
      }
      if (!this.isReached(node.body)) return;
      this.catching('continue', () => this.execute(node.body));
      if (node.kind === 'for') this.executeAll(node.step);
    }
  }

  private select({ subject, cases, body }: Switch, exits: State[]): void {
    const { machine, formulas } = this;
    const chosen = this.evaluate(subject);
    for (const label of cases) {
      if (!label.value) continue;
      const rest = machine.split(formulas.equal(chosen, this.evaluate(label.value)));
      if (machine.state.isReached) this.sought.set(label, machine.state);
      machine.state = rest;
    }
    const [fallback, rest] = [cases.find(({ value }) => !value), machine.leave()];
    if (fallback && rest.isReached) this.sought.set(fallback, rest);
    this.execute(body);
    exits.push(machine.leave());
    if (!fallback) machine.state = rest;
  }

  private isReached(node: Statement): boolean {
    const { machine, sought } = this;
    if (machine.state.isReached) return true;
    return sought.size > 0 && labelsIn([node]).some((label) => sought.has(label));
  }

  private executeAll(statements: readonly Statement[]): void {
    for (const statement of statements) this.execute(statement);
  }

  private execute(node: Statement): void {
    const { machine } = this;
    if (!this.isReached(node)) return;
    machine.step(node.span);
    machine.depth++;
    this.follow(node);
    machine.depth--;
  }

  private follow(node: Statement): void {
    const { machine } = this;
    switch (node.kind) {
      case 'remark':
        return;
      case 'case':
        if (this.sought.has(node)) machine.rejoin([this.sought.get(node)!]);
        return void this.sought.delete(node);
      case 'declare':
        return this.declare(node);
      case 'block':
        if (node.initialises && machine.options.given?.(node.initialises)) return;
        return this.executeAll(node.body);
      case 'if': {
        const ends = node.arms.map(({ test, body }) => {
          const otherwise = machine.split(this.evaluate(test));
          this.execute(body);
          const end = machine.state;
          machine.state = otherwise;
          return end;
        });
        if (node.otherwise) this.execute(node.otherwise);
        return machine.rejoin(ends);
      }
      case 'while':
      case 'do':
      case 'for':
        return this.catching('break', (exits) => this.repeat(node, exits));
      case 'switch':
        return this.catching('break', (exits) => this.select(node, exits));
      case 'break':
      case 'continue':
        return void this.jumps[node.kind].push(machine.leave());
      case 'return': {
        const value = node.value && this.evaluate(node.value);
        if (machine.state.isReached) this.returns.push({ state: machine.leave(), value });
        return;
      }
      default:
        return this.perform(node);
    }
  }
}
