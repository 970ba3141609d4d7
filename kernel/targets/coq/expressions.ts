// Expressions in Gallina. What may fault, and each call, is bound in a step of its own, from
// left to right, and what remains is a plain term.
import { isTruthValue, typeOf } from '../../core/build.ts';
import type { Declaration, Expression, Place, Variable } from '../../core/core.ts';
import { listedValues } from '../../core/initial-values.ts';
import { BINARY, type WrittenOperator } from '../../core/operators.ts';
import { atom, type Printed } from '../../core/text/printed.ts';
import { holds, INT, type IntegerType, isReal, wrapTo } from '../../core/types.ts';
import type { ActionWriter, Context } from './context.ts';
import { applied, enclosed, listOf, loose, numeral, operation } from './terms.ts';

type Operator = (left: Printed, right: Printed) => Printed;

const count = (term: Printed): Printed => operation('mod', term, numeral(32));

/** On unbounded integers. A comparison gives a `bool`. */
const OPERATORS: Record<WrittenOperator, Operator> = {
  '|': (left, right) => applied('Z.lor', left, right),
  '^': (left, right) => applied('Z.lxor', left, right),
  '&': (left, right) => applied('Z.land', left, right),
  '==': (left, right) => operation('=?', left, right),
  '!=': (left, right) => applied('negb', operation('=?', left, right)),
  '<': (left, right) => operation('<?', left, right),
  '<=': (left, right) => operation('<=?', left, right),
  '>': (left, right) => operation('>?', left, right),
  '>=': (left, right) => operation('>=?', left, right),
  '<<': (left, right) => applied('Z.shiftl', left, count(right)),
  '>>': (left, right) => applied('Z.shiftr', left, count(right)),
  '+': (left, right) => operation('+', left, right),
  '-': (left, right) => operation('-', left, right),
  '*': (left, right) => operation('*', left, right),
  '/': (left, right) => applied('Z.quot', left, right),
  '%': (left, right) => applied('Z.rem', left, right),
  min: (left, right) => applied('Z.min', left, right),
  max: (left, right) => applied('Z.max', left, right),
};

/** These may give a value outside their type. So may a signed `/`. */
const OVERFLOWING: readonly WrittenOperator[] = ['<<', '+', '-', '*'];

/** The type's value for any integer. */
function wrapped(term: Printed, { name, low, high }: IntegerType): Printed {
  if (name === INT.name) return applied('wrap', term);
  if (name === 'bool') return applied('Z.b2z', OPERATORS['!='](term, numeral(0)));
  const [count, half] = [numeral(high - low + 1), numeral(-low)];
  if (low === 0) return operation('mod', term, count);
  return operation('-', operation('mod', operation('+', term, half), count), half);
}

/** The field that holds the length of a global's rows, since it may have none. */
export function widthFieldOf({ names }: Context, variable: Variable): string {
  return `${names.of(variable)}'width`;
}

/** Whether its name is bound to its contents. */
export function isPlainLocal({ context }: ActionWriter, variable: Variable): boolean {
  return variable.storage === 'local' && !variable.pointer && !context.memory.holdsLocal(variable);
}

/** All the cells in a variable's row of the memory. */
export function rowOf(out: ActionWriter, variable: Variable): Printed {
  const { memory } = out.context;
  const reading = applied('get', out.read(memory.field), memory.rowOf(variable));
  return atom(out.bind(out.temporary('cells'), reading));
}

export function contentsOf(out: ActionWriter, variable: Variable): Printed {
  const { names, memory } = out.context;
  const { storage, pointer, dimensions } = variable;
  if (storage !== 'local') return out.read(names.of(variable));
  if (isPlainLocal(out, variable)) return atom(names.of(variable));
  const cells = rowOf(out, variable);
  return memory.shaped(dimensions.length, cells, () => {
    const [height, width] = dimensions.map((size) => valueOf(out, size));
    return [pointer ? operation('/', applied('len', cells), width) : height, width];
  });
}

/** The place of some real numbers, after a check of each index. */
function realsAt(out: ActionWriter, { variable, indexes }: Place): Printed {
  const { names } = out.context;
  return indexes.reduce(
    (array, index, dimension) => {
      const [position, size] = [index, variable.dimensions[dimension]].map((each) =>
        valueOf(out, each),
      );
      const isInside = operation(
        '&&',
        operation('<=?', numeral(0), position),
        operation('<?', position, size),
      );
      out.perform(applied('require', isInside, 'IndexOutOfBounds'));
      return applied(names.add('Item'), array, position);
    },
    atom(names.of(variable)),
  );
}

function fetch(out: ActionWriter, { variable, indexes }: Place): Printed {
  const positions = indexes.map((index) => valueOf(out, index));
  const contents = contentsOf(out, variable);
  if (indexes.length === 0) return contents;
  const reading = applied(indexes.length === 1 ? 'get' : 'get2', contents, ...positions);
  return atom(out.bind(out.temporary(variable.name), reading));
}

export function callOf(
  out: ActionWriter,
  { callee, operands }: Expression & { kind: 'call' },
): Printed {
  const { names, memory, extras, footprints } = out.context;
  const values = operands.map((operand) =>
    operand.kind === 'pointer' ? memory.rowOf(operand.variable) : valueOf(out, operand),
  );
  if (footprints.changesGlobals(callee)) out.knowsGlobals = false;
  const leading = extras.get(callee)!.map((extra) => names.add(extra));
  return applied(names.of(callee), ...leading, ...values);
}

