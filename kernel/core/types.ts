// The integer types. A value lies within its type's range, and engines keep its lowest 32 bits.
import type { Span } from '../diagnostics/source.ts';
import type { Expression } from './core.ts';
import { BINARY, type BinaryOperator } from './operators.ts';

/** By the names that IR texts and models use. A `char` is signed, as under gcc on x86-64. */
const TABLE = {
  bool: { spelling: '_Bool', bytes: 1, low: 0, high: 1 },
  char: { spelling: 'char', bytes: 1, low: -0x80, high: 0x7f },
  int8: { spelling: 'signed char', bytes: 1, low: -0x80, high: 0x7f },
  uint8: { spelling: 'unsigned char', bytes: 1, low: 0, high: 0xff },
  int16: { spelling: 'short', bytes: 2, low: -0x8000, high: 0x7fff },
  uint16: { spelling: 'unsigned short', bytes: 2, low: 0, high: 0xffff },
  int: { spelling: 'int', bytes: 4, low: -0x8000_0000, high: 0x7fff_ffff },
  unsigned: { spelling: 'unsigned', bytes: 4, low: 0, high: 0xffff_ffff },
  // No integer, but the engines hold one for it: the place of the number in the run's data. See dvm/data.ts.
  float: { spelling: 'float', bytes: 4, low: -0x8000_0000, high: 0x7fff_ffff },
};

export type TypeName = keyof typeof TABLE;

/** Two are the same type if their names are. */
export interface IntegerType {
  readonly name: TypeName;
  /** In C's keywords. */
  readonly spelling: string;
  readonly bytes: number;
  readonly low: number;
  readonly high: number;
  /** What the sketch calls it here, if not by keywords. It matters only for printing. */
  readonly alias?: TypeDefinition;
}

export interface Enumerator {
  readonly name: string;
  readonly value: number;
  /** The sketch writes its value so. */
  readonly isHexadecimal?: boolean;
}

export type TypeDefinition =
  | {
      readonly kind: 'typedef';
      readonly span: Span;
      readonly name: string;
      readonly type: IntegerType;
      /** If it names an array, which only one of `float` does. They are the last dimensions of what has this type. */
      readonly dimensions?: readonly Expression[];
    }
  | {
      readonly kind: 'enum';
      readonly span: Span;
      readonly name?: string;
      readonly constants: readonly Enumerator[];
    };

export const TYPE_NAMES = Object.keys(TABLE) as TypeName[];

export const TYPES = Object.fromEntries(
  TYPE_NAMES.map((name) => [name, { name, ...TABLE[name] }]),
) as Readonly<Record<TypeName, IntegerType>>;

export const { int: INT, unsigned: UNSIGNED } = TYPES;

export function isReal(type: IntegerType | undefined): boolean {
  return type?.name === 'float';
}

/** All but `float`. */
export const INTEGER_TYPES = Object.values(TYPES).filter((type) => !isReal(type));

/** Why no array of the type can have so many dimensions. */
export function problemWithRank(name: TypeName | undefined, rank: number): string | undefined {
  if (name === 'float') {
    return rank > 4 ? 'an array of floats has at most four dimensions' : undefined;
  }
  return rank > 2 ? 'an array has at most two dimensions' : undefined;
}

/** Whether the type has every value from `low` to `high`. */
export function holds(type: IntegerType, { low, high }: { low: number; high: number }): boolean {
  return type.low <= low && high <= type.high;
}

/** The type in which C computes with operands of these types. */
export function promoted(one: IntegerType, other = one): IntegerType {
  return holds(INT, one) && holds(INT, other) ? INT : UNSIGNED;
}

/** The operations on 32 bits, each with its right operand, that convert any value to the type. */
export function conversionTo({ name, bytes, low, high }: IntegerType): [BinaryOperator, number][] {
  if (name === 'bool') return [['!=', 0]];
  if (bytes === 4) return [];
  return low === 0
    ? [['&', high]]
    : [
        ['&', high - low],
        ['^', -low],
        ['-', -low],
      ];
}

/** The type's value for an integer, or for 32 bits. */
export function wrapTo(type: IntegerType, value: number): number {
  const bits = conversionTo(type).reduce(
    (left, [operator, right]) => BINARY[operator].apply(left, right),
    value | 0,
  );
  return type.low === 0 ? bits >>> 0 : bits;
}

/** As the sketch writes it. */
export function printType({ spelling, alias }: IntegerType): string {
  if (!alias?.name) return spelling;
  return alias.kind === 'enum' ? `enum ${alias.name}` : alias.name;
}
