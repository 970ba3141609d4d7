// Variables and prototypes: their storage, their sizes and their agreement with earlier declarations.
import type { Declaration, Expression, Statement } from '../../core/checked.ts';
import { isConstant } from '../../core/constants.ts';
import type { Expression as Size, Variable } from '../../core/core.ts';
import { contains } from '../../core/walk.ts';
import { fail } from '../../diagnostics/diagnostics.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import type * as Syntax from '../syntax.ts';
import { asConstant } from './constant-values.ts';
import { conflict, type Context } from './context.ts';
import { checkValue } from './expressions.ts';
import { placeValues } from './initialisers.ts';

export function declareFunction(context: Context, node: Syntax.FunctionDeclaration): void {
  const { name, span } = node.name;
  const { type, storage } = node.specifiers;
  if (!context.atTopLevel && node.body) fail(span, 'a function cannot be defined inside another');
  if (!context.atTopLevel && storage === 'static') {
    fail(span, 'a static prototype belongs at the top level');
  }
  const global = context.globals.get(name);
  if (global) conflict(span, `'${name}' is already a variable`, global.variable.span);
  checkLinkage(context, node);
  context.inScope(() => {
    for (const { name: parameter, readOnly, span } of node.parameters ?? []) {
      if (parameter) {
        context.bind(parameter, { ...parameter, span, storage: 'local', dimensions: [], readOnly });
      }
    }
  });
  const earlier = context.prototypes.get(name);
  const parameters = node.parameters?.length ?? earlier?.parameters;
  if (earlier && (earlier.type !== type || (earlier.parameters ?? parameters) !== parameters)) {
    conflict(span, `this declaration of '${name}' disagrees with another`, earlier.span);
  }
  context.prototypes.set(name, { span, type, parameters });
  context.bind(node.name, { storage: 'function', span });
}

/** A name is `static` in all its declarations or in none. `extern` and a prototype follow suit. */
function checkLinkage(
  context: Context,
  {
    kind,
    name: { name, span },
    specifiers: { storage },
  }: Syntax.FunctionDeclaration | Syntax.VariableDeclaration,
): void {
  const isStatic = storage === 'static';
  const followsSuit = storage === 'extern' || (kind === 'function' && !isStatic);
  const first = context.linkage.get(name);
  if (!first) context.linkage.set(name, { isStatic, span });
  else if (!followsSuit && first.isStatic !== isStatic) {
    conflict(span, `only one of the declarations of '${name}' is static`, first.span);
  }
}

/** Gives the statements that run where the declaration stands. */
export function declareVariable(context: Context, node: Syntax.VariableDeclaration): Statement[] {
  const { name, specifiers, initialiser, span } = node;
  if (specifiers.type === 'void') fail(name.span, 'a variable cannot be void');
  if (node.dimensions.length > 2) fail(span, 'an array has at most two dimensions');
  const isGlobal = context.atTopLevel || specifiers.storage === 'extern';
  // `extern int a[];` takes its length from an earlier declaration.
  const earlier = isGlobal ? context.globals.get(name.name)?.variable.dimensions : undefined;
  const sizes = node.dimensions.map((size, dimension) =>
    size ? checkSize(context, size) : earlier?.[dimension],
  );
  if (sizes.some((size, dimension) => !size && (dimension > 0 || !initialiser))) {
    fail(span, `'${name.name}' needs a size`);
  }
  const { values = [], length = 0 } = initialiser ? placeValues(context, initialiser, sizes) : {};
  const declared: Variable = {
    name: name.name,
    span: name.span,
    storage: isGlobal ? 'global' : specifiers.storage === 'static' ? 'static' : 'local',
    dimensions: sizes.map((size) => size ?? { kind: 'number', value: length, span }),
    readOnly: specifiers.readOnly,
  };
  context.constants.measure(declared);
  const variable = isGlobal ? linkGlobal(context, declared, node) : declared;
  if (variable.storage === 'static') context.lasting.push(variable);
  context.bind(name, variable);

  // An array starts as zeros anyway, and so `{0}` fits at any length that an example gives it.
  const cells = values
    .map(({ indexes, value }) => ({ indexes, value: checkValue(context, value) }))
    .filter(
      ({ indexes, value }) => indexes.length === 0 || value.kind !== 'number' || value.value !== 0,
    );
  const declaration: Declaration = { kind: 'declare', variable, cells, span };
  if (variable.storage === 'local') return withZeroFirst(declaration);
  const varying = cells.find(({ value }) => !isConstant(value));
  if (varying && variable.storage === 'static') {
    fail(varying.value.span, "a static variable's first value must be a constant");
  }
  if (varying) return [declaration];
  if (cells.length > 0) context.prelude.push(declaration);
  return [];
}

function checkSize(context: Context, node: Syntax.Expression): Size {
  const size = asConstant(checkValue(context, node), "an array's size");
  // `len` of a local array copies that array's size, so a chain of them could grow without bound.
  let parts = 0;
  if (contains(size, () => ++parts > LIMITS.nesting)) {
    fail(node.span, `this size has more than ${LIMITS.nesting} parts`);
  }
  const value = context.constants.evaluate(size, "an array's size");
  return value < 0 ? fail(node.span, `an array's size cannot be ${value}`) : size;
}

/** All declarations of one global name are the same variable, and one of them may give it a value. */
function linkGlobal(
  context: Context,
  declared: Variable,
  node: Syntax.VariableDeclaration,
): Variable {
  const { name, span } = declared;
  const asFunction = context.prototypes.get(name);
  if (asFunction) conflict(span, `'${name}' is already a function`, asFunction.span);
  if (node.initialiser && !context.atTopLevel) {
    fail(span, 'an extern variable cannot be given a value here');
  }
  checkLinkage(context, node);
  const global = context.globals.get(name) ?? { variable: declared, defined: false, given: false };
  if (global.variable === declared) context.lasting.push(declared);
  const shapeOf = (variable: Variable): string => context.constants.measure(variable).join();
  if (shapeOf(global.variable) !== shapeOf(declared)) {
    conflict(span, `this declaration of '${name}' disagrees with another`, global.variable.span);
  }
  if (node.initialiser && global.given) {
    conflict(span, `'${name}' is defined twice`, global.variable.span);
  }
  global.given ||= node.initialiser !== undefined;
  global.defined ||= global.given || node.specifiers.storage !== 'extern';
  context.globals.set(name, global);
  return global.variable;
}

/** `int x = x + 1` reads 0 every time. Saying so here spares each back end the special case. */
function withZeroFirst(declaration: Declaration): Statement[] {
  const { variable, cells, span } = declaration;
  if (!contains(declaration, (node) => node.kind === 'place' && node.variable === variable)) {
    return [declaration];
  }
  const assignments = cells.map(({ indexes, value }): Statement => {
    const numbers = indexes.map((index): Expression => ({ kind: 'number', value: index, span }));
    const place = { kind: 'place', variable, indexes: numbers, span } as const;
    return { kind: 'evaluate', operand: { kind: 'assign', place, value, span }, span };
  });
  return [{ ...declaration, cells: [] }, ...assignments];
}
