// Fills the outline of one function with C statements.
//
// C leaves the order of operands open, so nothing may depend on it. Inputs are never assigned, a statement
// with a call touches no global, and no global's address is taken. Only a cancelling pair puts two calls
// in one statement, and its callee assigns no global.
import type { Random } from '../../../kernel/index.ts';
import { drawOutline, type Filler, type Surroundings } from '../outline.ts';
import type { Func, Nest, NumberType, Specification, Struct } from '../specification.ts';
import type { Formulas } from './formulas.ts';
import {
  binary,
  type Call,
  constant,
  eachOf,
  type Expression,
  numbersIn,
  type Place,
  placesIn,
  type Routine,
  type Signature,
  type Statement,
  typeOf,
  type Variable,
} from './program.ts';

/** What the functions of one program share. */
export interface Setting {
  readonly specification: Specification;
  readonly signatures: ReadonlyMap<string, Signature>;
  readonly globals: readonly Variable[];
  /** The functions whose calls cancel out, and those that may therefore assign no global. */
  readonly cancelling: ReadonlySet<string>;
  readonly pure: ReadonlySet<string>;
  readonly formulas: Formulas;
  readonly random: Random;
}

export function drawVariable(
  formulas: Formulas,
  name: string,
  type: NumberType | Struct,
  isPointer = false,
): Variable {
  const values = numbersIn(type).map((number) => formulas.value(number.type));
  return { name, type, isPointer, values };
}

function sizeOf(nests: readonly Nest[]): number {
  return nests.reduce((size, { inside }) => size + 1 + sizeOf(inside), 0);
}

function ofType(type: NumberType | 'void', places: readonly Place[]): Place[] {
  return places.filter((place) => place.type === type);
}

function assign(target: Place, value: Expression): Statement {
  return { target, operator: '=', value };
}

class Drawing implements Filler<readonly Statement[], string> {
  readonly mostRuns = 4096;
  private readonly random: Random;
  private readonly formulas: Formulas;
  private readonly signature: Signature;
  private readonly locals: Variable[] = [];
  private readonly inputs: Place[];
  private readonly intInputs: Place[];
  private readonly outputs: Place[];
  private readonly globals: Place[];
  /** Outputs and locals. */
  private readonly own: Place[];
  private readonly results: Place[] = [];
  /** Larger in a long function, where each statement must do less. */
  private readonly slowness: number;

  constructor(
    private readonly setting: Setting,
    private readonly func: Func,
  ) {
    ({ random: this.random, formulas: this.formulas } = setting);
    this.signature = setting.signatures.get(func.name)!;
    this.inputs = placesIn(this.signature.inputs);
    this.intInputs = ofType('int', this.inputs);
    this.outputs = placesIn(this.signature.outputs);
    this.globals = placesIn(setting.globals);
    const locals = eachOf(func.locals).map(({ type }) => this.local('v', type));
    this.own = [...this.outputs, ...placesIn(locals)];
    this.slowness = 2 * (1 + Math.floor(sizeOf(func.nests) / 4));
  }

  routine(): Routine {
    const { specification, random } = this.setting;
    const opening = this.opening();
    const outline = drawOutline(specification, this.func, this, random);
    const step = (statements: Statement[]): Routine['body'] => [{ kind: 'step', step: statements }];
    const body = [...step(opening), ...outline, ...step(this.closing())];
    return { ...this.signature, locals: this.locals, body, isTested: true };
  }

  work(around: Surroundings): Statement[] {
    const { random, formulas, intInputs } = this;
    const targets = this.setting.pure.has(this.func.name)
      ? this.own
      : [...this.own, ...this.globals];
    // The first target is of an output's type, since only through that does a derivative flow.
    const first = random.pick(ofType(random.pick(this.outputs).type, targets));
    return [first, ...(random.below(3) ? [] : [random.pick(targets)])].flatMap((target) => {
      if (target.type === 'double') {
        const goal = this.formula([...this.own, ...this.globals]);
        return formulas.towards(target, goal, this.slowness * around.runs);
      }
      const term = intInputs.length > 0 ? formulas.polynomial(intInputs) : this.truthOf();
      return formulas.added(target, [term]);
    });
  }

  call({ name }: Func, depth: string | undefined, around: Surroundings): Statement[] {
    const { random, formulas } = this;
    const callee = this.setting.signatures.get(name)!;
    const cancels = this.setting.cancelling.has(this.func.name);
    const statements: Statement[] = [];
    const inputs = cancels
      ? this.signature.inputs
      : callee.inputs.map((parameter) => this.argument(parameter, statements));
    const callWith = (): { value: Call; results: Place[] } => {
      const pointers = callee.outputs.filter(({ isPointer }) => isPointer);
      const results = pointers.map(({ type }) => this.result(type));
      const passes = new Map([
        ...callee.inputs.map((parameter, at) => [parameter, inputs[at]] as const),
        ...pointers.map((parameter, at) => [parameter, results[at]] as const),
      ]);
      const value: Call = { kind: 'call', type: typeOf(callee), callee: name, passes, depth };
      return { value, results: placesIn(results) };
    };
    const kept = (value: Expression): Statement =>
      value.type === 'void'
        ? { operator: '=', value }
        : assign(placesIn([this.result(value.type)])[0], value);

    if (cancels) {
      const [a, b] = [callWith(), callWith()];
      if (a.value.type !== 'void') statements.push(kept(binary(a.value, '-', b.value)));
      else statements.push(kept(a.value), kept(b.value), this.cancelled(a.results, b.results));
    }
    const { value } = callWith();
    const targets = value.type === 'int' ? this.own : ofType(value.type, this.own);
    if (targets.length === 0) return [...statements, kept(value)];
    const target = random.pick(targets);
    if (target.type === 'int') return [...statements, ...formulas.added(target, [value])];
    const goal = formulas.combined(this.input(), formulas.fromWork(value));
    return [...statements, formulas.towards(target, goal, 2 * around.runs)];
  }

