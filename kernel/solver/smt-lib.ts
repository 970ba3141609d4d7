// Formulas as SMT-LIB text, in the logic QF_BV. A truth is a Bool, and any other formula is a bit-vector
// that is only as wide as its range needs. No text from a sketch goes into it.
import { partsInOrder } from './evaluate.ts';
import { deniedBy, type Formula, type FormulaOperator } from './formulas.ts';
import { hull, isTruth, signedWidthOf, widthOf } from './ranges.ts';

type Binary = Formula & { kind: 'binary' };

/** The low bits of their results depend only on the low bits of their operands. */
const MODULAR: Partial<Record<FormulaOperator, string>> = {
  ...{ '+': 'bvadd', '-': 'bvsub', '*': 'bvmul' },
  ...{ '&': 'bvand', '|': 'bvor', '^': 'bvxor' },
};

const LOGICAL: Partial<Record<FormulaOperator, string>> = {
  ...{ '&': 'and', '|': 'or', '^': 'xor', '==': '=' },
};

function symbolOf({ id }: Formula): string {
  return `f${id}`;
}

function literal(value: number, width: number): string {
  return `(_ bv${(value >>> 0) % 2 ** width} ${width})`;
}

function resized(text: string, from: number, to: number, isSigned: boolean): string {
  if (to === from) return text;
  if (to < from) return `((_ extract ${to - 1} 0) ${text})`;
  return `((_ ${isSigned ? 'sign' : 'zero'}_extend ${to - from}) ${text})`;
}

/** Its lowest bits. */
function bits(formula: Formula, width: number): string {
  if (formula.kind === 'number') return literal(formula.value, width);
  if (!isTruth(formula)) {
    return resized(symbolOf(formula), widthOf(formula), width, formula.low < 0);
  }
  return `(ite ${symbolOf(formula)} ${literal(1, width)} ${literal(0, width)})`;
}

function bool(truth: Formula): string {
  return truth.kind === 'number' ? String(truth.value !== 0) : symbolOf(truth);
}

function isBelow({ operator, left, right }: Binary): string {
  const both = hull(left, right);
  const compare = both.low >= 0 || operator.startsWith('u') ? 'bvult' : 'bvslt';
  return `(${compare} ${bits(left, widthOf(both))} ${bits(right, widthOf(both))})`;
}

function shifted({ operator, left, right }: Binary, width: number): string {
  const needed = operator === 'u>>' ? 32 : Math.max(width, widthOf(left), 5);
  const shift = operator === '<<' ? 'shl' : operator === '>>' && left.low < 0 ? 'ashr' : 'lshr';
  const count = resized(bits(right, 5), 5, needed, false);
  return resized(`(bv${shift} ${bits(left, needed)} ${count})`, needed, width, false);
}

function divided({ operator, left, right }: Binary, width: number): string {
  const both = hull(left, right);
  const isUnsigned = both.low >= 0 || operator.startsWith('u');
  // With one more bit, the lowest value over -1 wraps only where it does in 32.
  const exact = both.low >= 0 ? widthOf(both) : isUnsigned ? 32 : signedWidthOf(both) + 1;
  const needed = Math.min(32, Math.max(width, exact));
  const [divisor, zero] = [bits(right, needed), literal(0, needed)];
  const name = `bv${isUnsigned ? 'u' : 's'}${operator.endsWith('/') ? 'div' : 'rem'}`;
  const result = `(${name} ${bits(left, needed)} ${divisor})`;
  const mayBeZero = right.low <= 0 && right.high >= 0;
  const total = mayBeZero ? `(ite (= ${divisor} ${zero}) ${zero} ${result})` : result;
  return resized(total, needed, width, false);
}

