// What a test program is asked to contain. docs/testing.md gives the form in which users write it.
import type { Span } from '../../kernel/index.ts';

export const NUMBER_TYPES = ['int', 'double'] as const;
export type NumberType = (typeof NUMBER_TYPES)[number];

/** Some variables of one type: `(double 2)`, `(int* 1)`, or `(point 1)` where `point` is a struct. */
export interface Group {
  readonly type: NumberType | Struct;
  readonly isPointer: boolean;
  readonly count: number;
  readonly span?: Span;
}

export interface Struct {
  readonly name: string;
  /** Numbers, and no pointers. */
  readonly members: readonly Group[];
  readonly span?: Span;
}

export const LOOPS = ['for', 'while', 'do'] as const;
export const CONSTRUCTS = [...LOOPS, 'if', 'switch'] as const;
export type Loop = (typeof LOOPS)[number];
export type Construct = (typeof CONSTRUCTS)[number];

/** A construct, with those that stand one after another inside it. */
export interface Nest {
  readonly construct: Construct;
  readonly inside: readonly Nest[];
}

export interface Func {
  readonly name: string;
  readonly type: NumberType | 'void';
  /** There is at least one. Only these may be pointers. */
  readonly inputs: readonly Group[];
  /** At least one number. Unless `type` is void, the first of that type is the one that is returned. */
  readonly outputs: readonly Group[];
  readonly locals: readonly Group[];
  readonly nests: readonly Nest[];
  /** The functions that it calls, with itself if it recurses on its own. */
  readonly calls: readonly string[];
  /** How deep its recursion goes. Each function in a cycle of calls has more than 0, and others have 0. */
  readonly recursion: number;
  readonly span?: Span;
}

export const OPTIONS = [
  /** Every function prints its results each time that it ends. */
  'print',
  /** The turns of each loop are counted, and printed at the end. */
  'count',
  /** The paper's two findings. */
  'large-ints',
  'cancelling-calls',
  /** A sketch may fault, and may rest on what HNCP settles and C leaves open. */
  'beyond-c',
  /** A sketch has no other type than `int`, and no pointers, texts, macros with parameters or `??`. */
  'only-ints',
] as const;
export type Option = (typeof OPTIONS)[number];

export interface Specification {
  readonly functions: readonly Func[];
  readonly globals: readonly Group[];
  readonly structs: readonly Struct[];
  readonly options: ReadonlySet<Option>;
  /** How many a sketch has, if that is not left to chance. */
  readonly holes?: number;
}
