// Effects and declarations, as steps of an action. A local gets its new value from a
// `let` of the same name.
import { storedBy } from '../../core/build.ts';
import type { Declaration, Effect, Expression, Place, Pointer, Variable } from '../../core/core.ts';
import { isArrayItem } from '../../core/queries.ts';
import { atom, type Printed } from '../../core/text/printed.ts';
import type { ActionWriter } from './context.ts';
import {
  callOf,
  contentsOf,
  isPlainLocal,
  newArray,
  rowOf,
  truthOf,
  valueOf,
} from './expressions.ts';
import { applied, listOf, numeral, operation } from './terms.ts';

/** Gives a variable, or the array that a pointer refers to, new contents. */
function replace(out: ActionWriter, variable: Variable, value: Printed): void {
  const { names, memory } = out.context;
  if (variable.storage !== 'local') return out.write(names.of(variable), value);
  if (isPlainLocal(out, variable)) return void out.define(names.of(variable), value);
  let cells = memory.flat(variable.dimensions.length, value);
  if (variable.pointer && variable.dimensions.length === 2) {
    // The array may end with a part of a row.
    const rest = applied('List.skipn', applied('List.length', cells), rowOf(out, variable));
    cells = operation('++', cells, rest);
  }
  out.write(memory.field, applied('put', out.read(memory.field), memory.rowOf(variable), cells));
}

/** Gives an array what `action` makes of it. */
function renew(out: ActionWriter, variable: Variable, action: Printed): void {
  if (isPlainLocal(out, variable)) out.bind(out.context.names.of(variable), action);
  else replace(out, variable, atom(out.bind(out.temporary(variable.name), action)));
}

function store(out: ActionWriter, { variable, indexes }: Place, value: Printed): void {
  if (indexes.length === 0) return replace(out, variable, value);
  const positions = indexes.map((index) => valueOf(out, index));
  const setter = indexes.length === 1 ? 'set' : 'set2';
  renew(out, variable, applied(setter, contentsOf(out, variable), ...positions, value));
}

function point(out: ActionWriter, variable: Variable, target: Pointer | undefined): void {
  const { names, memory } = out.context;
  out.define(names.of(variable), memory.rowOf(target?.variable));
}

function swap(out: ActionWriter, left: Place, right: Place): void {
  const { variable } = left;
  if (variable === right.variable && variable.dimensions.length === 1) {
    const positions = [left, right].map(({ indexes }) => valueOf(out, indexes[0]));
    return renew(out, variable, applied('swap', contentsOf(out, variable), ...positions));
  }
  const [first, second] = [left, right].map((place) => {
    const value = valueOf(out, place);
    return atom(out.define(out.temporary('old'), value));
  });
  store(out, left, second);
  store(out, right, first);
}

function itemsOf(out: ActionWriter, items: readonly Expression[]): Printed {
  const terms = items.map((item) => valueOf(out, item));
  if (!items.some(isArrayItem)) return listOf(terms.map(({ text }) => text));
  const lists = items.map((item, at) => {
    const open = item.kind === 'place' ? item.variable.dimensions.length - item.indexes.length : 0;
    return [listOf([terms[at].text]), terms[at], applied('List.concat', terms[at])][open];
  });
  return lists.length === 1
    ? lists[0]
    : applied('List.concat', listOf(lists.map(({ text }) => text)));
}

export function addEffect(out: ActionWriter, node: Effect): void {
  switch (node.kind) {
    case 'assign':
      return store(out, node.place, valueOf(out, storedBy(node)));
    case 'point':
      return point(out, node.variable, node.value);
    case 'swap':
      return swap(out, node.left, node.right);
    case 'print':
      return out.perform(applied('print', itemsOf(out, node.operands)));
    case 'putchar':
      return out.perform(applied('putchar', valueOf(out, node.operand)));
    case 'assert': {
      const why = node.refusal ? 'HoleRefused' : 'AssertionFailed';
      return out.perform(applied('require', truthOf(out, node.operand), why));
    }
    case 'evaluate': {
      const { operand } = node;
      if (operand.kind === 'call' && !operand.callee.result) {
        out.perform(callOf(out, operand));
      } else valueOf(out, operand);
    }
  }
}

export function addDeclaration(out: ActionWriter, node: Declaration): void {
  const { variable, cells, target } = node;
  if (variable.pointer) point(out, variable, target);
  else if (variable.dimensions.length > 0) renew(out, variable, newArray(out, node));
  else replace(out, variable, cells[0] ? valueOf(out, cells[0].value) : numeral(0));
}
