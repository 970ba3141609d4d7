// Matches the names in an example with the sketch's.
import { didYouMean, fail } from '../diagnostics/diagnostics.ts';
import type { Span } from '../diagnostics/source.ts';
import type { Example } from '../examples/example.ts';
import { placeOfName, type Side } from '../examples/names.ts';

const WHAT = { input: 'a global variable or a macro', output: 'a global variable' };
const MOST_LISTED = 20;

/** What stands for `input.` or `output.` in a heading such as `input_a` or `Out: a`. */
const LOOSE_SIDE = /^(in|out)(puts?[\W_]*|[\W_]+)/i;

export class Names {
  readonly input: ReadonlySet<string>;
  readonly output: ReadonlySet<string>;
  private readonly harmless = new Set<string>();

  constructor(globals: readonly string[], macros: readonly string[]) {
    this.input = new Set([...globals, ...macros]);
    this.output = new Set(globals);
  }

  /** For each of the sketch's names that has a value, how it is written. `where` is the text that has the names. */
  match(side: Side, values: object, where?: Span): Map<string, string> {
    const result = new Map<string, string>();
    for (const written of Object.keys(values)) {
      const refuse = (message: string, hint?: string): never =>
        fail(where && placeOfName(where, written, side), message, hint);
      const [name, rival] = this.meaningsOf(written, side);
      if (name === undefined) {
        refuse(`'${written}' is not ${WHAT[side]} of the sketch`, this.hintFor(written, side));
      }
      if (rival) refuse(`'${written}' could be '${name}' or '${rival}'`);
      if (result.has(name)) refuse(`'${name}' is given twice`);
      result.set(name, written);
    }
    return result;
  }

  /** A column or key that has a variable's name was surely meant to be used, so it is not ignored. */
  checkIgnored({ ignored = [], header, span }: Example): void {
    for (const written of ignored) {
      if (this.harmless.has(written)) continue;
      const [label, rest] = [written.trim(), written.trim().replace(LOOSE_SIDE, '')];
      const isSlip = (name: string): boolean =>
        rest !== label && name.length > 3 && !!didYouMean(rest, [name]);
      const [name] = [
        ...this.meaningsOf(label, 'input'),
        ...this.meaningsOf(rest, 'input'),
        ...[...this.input].filter(isSlip),
      ];
      if (name !== undefined) {
        const where = header ?? span;
        fail(
          where && placeOfName(where, written),
          `'${written}' seems to name the sketch's '${name}', but is neither an input nor an output`,
          header
            ? `call the column input.${name} or output.${name}, or rename it`
            : 'move it under "input" or "output", or rename it',
        );
      }
      this.harmless.add(written);
    }
  }

  /** Another letter case is accepted too. */
  meaningsOf(written: string, side: Side): string[] {
    if (this[side].has(written)) return [written];
    return [...this[side]].filter((name) => name.toLowerCase() === written.toLowerCase());
  }

  private hintFor(written: string, side: Side): string {
    const names = [...this[side]];
    const listed = names.length > MOST_LISTED ? [...names.slice(0, MOST_LISTED), '…'] : names;
    const all = names.length > 0 ? `the sketch has ${listed.join(', ')}` : 'the sketch has none';
    const guess = didYouMean(written, names);
    return guess ? `${guess} ${all[0].toUpperCase()}${all.slice(1)}` : all;
  }
}