function compute(
  out: ActionWriter,
  { type, operator, left, right }: Expression & { kind: 'binary' },
): Printed {
  const [first, second] = [valueOf(out, left), valueOf(out, right)];
  const isSafe = !BINARY[operator].divides || (right.kind === 'number' && right.value !== 0);
  const checked = isSafe
    ? second
    : atom(out.bind(out.temporary('divisor'), applied('divisor', second)));
  const term = OPERATORS[operator](first, checked);
  const overflows = OVERFLOWING.includes(operator) || (operator === '/' && type.low < 0);
  return overflows ? wrapped(term, type) : term;
}

function compare(out: ActionWriter, node: Expression & { kind: 'pointers' }): Printed {
  const { names, memory } = out.context;
  const [left, right] = [node.left, node.right].map(({ variable }) => memory.rowOf(variable));
  if (node.operator !== '-') return OPERATORS[node.operator](left, right);
  out.perform(applied('require', OPERATORS['=='](left, right), names.add('UnrelatedPointers')));
  return numeral(0);
}

/** Only the side that is chosen takes its steps. `plainly` writes the choice if neither has any. */
function choose(
  out: ActionWriter,
  test: Printed,
  sides: readonly ((out: ActionWriter) => Printed)[],
  plainly: Operator,
): Printed {
  const inner = sides.map(() => out.inner());
  const [ifTrue, ifFalse] = sides.map((side, at) => side(inner[at]));
  if (inner.every(({ lines }) => lines.length === 0)) return plainly(ifTrue, ifFalse);
  out.knowsGlobals = false;
  const choice = [
    ...enclosed(`if ${test.text} then`, inner[0].giving(ifTrue), ''),
    ...enclosed('else', inner[1].giving(ifFalse), ''),
  ];
  return atom(out.bind(out.temporary('chosen'), choice));
}

/** Whether the expression is not 0, as a `bool`. */
export function truthOf(out: ActionWriter, node: Expression): Printed {
  if (!isTruthValue(node)) return OPERATORS['!='](valueOf(out, node), numeral(0));
  if (node.kind === 'unary') return applied('negb', truthOf(out, node.operand));
  if (node.kind === 'pointers') return compare(out, node);
  if (node.kind !== 'logical') return compute(out, node as Expression & { kind: 'binary' });
  const left = truthOf(out, node.left);
  const right = (inner: ActionWriter): Printed => truthOf(inner, node.right);
  return node.operator === '&&'
    ? choose(out, left, [right, () => atom('false')], (term) => operation('&&', left, term))
    : choose(out, left, [() => atom('true'), right], (_, term) => operation('||', left, term));
}

export function valueOf(out: ActionWriter, node: Expression): Printed {
  if (node.kind === 'logical' || isTruthValue(node)) return applied('Z.b2z', truthOf(out, node));
  switch (node.kind) {
    case 'number':
      return numeral(node.value);
    case 'macro':
      return out.read(out.context.names.ofMacro(node.name));
    case 'length':
      if (isReal(node.variable.type)) return valueOf(out, node.variable.dimensions[node.dimension]);
      return node.dimension === 0
        ? applied('len', contentsOf(out, node.variable))
        : out.read(widthFieldOf(out.context, node.variable));
    case 'place':
      return isReal(node.variable.type) ? realsAt(out, node) : fetch(out, node);
    case 'unary': {
      const { type, operator, operand } = node;
      if (operator === '-' && operand.kind === 'number') {
        return numeral(wrapTo(type, -operand.value));
      }
      const term = valueOf(out, operand);
      if (operator === '~') {
        return type.low < 0 ? applied('Z.lnot', term) : operation('-', numeral(type.high), term);
      }
      return wrapped(applied(operator === '-' ? 'Z.opp' : 'Z.abs', term), type);
    }
    case 'convert': {
      const { type, operand } = node;
      if (operand.kind === 'number') return numeral(wrapTo(type, operand.value));
      const term = valueOf(out, operand);
      return holds(type, typeOf(operand)) ? term : wrapped(term, type);
    }
    case 'pointers':
      return compare(out, node);
    case 'binary':
      return compute(out, node);
    case 'conditional': {
      const test = truthOf(out, node.test);
      const sides = [node.ifTrue, node.ifFalse].map(
        (side) => (inner: ActionWriter) => valueOf(inner, side),
      );
      return choose(out, test, sides, (ifTrue, ifFalse) =>
        loose(`if ${test.text} then ${ifTrue.text} else ${ifFalse.text}`),
      );
    }
    case 'call': {
      const action = callOf(out, node);
      return atom(out.bind(out.temporary(node.callee.name), action));
    }
  }
}

/** A list, or a list of rows. */
export function cellsOf(
  values: readonly (string | number | readonly (string | number)[])[],
): Printed {
  return listOf(
    values.map((value) => (typeof value === 'object' ? cellsOf(value).text : `${value}`)),
  );
}

/** The action that gives an array its first contents. */
export function newArray(out: ActionWriter, node: Declaration): Printed {
  const sizes = node.variable.dimensions.map((size) => valueOf(out, size));
  const values = listedValues(node, (value) => valueOf(out, value).text);
  return applied(sizes.length === 1 ? 'array' : 'matrix', ...sizes, cellsOf(values));
}
