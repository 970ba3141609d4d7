// What is known of a hole apart from where it is asked.
import type { Span } from '../diagnostics/source.ts';
import { statementsOf } from './build.ts';
import type { Assignment, Call, Expression, Statement, Switch } from './core.ts';
import type { Layer } from './layers.ts';

/** Texts are the sketch's own, evenly spaced. They name things and are never run. */
export type DecisionShape =
  /** Without `values`, the examples say which are possible. */
  | { readonly kind: 'value'; readonly target: string; readonly values?: readonly number[] }
  | { readonly kind: 'action'; readonly actions: readonly string[] };

/** All that learning knows about a hole, and all that a model has to agree with. */
export interface HoleShape {
  readonly observed: readonly string[];
  readonly layers: readonly Layer[];
  readonly decisions: readonly DecisionShape[];
}

export interface Hole extends HoleShape {
  readonly span: Span;
}

export function isAsking(node: Expression): node is Call & { callee: { decision: number } } {
  return node.kind === 'call' && node.callee.decision !== undefined;
}

/** A decision among actions is the subject of a switch, in which each action has a case and a `break`. */
export function actionsOf({ body }: Switch): Statement[][] {
  const actions: Statement[][] = [];
  for (const node of statementsOf(body)) {
    if (node.kind === 'case') actions.push([]);
    else if (node.kind !== 'break') actions.at(-1)!.push(...statementsOf(node));
  }
  return actions;
}

/** An assignment finds its place first, unless all that it stores is a hole's decision. */
export function decidesFirst({ operator, value }: Assignment): boolean {
  return !operator && isAsking(value);
}
