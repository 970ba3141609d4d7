// MiniML: what is left of Coq's definitions once its extraction has erased proofs and types.
// Names are the extraction's own, so constructors start with a capital and namesakes are numbered.

export type MlType =
  | { readonly kind: 'named'; readonly name: string; readonly args: readonly MlType[] }
  | { readonly kind: 'arrow'; readonly from: MlType; readonly to: MlType }
  /** Counts from 0, among the parameters of a type or the variables of a signature. */
  | { readonly kind: 'parameter'; readonly index: number }
  /** `unknown` depends on a value, or is an axiom. */
  | { readonly kind: 'erased' | 'unknown' };

export interface MlArm {
  /** Without one the arm takes any value, which its one variable, if it has one, stands for. */
  readonly tag?: string;
  readonly variables: readonly string[];
  readonly body: MlTerm;
}

export type MlTerm =
  | { readonly kind: 'local' | 'global'; readonly name: string }
  | { readonly kind: 'apply'; readonly callee: MlTerm; readonly args: readonly MlTerm[] }
  | { readonly kind: 'lambda'; readonly parameters: readonly string[]; readonly body: MlTerm }
  | { readonly kind: 'let'; readonly name: string; readonly value: MlTerm; readonly body: MlTerm }
  | { readonly kind: 'construct'; readonly tag: string; readonly args: readonly MlTerm[] }
  | { readonly kind: 'match'; readonly subject: MlTerm; readonly arms: readonly MlArm[] }
  /** Local functions that may call each other. The term is the one at `chosen`. */
  | {
      readonly kind: 'fix';
      readonly functions: readonly { readonly name: string; readonly value: MlTerm }[];
      readonly chosen: number;
    }
  /** A proof or a type, and a branch that a proof rules out. */
  | { readonly kind: 'erased' | 'absurd' }
  /** `what` is a noun, such as "an axiom". */
  | { readonly kind: 'unsupported'; readonly what: string };

export interface MlInductive {
  readonly name: string;
  readonly parameters: readonly string[];
  readonly constructors: readonly { readonly name: string; readonly fields: readonly MlType[] }[];
}

export interface MlDefinition {
  readonly name: string;
  readonly type: MlType;
  readonly value: MlTerm;
}

/** Something that the Coq file itself defines. */
export interface Origin {
  readonly kind: 'definition' | 'type' | 'coinductive' | 'constructor';
  readonly name: string;
  /** As it is written in Coq, after its modules. */
  readonly coqName: string;
}

/** What the Coq file says of something that it defines, beyond its meaning. */
export interface Annotation {
  readonly coqName: string;
  readonly comments: readonly string[];
  /** Those that are neither types nor proofs. One without a name is `_`. */
  readonly parameters: readonly string[];
}

export interface Annotations {
  /** Those that open the file. */
  readonly comments: readonly string[];
  /** In the order of the file. */
  readonly defined: readonly Annotation[];
}

export interface MiniMl {
  readonly inductives: readonly MlInductive[];
  readonly aliases: ReadonlyMap<string, MlType>;
  /** Any of them may speak of any other. */
  readonly definitions: readonly MlDefinition[];
  /** These two are known only if the JSON came from `coqToJson`. */
  readonly origins?: readonly Origin[];
  readonly annotations?: Annotations;
}
