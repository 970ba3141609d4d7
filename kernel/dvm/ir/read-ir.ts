// IR text → IR. Declarations are checked here; code is checked when the dVM loads it.
import { type DecisionShape, type Hole, problemWithShapes } from '../../core/holes.ts';
import {
  type AnyLayer,
  isLayerName,
  LAYER_NAMES,
  layerOf,
  problemWithLayer,
  sortedLayers,
} from '../../core/layers.ts';
import { isBinaryOperator, UNARY, type UnaryOperator } from '../../core/operators.ts';
import { problemWithRank, promoted, type TypeName, TYPES, wrapTo } from '../../core/types.ts';
import { counted, didYouMean, fail } from '../../diagnostics/diagnostics.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import { type Source, wholeOf } from '../../diagnostics/source.ts';
import {
  type Instruction,
  type IrMacro,
  type IrProgram,
  type IrRoutine,
  type IrVariable,
  measureKey,
  type Opcode,
  type OperandTypes,
  SIGNATURES,
  type Size,
  START,
} from './ir.ts';
import { type Line, linesOf } from './ir-line.ts';
import { readFacts } from './read-hole-facts.ts';

const OPERAND_READERS: { [Kind in keyof OperandTypes]: (line: Line) => OperandTypes[Kind] } = {
  integer: (line) => line.integer(),
  decision: (line) => line.integer(),
  macro: (line) => line.name(),
  variable: (line) => line.name(),
  variables: (line) => line.many(() => line.name()),
  routine: (line) => line.name(),
  label: (line) => line.name(),
  labels: (line) => line.many(() => line.name()),
};

type Writable<Fields> = { -readonly [Field in keyof Fields]: Fields[Field] };
type ValueShape = Writable<DecisionShape & { kind: 'value' }>;

interface HoleSoFar extends Writable<Omit<Hole, 'facts' | 'pictureLayers' | 'layers'>> {
  layers: AnyLayer[];
  decisions: DecisionShape[];
}

class Reader {
  readonly macros = new Map<string, IrMacro>();
  readonly globals = new Map<string, IrVariable>();
  readonly measured = new Set<string>();
  readonly routines = new Map<string, IrRoutine>();
  readonly holes: HoleSoFar[] = [];
  private current?: { routine: IrRoutine; locals: Set<string> };

  private readonly directives = new Map<string, (line: Line) => void>([
    ['.define', (line) => this.macro(line, false)],
    ['.fixed', (line) => this.macro(line, true)],
    ['.global', (line) => this.global(line, false)],
    ['.static', (line) => this.global(line, true)],
    ['.hole', (line) => this.hole(line)],
    ['.short', (line) => this.hole(line, true)],
    ['.types', (line) => this.types(line)],
    ['.shapes', (line) => this.shapes(line)],
    ['.in', (line) => (this.lastHole(line).owner = line.name())],
    [
      '.result',
      (line) => (this.lastValue(line).type = integerType(line, line.asType(line.take('a type')))),
    ],
    ['.range', (line) => this.range(line)],
    ['.layer', (line) => this.lastHole(line).layers.push(layer(line, this.lastHole(line)))],
    ['.value', (line) => this.lastHole(line).decisions.push(valueDecision(line))],
    ['.actions', (line) => this.lastHole(line).decisions.push(actionDecision(line))],
    [START, (line) => this.routine(line, START, () => [])],
    [
      '.function',
      (line) => this.routine(line, line.name(), () => line.many(() => this.local(line, false))),
    ],
    ['.reference', (line) => this.reference(line)],
    ['.view', (line) => this.view(line)],
    ['.local', (line) => this.inRoutine(line).routine.locals.push(this.local(line, true))],
  ]);

  read(line: Line): void {
    const { span } = line;
    while (line.peek()?.endsWith(':')) {
      const label = line.label();
      this.inRoutine(line).routine.code.push({ label, span });
    }
    if (line.peek() === undefined) return;
    const word = line.take('a word');
    if (this.directives.has(word)) {
      this.directives.get(word)!(line);
    } else if (Object.hasOwn(SIGNATURES, word)) {
      const { code } = this.inRoutine(line).routine;
      const kinds: readonly (keyof OperandTypes)[] = SIGNATURES[word as Opcode];
      const operands = kinds.map((kind) => OPERAND_READERS[kind](line));
      const instruction = { opcode: word, operands, span } as Instruction;
      if (instruction.opcode === 'LENGTH') this.measured.add(measureKey(...instruction.operands));
      code.push(instruction);
    } else {
      const known = [...Object.keys(SIGNATURES), ...this.directives.keys()];
      line.reject(`there is no instruction '${word}'`, didYouMean(word, known));
    }
    line.finish();
  }

  private newName(
    line: Line,
    taken: { has(name: string): boolean },
  ): { name: string; type?: TypeName } {
    const typed = line.typedName();
    return taken.has(typed.name) ? line.reject(`'${typed.name}' is already declared`) : typed;
  }

