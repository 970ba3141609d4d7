// How the length of an input's array bears on the size that the sketch declares for it. The rules
// are worked out once from the program, and obeyed by the binder and by exports that take an input.
import { BINARY, UNARY } from '../core/operators.ts';
import { INT, TYPES } from '../core/types.ts';
import { type IrProgram, measureKey, referredIn, type Size } from './ir/ir.ts';

export type SizeRule =
  /** The size is `times * macro + plus`, which gives the macro, unless the input sets one of `waivers`. */
  | { kind: 'solved'; macro: string; times: number; plus: number; waivers: string[] }
  /** The length must be what the size comes to, unless the input sets one of `waivers`. */
  | { kind: 'checked'; waivers: string[] }
  /**
   * The size is a number that the code has too, as a loop's bound would. A run that passes the end of a
   * shorter array faults, so only a longer one is refused.
   */
  | { kind: 'bounded' }
  /** The size is a number, but the program asks for the length, or never mentions that number. */
  | { kind: 'free' };

/** `times * macro + plus`. Without a macro, `times` is 0. */
interface Linear {
  readonly macro?: string;
  readonly times: number;
  readonly plus: number;
}

function constant(plus: number): Linear {
  return { times: 0, plus };
}

function scaled({ macro, times, plus }: Linear, factor: number): Linear {
  return factor === 0 ? constant(0) : { macro, times: times * factor, plus: plus * factor };
}

function sum(left: Linear, right: Linear): Linear | undefined {
  if (left.macro && right.macro && left.macro !== right.macro) return undefined;
  const [times, plus] = [left.times + right.times, left.plus + right.plus];
  return times === 0 ? constant(plus) : { macro: left.macro ?? right.macro, times, plus };
}

function linearOf(size: Size, macros: ReadonlyMap<string, Linear | undefined>): Linear | undefined {
  if (size.kind === 'number') return constant(size.value);
  if (size.kind === 'macro') return macros.get(size.name);
  if (size.kind === 'length') return undefined;
  const [first, second, third] = size.operands.map((operand) => linearOf(operand, macros));
  if (!first) return undefined;
  if (size.kind === 'conditional') return first.macro ? undefined : first.plus ? second : third;
  if (size.kind === 'unary') {
    if (!first.macro) return constant(UNARY[size.operator](first.plus));
    return size.operator === '-' ? scaled(first, -1) : undefined;
  }
  if (!second) return undefined;
  const { apply, divides } = BINARY[size.operator];
  if (!first.macro && !second.macro) {
    return divides && second.plus === 0 ? undefined : constant(apply(first.plus, second.plus));
  }
  if (size.operator === '+') return sum(first, second);
  if (size.operator === '-') return sum(first, scaled(second, -1));
  if (size.operator !== '*' || (first.macro && second.macro)) return undefined;
  return first.macro ? scaled(first, second.plus) : scaled(second, first.plus);
}

/** The macros and lengths that are written in a size. */
function namesIn(size: Size): Extract<Size, { kind: 'macro' | 'length' }>[] {
  if (size.kind === 'number') return [];
  return 'operands' in size ? size.operands.flatMap(namesIn) : [size];
}

/** The macros in a size, and those in their definitions. */
export function macrosBehind(size: Size, { macros }: IrProgram): IrProgram['macros'] {
  const reached = new Set<string>();
  const reach = (from: Size): void => {
    for (const each of namesIn(from)) if (each.kind === 'macro') reached.add(each.name);
  };
  reach(size);
  // A macro comes after those that it uses.
  for (const { name, value } of macros.toReversed()) if (value && reached.has(name)) reach(value);
  return macros.filter(({ name }) => reached.has(name));
}

/** Those that are written in the code, or that a macro stands for. */
function numbersIn({ routines, macros }: IrProgram): Set<number> {
  const pushed = routines.flatMap(({ code }) =>
    code.flatMap((each) => ('opcode' in each && each.opcode === 'PUSH' ? each.operands : [])),
  );
  return new Set([
    ...pushed,
    ...macros.flatMap(({ value }) => (value?.kind === 'number' ? value.value : [])),
  ]);
}

/** Gives the rule for one dimension of a global. */
export function sizeRulesOf(ir: IrProgram): (array: string, dimension: number) => SizeRule {
  // A macro that is defined as a number is an unknown, and any other stands for its definition.
  const forms = new Map<string, Linear | undefined>();
  for (const { name, type = 'int', value, fixedBy } of ir.macros) {
    const form = value && linearOf(value, forms);
    // A length may not fit a narrow type.
    const isUnknown = form && !form.macro && !fixedBy && TYPES[type].bytes === INT.bytes;
    forms.set(name, isUnknown ? { macro: name, times: 1, plus: 0 } : form);
  }
  const globals = new Map(ir.globals.map(({ name, dimensions }) => [name, dimensions]));
  let numbers: Set<number> | undefined;
  let referred: Set<string> | undefined;
  const ruleFor = (array: string, dimension: number): SizeRule => {
    const size = globals.get(array)![dimension];
    if (namesIn(size).length === 0) {
      if (ir.measured.has(measureKey(array, dimension))) return { kind: 'free' };
      const { plus: length } = linearOf(size, forms) ?? constant(0);
      numbers ??= numbersIn(ir);
      return { kind: numbers.has(length) || numbers.has(length - 1) ? 'bounded' : 'free' };
    }
    const { macro, times, plus } = linearOf(size, forms) ?? constant(0);
    if (!macro) return { kind: 'checked', waivers: size.kind === 'macro' ? [size.name] : [] };
    const settable = macrosBehind(size, ir).filter(({ fixedBy }) => !fixedBy);
    return { kind: 'solved', macro, times, plus, waivers: settable.map(({ name }) => name) };
  };
  // A pointer steps through rows of the declared length, so no input may give them another.
  return (array, dimension) => {
    const rule = ruleFor(array, dimension);
    if (dimension === 0) return rule;
    referred ??= new Set(ir.routines.flatMap((routine) => [...referredIn(routine)]));
    if (!referred.has(array)) return rule;
    return rule.kind === 'solved' ? { ...rule, waivers: [] } : { kind: 'checked', waivers: [] };
  };
}
