// Which tokens came from which use of a macro without parameters.
//
// Each such use is put between two marks. They travel with its tokens through the arguments of other
// macros, and so are copied or dropped with them. Whatever parts the marks or changes the tokens
// between them breaks the run.
import type { Span } from '../../diagnostics/source.ts';
import { refuseLookalike, type Token } from '../tokens.ts';
import type { MacroDefinition } from './definitions.ts';

/** The tokens from `first` up to, but not including, `end` came from one use of a macro. */
export interface Expansion {
  readonly definition: MacroDefinition;
  readonly first: number;
  readonly end: number;
}

export interface Run {
  readonly definition: MacroDefinition;
  /** The macro's name, where it is used. */
  readonly span: Span;
  /** Where its latest copy began in the output. Copies of one run never nest. */
  first: number;
  isBroken: boolean;
}

export interface Mark {
  readonly kind: 'opening' | 'closing';
  readonly run: Run;
}

export type Item = Token | Mark;

export function isToken(item: Item): item is Token {
  return item.kind !== 'opening' && item.kind !== 'closing';
}

export function breakRun(run: Run, message: string): void {
  run.isBroken = true;
  run.definition.fixedBy ??= { message, span: run.span };
}

/** The output of expansion, with its marks turned into positions. */
export class Recording {
  readonly tokens: Token[] = [];
  readonly expansions: Expansion[] = [];

  push(item: Item): void {
    if (isToken(item)) {
      refuseLookalike(item);
      this.tokens.push(item.text[0] === '#' ? asStray(item) : item);
    } else if (item.kind === 'opening') {
      item.run.first = this.tokens.length;
    } else if (!item.run.isBroken) {
      const { definition, first } = item.run;
      this.expansions.push({ definition, first, end: this.tokens.length });
    }
  }
}

function asStray(token: Token): Token {
  const hint =
    token.text === '#'
      ? "it starts a directive's line, or makes a string of a macro's parameter"
      : "it joins two tokens in a macro's definition";
  const problem = { message: `'${token.text}' cannot stand here`, hint };
  return { ...token, kind: 'invalid', problem };
}
