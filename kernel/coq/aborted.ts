// What a file states, but does not leave to Coq's kernel.
import { type Diagnostic, fail } from '../diagnostics/diagnostics.ts';
import type { Source } from '../diagnostics/source.ts';
import type { Declaration } from './declarations.ts';
import { sentencesIn } from './sentences.ts';

/** The kinds of declaration that can open a proof. */
const PROVABLE = ['prf', 'def', 'inst', 'var'];

function abortedIn(source: Source, declarations: readonly Declaration[]): Set<Declaration> {
  const provable = declarations.filter(({ kind }) => PROVABLE.includes(kind));
  return new Set(
    sentencesIn(source.text)
      .filter(({ text }) => /^Abort\b/.test(text))
      .flatMap(({ start }) => provable.findLast(({ span }) => span.start < start) ?? []),
  );
}

/**
 * A note for each statement that is aborted or hidden. `missing` are the theorems that the kernel does not
 * have. One of those outside any module was given up for good, and that is an error.
 */
export function noticesOfUnproved(
  source: Source,
  declarations: readonly Declaration[],
  missing: readonly Declaration[],
): Diagnostic[] {
  const aborted = abortedIn(source, declarations);
  return declarations
    .filter((each) => aborted.has(each) || missing.includes(each))
    .map((each) => {
      const { name, span } = each;
      const message = `'${name}' is stated, but its proof was aborted`;
      if (missing.includes(each) && !name.includes('.')) fail(span, message);
      if (aborted.has(each)) return { message, span };
      const why = 'it is inside a functor or hidden by a module type';
      return { message: `'${name}' is not counted: ${why}`, span };
    });
}
