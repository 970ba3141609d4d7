// `property` and `assume`.
import { literal, unary } from '../../core/build.ts';
import type { Statement } from '../../core/checked.ts';
import type { Routine, Variable } from '../../core/core.ts';
import type { Property } from '../../core/properties.ts';
import { INT, isReal } from '../../core/types.ts';
import { fail } from '../../diagnostics/diagnostics.ts';
import type * as Syntax from '../syntax.ts';
import { conflict, type Context } from './context.ts';
import { checkTest, withoutMacros } from './expressions.ts';
import { withTemporaries } from './functions.ts';
import { checkStatements } from './statements.ts';
import { integerIn, resolveType } from './types.ts';

export function noteProperty(context: Context, node: Syntax.Property): void {
  const { name, span } = node.name;
  const earlier = context.properties.get(name);
  if (earlier) conflict(span, `the property '${name}' is defined twice`, earlier.name.span);
  context.properties.set(name, node);
}

function parameterOf(context: Context, node: Syntax.Parameter): Variable {
  const { name, span } = node.name ?? fail(node.span, 'this parameter needs a name');
  const declared = resolveType(context, node.specifiers, node, node.span);
  if (isReal(declared.type)) {
    fail(
      node.span,
      'a property cannot have a float as a parameter',
      'it is checked for all values of integers',
    );
  }
  const dimensions = declared.dimensions.filter((size) => size !== undefined);
  if (declared.pointer || dimensions.length < declared.dimensions.length) {
    const hint = `make it an array with a size, as in int ${name}[4]`;
    fail(node.span, `a property is checked for all values of '${name}', so it needs a size`, hint);
  }
  const [type, { readOnly }] = [integerIn(declared, node.span), declared];
  const variable: Variable = { name, span, storage: 'global', type, dimensions, readOnly };
  context.constants.measure(variable);
  context.bind(variable, variable);
  return variable;
}

export function checkProperty(
  context: Context,
  node: Syntax.Property,
): Omit<Property, 'skipsStatements'> {
  const { name, span } = node.name;
  const routine: Routine = { name, span, parameters: [], result: INT, body: [] };
  const outer = context.current;
  context.current = { routine, temporaries: [], isProperty: true };
  const parameters = context.inScope(() => {
    const variables = node.parameters.map((each) => parameterOf(context, each));
    const body = checkStatements(context, node.body, {});
    const end = checkPropertyReturn({ kind: 'return', span });
    context.bodies.set(routine, withTemporaries(context, [...body, end]));
    return variables;
  });
  const { assumes = false } = context.current;
  context.current = outer;
  // Messages leave such a suffix out, and the compiler's own never begin with a zero.
  const suffix = `.0${[...context.properties.keys()].indexOf(name)}`;
  for (const each of parameters) Object.assign(each, { name: each.name + suffix });
  return { name, span, parameters, routine, assumes };
}

export function checkPropertyReturn({
  value,
  span,
}: Syntax.Statement & { kind: 'return' }): Statement {
  if (value) fail(value.span, 'a property gives no value', 'write assert(…) to say what must hold');
  return { kind: 'return', value: literal(1, span), span };
}

/** What the statement `written;` means, if it is a property's `assume`. A sketch's own `assume` comes first. */
export function checkAssumption(
  context: Context,
  written: Syntax.Expression,
): Statement | undefined {
  const node = withoutMacros(written);
  if (!context.current.isProperty || node.kind !== 'call' || node.callee.name !== 'assume') {
    return undefined;
  }
  if (context.isValue('assume') || context.definitions.has('assume')) return undefined;
  const { operands, span } = node;
  if (operands.length !== 1) fail(span, `'assume' takes 1 argument, not ${operands.length}`);
  context.current.assumes = true;
  const test = unary('!', checkTest(context, operands[0]));
  const body: Statement = { kind: 'return', value: literal(0, span), span };
  return { kind: 'if', arms: [{ test, body }], span };
}
