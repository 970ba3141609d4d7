// A C test program as a tree, from which both program.c and derivative.c are printed.
import type { Part } from '../outline.ts';
import type { Group, NumberType, Option, Struct } from '../specification.ts';

export interface Variable {
  readonly name: string;
  readonly type: NumberType | Struct;
  readonly isPointer: boolean;
  /** What each number in it starts as. For a parameter, that is when `main` calls the function. */
  readonly values: readonly number[];
}

/** One number: a variable, what it points to, or a member of either. */
export interface Place {
  readonly kind: 'place';
  readonly type: NumberType;
  readonly variable: Variable;
  readonly member?: string;
  readonly start: number;
}

export interface Call {
  readonly kind: 'call';
  readonly type: NumberType | 'void';
  readonly callee: string;
  /** By parameter. A pointer gets the address of a place or a variable. */
  readonly passes: ReadonlyMap<Variable, Expression | Variable>;
  readonly depth?: string;
}

export type Operator = '+' | '-' | '*' | '/';

export interface Binary {
  readonly kind: 'binary';
  readonly type: NumberType;
  readonly operator: Operator;
  readonly left: Expression;
  readonly right: Expression;
  /** Whether a variable of its type could hold it. See formulas.ts. */
  readonly isInRange?: boolean;
}

export type Expression =
  | Place
  | Call
  | Binary
  | { readonly kind: 'constant'; readonly type: NumberType; readonly value: number }
  | { readonly kind: 'comparison'; readonly type: 'int'; readonly text: string }
  | { readonly kind: 'wrap'; readonly type: 'int'; readonly operand: Expression };

export interface Statement {
  /** None for a call of a void function. */
  readonly target?: Place;
  readonly operator: '=' | '+=';
  readonly value: Expression;
}

/** A test has no call and no derivative, so it is only text. */
export type Body = Part<readonly Statement[], string>[];

export interface Signature {
  readonly name: string;
  readonly inputs: readonly Variable[];
  /** All are pointer parameters, except one that is returned. */
  readonly outputs: readonly Variable[];
  readonly recursion: number;
}

export interface Routine extends Signature {
  readonly locals: readonly Variable[];
  readonly body: Body;
  /** Whether `main` calls it. Only shrinking makes this false. */
  readonly isTested: boolean;
}

export interface CProgram {
  readonly structs: readonly Struct[];
  readonly globals: readonly Variable[];
  readonly routines: readonly Routine[];
  readonly options: ReadonlySet<Option>;
  /** `wrap` brings an int to within this of 0. */
  readonly reach: number;
}

/** One item for each variable that the groups ask for. */
export function eachOf(groups: readonly Group[]): Group[] {
  return groups.flatMap((group) => new Array<Group>(group.count).fill(group));
}

export function numbersIn(type: NumberType | Struct): { type: NumberType; member?: string }[] {
  if (typeof type === 'string') return [{ type }];
  return eachOf(type.members).map((member, at) => ({
    type: member.type as NumberType,
    member: `m${at + 1}`,
  }));
}

export function placesIn(variables: readonly Variable[]): Place[] {
  return variables.flatMap((variable) =>
    numbersIn(variable.type).map((number, at): Place => ({
      kind: 'place',
      ...number,
      variable,
      start: variable.values[at],
    })),
  );
}

export function returnedBy({ outputs }: Signature): Variable | undefined {
  return outputs.find(({ isPointer }) => !isPointer);
}

export function typeOf(signature: Signature): NumberType | 'void' {
  return (returnedBy(signature)?.type as NumberType | undefined) ?? 'void';
}

export function parametersOf({ inputs, outputs }: Signature): Variable[] {
  return [...inputs, ...outputs.filter(({ isPointer }) => isPointer)];
}

export function constant(type: NumberType, value: number): Expression {
  return { kind: 'constant', type, value };
}

export function binary(left: Expression, operator: Operator, right: Expression): Binary {
  const type = left.type === 'int' && right.type === 'int' ? 'int' : 'double';
  return { kind: 'binary', type, operator, left, right };
}
