// What exporting knows about a node beyond the checked tree's own fields. An annotation travels with
// every copy that a spread makes of its node.
import type { Span } from '../diagnostics/source.ts';
import type { NetworkFilling } from '../dvm/model/model.ts';
import type { Entry } from '../targets/fill/entries.ts';
import type { Expression, Statement, Variable } from './core.ts';

/** A message for `printf`: each `%d` in `format` stands for one of `values`. */
export interface Refusal {
  readonly format: string;
  readonly values: readonly Expression[];
}

export interface Annotations {
  /** On a routine, or on an empty block, which then is nothing but this comment. */
  readonly remark?: readonly string[];
  /** On an `assert` that stands for a hole's refusal to answer. */
  readonly refusal?: Refusal;
  /**
   * On a routine with no body: it gives this network's answer for its parameters, which for a one-hot
   * network are the numbers of units.
   */
  readonly network?: NetworkFilling;
  /** On a routine that stands for a decision. If it has no body, it answers with these entries. */
  readonly decides?: { readonly entries?: readonly Entry[] };
  /** On a block that initialises this global, and so is skipped if the input sets it. */
  readonly initialises?: Variable;
}

const KEY = Symbol('annotations');

export function annotated<Node extends object>(node: Node, annotations: Annotations): Node {
  return { ...node, [KEY]: annotations };
}

export function annotationsOf(node: object): Annotations {
  return (node as { [KEY]?: Annotations })[KEY] ?? {};
}

export function isAnnotated(node: object): boolean {
  return KEY in node;
}

export function remark(lines: readonly string[], span: Span): Statement {
  return annotated<Statement>({ kind: 'block', body: [], span }, { remark: lines });
}
