// A small change that might mend a sketch. It is a change to the text, so what is tried is what the user
// would write.
import type { Source, Span } from '../../diagnostics/source.ts';

/** `text` in place of `span`. */
export interface Replacement {
  readonly span: Span;
  readonly text: string;
}

export type Edit = Replacement & {
  /** How likely it is to be the mend, against 1 for a scalar that is merely in scope. */
  readonly odds: number;
} & (
    | {
        readonly kind: 'observation';
        readonly hole: number;
        readonly value: string;
        readonly position: number;
        readonly isUnused: boolean;
      }
    | { readonly kind: 'range'; readonly hole: number }
    | { readonly kind: 'bound' }
  );

/** These only order the trials and share out their work, and were set by judgement. */
export const ODDS = {
  bound: 2,
  range: 2,
  /** A variable that the sketch sets and never reads. */
  unused: 16,
  /** What the hole's own actions or target mention. */
  acted: 5,
  /** What some hole observes or sets. */
  ofHoles: 3,
  written: 1,
  element: 0.5,
  neighbour: 0.25,
  farFetched: 0.1,
};

export function replaced({ span: { source, start, end }, text }: Replacement): Source {
  return { name: source.name, text: source.text.slice(0, start) + text + source.text.slice(end) };
}