function vector(formula: Binary, width: number): string {
  const { operator, left, right } = formula;
  const [first, second] = [bits(left, width), bits(right, width)];
  if (operator in MODULAR) return `(${MODULAR[operator]} ${first} ${second})`;
  if (operator.endsWith('min')) return `(ite ${isBelow(formula)} ${first} ${second})`;
  if (operator.endsWith('max')) return `(ite ${isBelow(formula)} ${second} ${first})`;
  return ['<<', '>>', 'u>>'].includes(operator) ? shifted(formula, width) : divided(formula, width);
}

function proposition(formula: Binary): string {
  const { operator, left, right } = formula;
  const both = hull(left, right);
  if (deniedBy(formula)) return `(not ${bool(left)})`;
  if (isTruth(both) && operator in LOGICAL) {
    return `(${LOGICAL[operator]} ${bool(left)} ${bool(right)})`;
  }
  if (operator === '==') return `(= ${bits(left, widthOf(both))} ${bits(right, widthOf(both))})`;
  return operator === '<' || operator === 'u<' ? isBelow(formula) : `(= ${vector(formula, 1)} #b1)`;
}

function definition(formula: Formula & { kind: 'binary' | 'conditional' }): string {
  const width = widthOf(formula);
  if (formula.kind === 'binary') {
    return isTruth(formula) ? proposition(formula) : vector(formula, width);
  }
  const arms = [formula.ifTrue, formula.ifFalse].map((arm) =>
    isTruth(formula) ? bool(arm) : bits(arm, width),
  );
  return `(ite ${bool(formula.test)} ${arms.join(' ')})`;
}

function declaration(unknown: Formula & { kind: 'unknown' }): string {
  const [name, width, { low, high }] = [symbolOf(unknown), widthOf(unknown), unknown.range];
  if (isTruth(unknown)) return `(declare-const ${name} Bool)`;
  const declared = `(declare-const ${name} (_ BitVec ${width}))`;
  if (high - low + 1 === 2 ** width) return declared;
  const above = low === 0 ? name : `(bvsub ${name} ${literal(low, width)})`;
  return `${declared}\n(assert (bvule ${above} ${literal(high - low, width)}))`;
}

/** Declares the unknowns, and asserts that none of the conditions is 0. It has no `check-sat`. */
export function printSmtLib(
  conditions: readonly Formula[],
  parts = partsInOrder(conditions),
): string {
  const declarations = parts.flatMap((part) => (part.kind === 'unknown' ? declaration(part) : []));
  // z3 reads nested `let`s in linear time, which is not so for a chain of `define-fun`s.
  const bindings = parts.flatMap((part) =>
    part.kind === 'unknown' || part.kind === 'number'
      ? []
      : `(let ((${symbolOf(part)} ${definition(part)}))`,
  );
  const truths = conditions.map((each) =>
    isTruth(each) ? bool(each) : `(distinct ${bits(each, 32)} ${literal(0, 32)})`,
  );
  const body = `(and true ${truths.join(' ')})${')'.repeat(bindings.length)})`;
  return ['(set-logic QF_BV)', ...declarations, '(assert', ...bindings, body, ''].join('\n');
}

/** Asks for the values of the unknowns among the parts. */
export function printGetValues(parts: readonly Formula[]): string {
  const unknowns = parts.filter(({ kind }) => kind === 'unknown');
  return `(get-value (${unknowns.map(symbolOf).join(' ')}))`;
}

/** Reads the answer to `printGetValues`. An unknown that it leaves out has the value nearest to 0. */
export function readValues(text: string): (unknown: Formula & { kind: 'unknown' }) => number {
  const pairs = text.matchAll(/\((f\d+) (?:#([xb]\w+)|(true|false))\)/g);
  const values = new Map(
    Array.from(pairs, ([, name, digits, truth]) => [
      name,
      digits ? Number(`0${digits}`) : Number(truth === 'true'),
    ]),
  );
  return (unknown) => {
    const value = values.get(symbolOf(unknown));
    if (value === undefined) return Math.min(unknown.range.high, Math.max(unknown.range.low, 0));
    const unused = unknown.low < 0 ? 32 - widthOf(unknown) : 0;
    return (value << unused) >> unused;
  };
}
