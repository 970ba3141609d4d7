// Variables: their storage, their sizes and their agreement with earlier declarations.
import { literal, placeOf, pointing } from '../../core/build.ts';
import type { Declaration, Expression, Node, Statement } from '../../core/checked.ts';
import { isConstant } from '../../core/constants.ts';
import type { Expression as Size, Variable } from '../../core/core.ts';
import { isAsking } from '../../core/holes.ts';
import { isReal } from '../../core/types.ts';
import { contains, variableOf } from '../../core/walk.ts';
import { fail } from '../../diagnostics/diagnostics.ts';
import { refuse } from '../refusals.ts';
import type * as Syntax from '../syntax.ts';
import { conflict, type Context } from './context.ts';
import { checkConverted } from './expressions.ts';
import { placeValues, scalarIn } from './initialisers.ts';
import { checkPointer } from './pointers.ts';
import { checkRealDeclaration, checkRealValue } from './reals.ts';
import {
  checkSize,
  type Declared,
  declareTypedef,
  integerIn,
  pointeeOf,
  resolveType,
} from './types.ts';

/** A name is `static` in all its declarations or in none. `extern` and a prototype follow suit. */
export function checkLinkage(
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
  if (specifiers.storage === 'typedef') {
    declareTypedef(context, node);
    return [];
  }
  const resolved = resolveType(context, specifiers, node, span);
  const type = integerIn(resolved, name.span);
  const isGlobal = context.atTopLevel || specifiers.storage === 'extern';
  if (resolved.pointer) {
    if (isGlobal || specifiers.storage) refuse(span, 'pointers in globals or static variables');
    return declarePointer(context, node, resolved);
  }
  const sizes = [...resolved.dimensions];
  const storage = isGlobal ? 'global' : specifiers.storage === 'static' ? 'static' : 'local';
  if (isReal(type)) checkRealDeclaration(node, storage, sizes.length);
  if (isGlobal && sizes.length > 0) sizes[0] ??= lengthFromElsewhere(context, node, resolved);
  if (sizes.some((size, dimension) => !size && (dimension > 0 || !initialiser))) {
    fail(span, `'${name.name}' needs a size`);
  }
  const { values = [], length = 0 } = initialiser
    ? placeValues(context, initialiser, type, sizes)
    : {};
  const declared: Variable = {
    name: name.name,
    span: name.span,
    storage,
    type,
    dimensions: sizes.map((size) => size ?? literal(length, span)),
    readOnly: resolved.readOnly,
  };
  context.constants.measure(declared);
  const variable = isGlobal ? linkGlobal(context, declared, node) : declared;
  if (variable.storage === 'static') context.lasting.push(variable);
  context.bind(name, variable);

  // An array starts as zeros anyway, and so `{0}` fits at any length that an example gives it.
  const cells = values
    .map(({ indexes, value }) => ({
      indexes,
      value: isReal(type)
        ? checkRealValue(context, value, variable)
        : checkConverted(context, value, type, sizes.length > 0 ? undefined : placeOf(variable)),
    }))
    .filter(
      ({ indexes, value }) => indexes.length === 0 || value.kind !== 'number' || value.value !== 0,
    );
  const declaration: Declaration = { kind: 'declare', variable, cells, span };
  if (variable.storage === 'local') return withZeroFirst(declaration);
  const varying = cells.find(({ value }) => !isConstant(value));
  if (variable.storage === 'static') {
    const wrong = cells.find(({ value }) => !isConstantButForHoles(value));
    if (wrong) fail(wrong.value.span, "a static variable's first value must be a constant");
  } else if (varying) return [declaration];
  if (cells.length > 0) context.prelude.push(declaration);
  return [];
}

/** `extern int a[];` takes its length from another declaration, which may come before or after it. */
function lengthFromElsewhere(
  context: Context,
  { name: { name }, initialiser, span }: Syntax.VariableDeclaration,
  { type, dimensions }: Declared,
): Size | undefined {
  const earlier = context.globals.get(name);
  if (earlier) return earlier.variable.dimensions[0];
  const later = context.completions.get(name);
  if (initialiser || later?.dimensions.length !== dimensions.length) return undefined;
  if (dimensions.includes(undefined, 1)) return undefined;
  const [written] = later.dimensions;
  if (!written && isReal(type)) return undefined;
  return context.inOutermostScope(() =>
    written
      ? checkSize(context, written)
      : literal(placeValues(context, later.initialiser!, type!, dimensions).length!, span),
  );
}

function isConstantButForHoles(value: Expression): boolean {
  const varies = (node: Node): boolean =>
    node.kind === 'call'
      ? !isAsking(node)
      : node.kind === 'place' || node.kind === 'pointer' || node.kind === 'sequence';
  return !contains(value, varies) && !contains(value, ({ kind }) => kind === 'putchar');
}

function declarePointer(
  context: Context,
  node: Syntax.VariableDeclaration,
  declared: Declared,
): Statement[] {
  const { name, span } = node.name;
  const to = pointeeOf(declared, node.span);
  const variable: Variable = {
    name,
    span,
    storage: 'local',
    ...pointing(to, span),
    pointer: declared.pointer,
  };
  context.bind(node.name, variable);
  const written = node.initialiser && scalarIn(node.initialiser);
  const declaration: Declaration = { kind: 'declare', variable, cells: [], span: node.span };
  if (!written) return [declaration];
  const target = checkPointer(context, written, to);
  if (!contains(target, (part) => variableOf(part) === variable)) {
    return [{ ...declaration, target }];
  }
  return [declaration, { kind: 'point', variable, value: target, span: node.span }];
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
  const shapeOf = (variable: Variable): string =>
    [variable.type.name, ...context.constants.measure(variable)].join();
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
  if (
    !contains(
      declaration,
      (node) => node.kind !== 'length' && node !== declaration && variableOf(node) === variable,
    )
  ) {
    return [declaration];
  }
  const assignments = cells.map(({ indexes, value }): Statement => {
    const numbers = indexes.map((index) => literal(index, span));
    const place = { kind: 'place', variable, indexes: numbers, span } as const;
    return { kind: 'evaluate', operand: { kind: 'assign', place, value, span }, span };
  });
  return [{ ...declaration, cells: [] }, ...assignments];
}
