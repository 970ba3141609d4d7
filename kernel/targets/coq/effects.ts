// Effects and declarations, as steps of an action. A local gets its new value from a
// `let` of the same name.
import { storedBy } from '../../core/build.ts';
import type { Declaration, Effect, Expression, Place, Variable } from '../../core/core.ts';
import { isArrayItem } from '../../core/queries.ts';
import { atom, type Printed } from '../../core/text/printed.ts';
import type { ActionWriter } from './context.ts';
import { callOf, contentsOf, newArray, truthOf, valueOf } from './expressions.ts';
import { applied, listOf, numeral } from './terms.ts';

/** Gives an array what `action` makes of it. */
function renew(out: ActionWriter, variable: Variable, action: Printed): void {
  const name = out.context.names.of(variable);
  if (variable.storage === 'local') out.bind(name, action);
  else out.write(name, atom(out.bind(out.temporary(variable.name), action)));
}

function store(out: ActionWriter, { variable, indexes }: Place, value: Printed): void {
  const name = out.context.names.of(variable);
  if (indexes.length > 0) {
    const positions = indexes.map((index) => valueOf(out, index));
    const setter = indexes.length === 1 ? 'set' : 'set2';
    renew(out, variable, applied(setter, contentsOf(out, variable), ...positions, value));
  } else if (variable.storage === 'local') out.define(name, value);
  else out.write(name, value);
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
  const { variable, cells } = node;
  const name = out.context.names.of(variable);
  if (variable.dimensions.length > 0) out.bind(name, newArray(out, node));
  else out.define(name, cells[0] ? valueOf(out, cells[0].value) : numeral(0));
}