  /** It may name a parameter, which then is one. */
  private reference(line: Line): void {
    const { routine, locals } = this.inRoutine(line);
    const parameter = routine.locals
      .slice(0, routine.parameterCount)
      .findIndex(({ name }) => name === line.peek());
    if (parameter >= 0) locals.delete(line.peek()!);
    const { name, dimensions: widths, span } = this.local(line, true);
    if (widths.length > 1) {
      line.reject('a reference has at most one size, which is that of its rows');
    }
    const dimensions: Size[] = [{ kind: 'number', value: 0 }, ...widths];
    routine.locals[parameter < 0 ? routine.locals.length : parameter] = {
      name,
      dimensions,
      span,
      isReference: true,
    };
  }

  private view(line: Line): void {
    const [{ routine }, name] = [this.inRoutine(line), line.name()];
    const at = routine.locals.findIndex((local) => local.name === name);
    if (at < 0 || at >= routine.parameterCount) line.reject(`'${name}' is not a parameter`);
    const dimensions = this.dimensions(line, 'float');
    routine.locals[at] = { name, type: 'float', dimensions, span: line.span };
  }

  private macro(line: Line, fixed: boolean): void {
    const { span } = line;
    const { name, type } = this.newName(line, this.macros);
    integerType(line, type);
    const value = line.peek() === undefined ? undefined : this.size(line, 0, false);
    this.macros.set(name, {
      name,
      type,
      span,
      value,
      fixedBy: fixed ? { message: 'it is fixed here', span } : undefined,
    });
  }

  private dimensions(line: Line, type?: TypeName): Size[] {
    const sizes = line.many(() => this.size(line, 0, true));
    const problem = problemWithRank(type, sizes.length);
    return problem ? line.reject(problem) : sizes;
  }

  private global(line: Line, hidden: boolean): void {
    const { name, type } = this.newName(line, this.globals);
    if (hidden) integerType(line, type);
    this.globals.set(name, {
      name,
      type,
      hidden,
      dimensions: this.dimensions(line, type),
      span: line.span,
    });
  }

  private local(line: Line, sized: boolean): IrVariable {
    const { locals } = this.inRoutine(line);
    const { name, type } = this.newName(line, locals);
    integerType(line, type);
    locals.add(name);
    return { name, dimensions: sized ? this.dimensions(line) : [], span: line.span };
  }

  private routine(line: Line, name: string, parameters: () => IrVariable[]): void {
    if (this.routines.has(name)) line.reject(`'${name}' is already declared`);
    const empty: IrRoutine = { name, span: line.span, locals: [], parameterCount: 0, code: [] };
    this.current = { routine: empty, locals: new Set() };
    const locals = parameters();
    if (locals.length > LIMITS.parameters) {
      line.reject(`a function has at most ${LIMITS.parameters} parameters`);
    }
    this.current.routine = { ...empty, locals, parameterCount: locals.length };
    this.routines.set(name, this.current.routine);
  }

  private inRoutine(line: Line): NonNullable<Reader['current']> {
    return this.current ?? line.reject(`this belongs after ${START} or .function`);
  }

  private hole(line: Line, isShort?: true): void {
    const observed = line.many(() => line.quoted());
    if (observed.length > LIMITS.observed) {
      line.reject(`a hole observes at most ${LIMITS.observed} values`);
    }
    this.holes.push({ observed, isShort, layers: [], decisions: [], span: line.span });
  }

  private types(line: Line): void {
    const hole = this.beforeLayers(line);
    hole.types = hole.observed.map(() => line.asType(line.take('a type')));
    hole.shapes = hole.types.includes('float') ? hole.types.map(() => []) : undefined;
  }

  private shapes(line: Line): void {
    const hole = this.beforeLayers(line);
    if (!hole.shapes) line.reject('this belongs after .types, with a float among them');
    hole.shapes = hole.types!.map((type) => shape(line, type));
    const problem = problemWithShapes(hole.shapes);
    if (problem) line.reject(problem);
  }

  /** The last hole, whose `conv` and `pool` would have been checked against what it observed so far. */
  private beforeLayers(line: Line): HoleSoFar {
    const hole = this.lastHole(line);
    return sortedLayers(hole.layers).pictureLayers
      ? line.reject('this belongs before .layer')
      : hole;
  }

  private range(line: Line): void {
    const decision = this.lastValue(line);
    if (decision.values) line.reject('this decision lists its values already');
    const type = promoted(TYPES[decision.type ?? 'int']);
    const [low, high] = [wrapTo(type, line.integer()), wrapTo(type, line.integer())];
    decision.range = low <= high ? { low, high } : line.reject('this range is empty');
  }

  private lastValue(line: Line): ValueShape {
    const last = this.lastHole(line).decisions.at(-1);
    return last?.kind === 'value' ? last : line.reject('this belongs after .value');
  }

