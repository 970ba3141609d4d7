// What a declaration's words and its declarator make of a type; typedefs and enums.
import { binary, cast } from '../../core/build.ts';
import type { Expression } from '../../core/checked.ts';
import { isConstant } from '../../core/constants.ts';
import type { Expression as Size, Pointee } from '../../core/core.ts';
import { remembered } from '../../core/remembered.ts';
import {
  type Enumerator,
  INT,
  type IntegerType,
  isReal,
  problemWithRank,
  type TypeDefinition,
  TYPES,
  UNSIGNED,
} from '../../core/types.ts';
import { contains } from '../../core/walk.ts';
import { fail } from '../../diagnostics/diagnostics.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import type { Span } from '../../diagnostics/source.ts';
import { refuse, refuseType } from '../refusals.ts';
import type * as Syntax from '../syntax.ts';
import { Context } from './context.ts';
import { checkValue } from './expressions.ts';

export interface Declared {
  /** `void` has none. */
  readonly type?: IntegerType;
  readonly readOnly: boolean;
  /** With a pointer, those of what it points to. `undefined` stands for `[]`. */
  readonly dimensions: readonly (Size | undefined)[];
  readonly pointer?: { readonly isConst: boolean };
}

export function resolveType(
  context: Context,
  specifiers: Syntax.Specifiers,
  { dimensions, pointer }: Syntax.Shape,
  span: Span,
): Declared {
  const base = baseOf(context, specifiers.type);
  if (base.pointer && pointer) refuse(pointer.span, 'pointers to pointers');
  if (base.pointer && dimensions.length > 0) refuse(span, 'arrays of pointers');
  if (base.pointer) {
    return { ...base, pointer: { isConst: base.pointer.isConst || specifiers.readOnly } };
  }
  const sizes = [...dimensions.map((size) => size && checkSize(context, size)), ...base.dimensions];
  if (isReal(base.type) && pointer) refuse(pointer.span, 'pointers to floats');
  const excess = problemWithRank(base.type?.name, sizes.length + Number(!!pointer));
  if (excess) {
    const hint = 'an array of float, such as a picture for holes to observe, may have four';
    fail(span, excess, isReal(base.type) ? undefined : hint);
  }
  return {
    type: base.type,
    readOnly: base.readOnly || specifiers.readOnly,
    dimensions: sizes,
    pointer: pointer && { isConst: pointer.isConst },
  };
}

export function baseOf(context: Context, type: Syntax.Type): Declared {
  if (type.form === 'typedef') {
    const binding = context.lookUp(type.name.name);
    return binding?.storage === 'typedef'
      ? binding.type
      : refuseType(type.name, context.visibleNames());
  }
  if (type.form === 'enum') {
    return plain(remembered(context.enums, type, () => checkEnum(context, type)));
  }
  return plain(type.keywords === 'void' ? undefined : TYPES[type.keywords]);
}

function plain(type: IntegerType | undefined): Declared {
  return { type, readOnly: false, dimensions: [] };
}

/** `len` of a local array copies that array's size, so a chain of them could grow without bound. */
function checkParts(size: Expression, span: Span): void {
  let parts = 0;
  if (contains(size, () => ++parts > LIMITS.nesting)) {
    fail(span, `this size has more than ${LIMITS.nesting} parts`);
  }
}

export function checkSize(context: Context, node: Syntax.Expression): Size {
  const written = checkValue(context, node);
  if (!isConstant(written)) {
    fail(
      node.span,
      "an array's size must be a constant",
      'HNCP has no arrays of varying length; give it a name with #define',
    );
  }
  checkParts(written, node.span);
  const value = context.constants.evaluate(written, "an array's size");
  return value < 0 ? fail(node.span, `an array's size cannot be ${value}`) : (written as Size);
}

/** As under gcc, an enum is unsigned unless one of its constants is negative. The constants are `int`s. */
function checkEnum(context: Context, { name, constants, span }: Syntax.Enumeration): IntegerType {
  // No other name has a space, so tags can share the scopes.
  const tag = name && { name: `enum ${name.name}`, span: name.span };
  if (!constants) {
    const binding = context.lookUp(tag!.name);
    return binding?.storage === 'typedef'
      ? binding.type.type!
      : refuseType(tag!, context.visibleNames());
  }
  let next = 0;
  let measure: Expression | undefined;
  const enumerators = constants.map(({ name: constant, value: written }): Enumerator => {
    const given = written ? checkValue(context, written) : measure && binary(measure, '+', 1);
    measure =
      given && contains(given, ({ kind }) => kind === 'length') ? cast(given, INT) : undefined;
    if (measure) checkParts(measure, constant.span);
    const value = given
      ? context.constants[measure ? 'evaluate' : 'fix'](given, "an enum's constant")
      : next;
    if (value > INT.high) {
      fail(constant.span, `${value} does not fit in an int, which ends at ${INT.high}`);
    }
    const isHexadecimal = given?.kind === 'number' && given.isHexadecimal;
    const enumerator = { name: constant.name, value, isHexadecimal };
    if (measure) context.measures.set(enumerator, measure);
    context.bind(constant, { storage: 'enumerator', enumerator, span: constant.span });
    next = value + 1;
    return enumerator;
  });
  const alias: TypeDefinition = { kind: 'enum', name: name?.name, constants: enumerators, span };
  context.types.push(alias);
  const type = { ...(enumerators.some(({ value }) => value < 0) ? INT : UNSIGNED), alias };
  if (tag) {
    context.bind(tag, {
      storage: 'typedef',
      type: plain(type),
      span: tag.span,
    });
  }
  return type;
}

/** All that two declarations of one thing must agree on. */
export function describeType(context: Context, { type, dimensions, pointer }: Declared): string {
  const sizes = dimensions.map((size) => size && context.constants.evaluate(size, 'a size'));
  return [type?.name, pointer && '*', ...sizes].join(' ');
}

export function declareTypedef(context: Context, node: Syntax.VariableDeclaration): void {
  const { name, span } = node.name;
  if (node.initialiser) fail(node.initialiser.span, 'a typedef has no value');
  const declared = resolveType(context, node.specifiers, node, node.span);
  const earlier = context.lookUpHere(name);
  if (earlier?.storage === 'typedef') {
    if (describeType(context, earlier.type) === describeType(context, declared)) return;
  }
  let { type } = declared;
  const dimensions = declared.dimensions.filter((size) => size !== undefined);
  const isKept = declared.dimensions.length === (isReal(type) ? dimensions.length : 0);
  if (type && !declared.pointer && isKept) {
    const alias: TypeDefinition = { kind: 'typedef', name, type, dimensions, span };
    context.types.push(alias);
    type = { ...type, alias };
  }
  context.bind(node.name, { storage: 'typedef', type: { ...declared, type }, span });
}

export function integerIn({ type, pointer }: Declared, span: Span): IntegerType {
  return (
    type ?? (pointer ? refuse(span, 'pointers to void') : fail(span, 'a variable cannot be void'))
  );
}

/** What such a pointer points to. */
export function pointeeOf(declared: Declared, span: Span): Pointee {
  const { dimensions, readOnly } = declared;
  if (dimensions.includes(undefined)) fail(span, 'the rows need a size');
  return { type: integerIn(declared, span), width: dimensions[0], readOnly };
}