  condition(): string {
    return this.comparison();
  }

  selector(labels: number): string {
    return Array.from({ length: labels }, () => `(${this.comparison()})`).join(' + ');
  }

  /** The first turn is always taken, or the inside of a deep nest would seldom run. */
  loopTest(_: Surroundings, counter: string): string | undefined {
    if (this.random.below(4) > 0) return undefined;
    return `(${counter} == 0 || ${this.comparison(this.own)})`;
  }

  /** Outputs start from the inputs, and locals from constants. */
  private opening(): Statement[] {
    const { formulas, intInputs } = this;
    const statements = this.outputs.map((output) =>
      assign(output, output.type === 'double' ? this.formula([]) : this.truthOf(this.inputs)),
    );
    if (!this.setting.specification.options.has('large-ints') || intInputs.length === 0) {
      return statements;
    }
    const [steep] = placesIn([this.local('v', 'int')]);
    this.own.push(steep);
    return [...statements, assign(steep, formulas.steep(intInputs))];
  }

  /** Everything reaches the outputs. An int goes to only one of the ints, or recursion would double it. */
  private closing(): Statement[] {
    const { formulas, inputs, outputs } = this;
    const work = [...this.own.slice(outputs.length), ...this.results, ...this.globals];
    const intOutputs = ofType('int', outputs);
    const isAllInts = intOutputs.length === outputs.length;
    const doubles = isAllInts ? ofType('double', [...inputs, ...work]) : [];
    return outputs.flatMap((output) => {
      if (output.type === 'double') {
        return formulas.averaged(output, [
          ...inputs.map((input) => formulas.fromInput(input)),
          ...work.map((place) => formulas.fromWork(place)),
        ]);
      }
      const others = [...ofType('int', work), ...doubles.map((place) => this.truthOf([place]))];
      const share = others.filter((_, at) => intOutputs[at % intOutputs.length] === output);
      return formulas.added(output, [...this.intInputs, ...share]);
    });
  }

  private input(): Expression {
    return this.formulas.fromInput(this.random.pick(this.inputs));
  }

  /** Of an input, and of one or two of `places` or else of more inputs. */
  private formula(places: readonly Place[]): Expression {
    const { random, formulas } = this;
    const leaf = (): Expression =>
      places.length > 0 ? formulas.fromWork(random.pick(places)) : this.input();
    const inner = random.below(2) ? leaf() : formulas.combined(leaf(), this.input());
    return formulas.combined(this.input(), inner);
  }

  private comparison(places = [...this.inputs, ...this.own, ...this.globals]): string {
    const place = this.random.pick(places);
    return this.formulas.comparison(place, this.inputs.includes(place));
  }

  /** 0 or 1, which is the only way from a double to an int. */
  private truthOf(places?: Place[]): Expression {
    return { kind: 'comparison', type: 'int', text: this.comparison(places) };
  }

  /** Adds to `statements` what has to be done first. */
  private argument({ type, isPointer }: Variable, statements: Statement[]): Expression | Variable {
    const { random, formulas, intInputs } = this;
    const number = (wanted: NumberType): Expression => {
      if (wanted === 'double') return this.formula(this.own);
      return intInputs.length > 0 ? random.pick(intInputs) : constant('int', formulas.value('int'));
    };
    if (typeof type === 'string' && !isPointer) return number(type);
    const ready =
      typeof type === 'string'
        ? ofType(type, [...this.inputs, ...ofType('double', this.own)])
        : this.signature.inputs.filter((input) => input.type === type);
    if (ready.length > 0) return random.pick<Place | Variable>(ready);
    const made = this.local('a', type);
    statements.push(...placesIn([made]).map((place) => assign(place, number(place.type))));
    return made;
  }

  /** The difference is 0, unless shrinking deletes a call, and so it is halved or wrapped like any other. */
  private cancelled([a]: Place[], [b]: Place[]): Statement {
    const difference = binary(a, '-', b);
    if (a.type === 'int') return assign(a, { kind: 'wrap', type: 'int', operand: difference });
    return assign(a, binary(difference, '/', constant('double', 2)));
  }

  private local(letter: string, type: NumberType | Struct, isZero = false): Variable {
    const number = 1 + this.locals.filter(({ name }) => name[0] === letter).length;
    const drawn = drawVariable(this.formulas, `${letter}${number}`, type);
    this.locals.push(isZero ? { ...drawn, values: drawn.values.map(() => 0) } : drawn);
    return this.locals.at(-1)!;
  }

  /** All start alike, so that two calls with the same inputs give the same. */
  private result(type: NumberType | Struct): Variable {
    const variable = this.local('r', type, true);
    this.results.push(...placesIn([variable]));
    return variable;
  }
}

export function drawRoutine(setting: Setting, func: Func): Routine {
  return new Drawing(setting, func).routine();
}
