// The simple statements of a sequenced sketch, as steps of an action. A local gets its new value from a
// `let` of the same name.
import type { Declaration, Expression, Place, Variable } from '../../language/sketch.ts';
import { atom, type Printed } from '../text/printed.ts';
import { annotationsOf } from '../tree/annotations.ts';
import { asAssignment, binary } from '../tree/build.ts';
import { isArrayItem } from '../tree/queries.ts';
import type { Steps } from './context.ts';
import { callOf, contentsOf, newArray, truthOf, valueOf } from './expressions.ts';
import { applied, listOf, numeral } from './terms.ts';

/** Gives an array what `action` makes of it. */
function renew(steps: Steps, variable: Variable, action: Printed): void {
  const name = steps.context.names.of(variable);
  if (variable.storage === 'local') steps.bind(name, action);
  else steps.write(name, atom(steps.bind(steps.temporary(variable.name), action)));
}

function store(steps: Steps, { variable, indexes }: Place, value: Printed): void {
  const name = steps.context.names.of(variable);
  if (indexes.length > 0) {
    const positions = indexes.map((index) => valueOf(steps, index));
    const setter = indexes.length === 1 ? 'set' : 'set2';
    renew(steps, variable, applied(setter, contentsOf(steps, variable), ...positions, value));
  } else if (variable.storage === 'local') steps.define(name, value);
  else steps.write(name, value);
}

function swap(steps: Steps, left: Place, right: Place): void {
  const { variable } = left;
  if (variable === right.variable && variable.dimensions.length === 1) {
    const positions = [left, right].map(({ indexes }) => valueOf(steps, indexes[0]));
    return renew(steps, variable, applied('swap', contentsOf(steps, variable), ...positions));
  }
  const [first, second] = [left, right].map((place) => {
    const value = valueOf(steps, place);
    return atom(steps.define(steps.temporary('old'), value));
  });
  store(steps, left, second);
  store(steps, right, first);
}

function itemsOf(steps: Steps, items: readonly Expression[]): Printed {
  const terms = items.map((item) => valueOf(steps, item));
  if (!items.some(isArrayItem)) return listOf(terms.map(({ text }) => text));
  const lists = items.map((item, at) => {
    const open = item.kind === 'place' ? item.variable.dimensions.length - item.indexes.length : 0;
    return [listOf([terms[at].text]), terms[at], applied('List.concat', terms[at])][open];
  });
  return lists.length === 1
    ? lists[0]
    : applied('List.concat', listOf(lists.map(({ text }) => text)));
}

export function addEffect(steps: Steps, node: Expression): void {
  switch (node.kind) {
    case 'sequence':
      addEffect(steps, node.left);
      return addEffect(steps, node.right);
    case 'assign':
    case 'increment': {
      const { place, operator, value } = asAssignment(node);
      return store(steps, place, valueOf(steps, operator ? binary(place, operator, value) : value));
    }
    case 'swap':
      return swap(steps, node.left, node.right);
    case 'print':
      return steps.perform(applied('print', itemsOf(steps, node.operands)));
    case 'putchar':
      return steps.perform(applied('putchar', valueOf(steps, node.operand)));
    case 'assert': {
      const why = annotationsOf(node).refusal ? 'HoleRefused' : 'AssertionFailed';
      return steps.perform(applied('require', truthOf(steps, node.operand), why));
    }
    default:
      if (node.kind === 'call' && !node.callee.returnsValue) steps.perform(callOf(steps, node));
      else valueOf(steps, node);
  }
}

export function addDeclaration(steps: Steps, node: Declaration): void {
  const { variable, cells } = node;
  const name = steps.context.names.of(variable);
  if (variable.dimensions.length > 0) steps.bind(name, newArray(steps, node));
  else steps.define(name, cells[0] ? valueOf(steps, cells[0].value) : numeral(0));
}