  private lastHole(line: Line): HoleSoFar {
    return this.holes.at(-1) ?? line.reject('this belongs after .hole');
  }

  // size = integer | macro | "(" "len" global integer ")" | "(" operator size+ ")"
  private size(line: Line, depth: number, mayMeasure: boolean): Size {
    if (/^-?\d/.test(line.peek() ?? '')) return { kind: 'number', value: line.integer() };
    if (line.peek() !== '(') {
      const name = line.name();
      return this.macros.get(name)?.value
        ? { kind: 'macro', name }
        : line.reject(`no macro '${name}' has a value yet`);
    }
    line.take('(');
    // `a && b` is two levels of a size.
    if (depth > 2 * LIMITS.nesting) line.reject('this is nested too deep');
    const operator = line.take('an operator');
    const size =
      operator === 'len' && mayMeasure
        ? this.length(line)
        : operation(
            line,
            operator,
            line.many(() => this.size(line, depth + 1, mayMeasure), ')'),
          );
    line.take("')'", /^\)$/);
    return size;
  }

  private length(line: Line): Size {
    const [array, dimension] = [line.name(), line.integer()];
    const exists = this.globals.get(array)?.dimensions[dimension];
    this.measured.add(measureKey(array, dimension));
    return exists
      ? { kind: 'length', array, dimension }
      : line.reject(`no earlier global '${array}' has this dimension`);
  }
}

function operation(line: Line, operator: string, operands: Size[]): Size {
  if (operands.length === 3 && operator === '?') return { kind: 'conditional', operands };
  if (operands.length === 2 && isBinaryOperator(operator)) {
    return { kind: 'binary', operator, operands };
  }
  if (operands.length === 1 && Object.hasOwn(UNARY, operator)) {
    return { kind: 'unary', operator: operator as UnaryOperator, operands };
  }
  return line.reject(`there is no operator '${operator}' on ${operands.length} operands`);
}

function layer(line: Line, { layers, shapes = [] }: HoleSoFar): AnyLayer {
  const kind = line.name();
  if (!isLayerName(kind)) line.reject(`there is no layer '${kind}'`, didYouMean(kind, LAYER_NAMES));
  const read = layerOf(kind, ({ role }) => {
    const value = line.integer();
    return value >= 1 && value <= LIMITS.layerWidth
      ? value
      : line.reject(`a ${role} is from 1 to ${LIMITS.layerWidth}`);
  });
  const problem = problemWithLayer(read, layers, shapes);
  return problem ? line.reject(problem) : read;
}

// shape = "(" integer* ")"
function shape(line: Line, type: TypeName | undefined): number[] {
  line.take("'('", /^\($/);
  const lengths = line.many(() => line.integer(), ')');
  line.take("')'");
  if (lengths.length > 0 && type !== 'float') line.reject('only an observed float has lengths');
  if (lengths.some((length) => length < 1)) line.reject('a length is at least 1');
  const problem = problemWithRank(type, lengths.length);
  return problem ? line.reject(problem) : lengths;
}

/** Only a global or an observed value may be of `float`. */
function integerType<Name extends TypeName | undefined>(line: Line, type: Name): Name {
  return type === 'float' ? line.reject('this cannot be a float') : type;
}

function outcomes<Outcome>(line: Line, item: () => Outcome): Outcome[] {
  const items = line.many(item);
  return items.length > LIMITS.outcomes
    ? line.reject(`a hole has at most ${LIMITS.outcomes} outcomes`)
    : items;
}

function valueDecision(line: Line): DecisionShape {
  const target = line.quoted();
  const values = [...new Set(outcomes(line, () => line.integer()))];
  return { kind: 'value', target, values: values.length > 0 ? values : undefined };
}

function actionDecision(line: Line): DecisionShape {
  const actions = outcomes(line, () => line.quoted());
  return actions.length > 0 ? { kind: 'action', actions } : line.reject('expected actions');
}

export function readIr(source: Source): IrProgram {
  const reader = new Reader();
  for (const line of linesOf(source)) reader.read(line);
  const { macros, globals, measured, holes, routines } = reader;
  const idle = holes.find(({ decisions }) => decisions.length === 0);
  if (idle) fail(idle.span, 'this hole decides nothing', 'follow it with .value or .actions');
  if (holes.flatMap(({ decisions }) => decisions).length > LIMITS.decisions) {
    fail(
      holes.at(-1)!.span,
      `a sketch's holes make at most ${counted(LIMITS.decisions, 'decision')}`,
    );
  }
  const start = routines.get(START) ?? fail(wholeOf(source), `there is no ${START}`);
  routines.delete(START);
  return {
    macros: [...macros.values()],
    globals: [...globals.values()],
    measured,
    holes: holes.map((hole) => ({ ...hole, ...sortedLayers(hole.layers), facts: readFacts(hole) })),
    routines: [start, ...routines.values()],
  };
}
