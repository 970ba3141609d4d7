// Where a compiled file declares each name, from the cross-references that `coqc` writes beside it.
// They serve to place and to word things. What is proved is for the kernel to say.
import type { Source, Span } from '../diagnostics/source.ts';
import { spanOfBytes } from './errors.ts';

export interface Declaration {
  /** Coq's own: `prf` for Theorem, Lemma and their like, `def`, `inst`, `ax`, `var`, `mod`… */
  readonly kind: string;
  /** With the modules that it is in. */
  readonly name: string;
  readonly span: Span;
}

/** The kind, the first and last byte, the modules and the name. A reference starts with R. */
const ENTRY = /^([a-z]+) (\d+):(\d+) (\S+) ([^\s:]+)(?::\d+)?$/gm;

export function declarationsIn(glob: string, source: Source): Declaration[] {
  return [...glob.matchAll(ENTRY)].map(([, kind, first, last, modules, name]) => ({
    kind,
    name: modules === '<>' ? name : `${modules}.${name}`,
    get span() {
      return spanOfBytes(source, +first, +last + 1);
    },
  }));
}

/**
 * The declaration that made the constant `name`. An obligation has none of its own, nor has a field
 * of a declared module, and a section's `Let` is listed under the section. `Context` only binds.
 */
export function originOf(name: string, all: readonly Declaration[]): Declaration | undefined {
  const own = name.replace(/_obligation_\d+$/, '');
  const parts = own.split('.');
  const declared = all.filter(({ kind }) => kind !== 'binder');
  return (
    declared.findLast((each) => each.name === own) ??
    declared.findLast((each) => each.kind === 'var' && each.name.endsWith(`.${parts.at(-1)}`)) ??
    all.find((each) => each.name === own) ??
    declared.findLast((each) => each.name === parts.slice(0, -1).join('.'))
  );
}
