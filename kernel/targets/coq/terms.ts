// The text of Gallina: terms, lists and comments.
import { comments } from '../../core/text/lines.ts';
import { atom, type Printed, within } from '../../core/text/printed.ts';

/** Only two levels are told apart from atoms, since Coq's `&&` binds tighter than its `<?`. */
const LEVELS = { operator: 0, application: 1 };

/** Coq reads a list by recursion, so a longer one is written in pieces. */
const LONGEST_LIST = 256;
export const WIDTH = 88;

export function loose(text: string): Printed {
  return { text, precedence: LEVELS.operator };
}

export function numeral(value: number): Printed {
  return value < 0 ? loose(`${value}`) : atom(`${value}`);
}

export function applied(name: string, ...operands: readonly (Printed | string)[]): Printed {
  if (operands.length === 0) return atom(name);
  const texts = operands.map((each) => (typeof each === 'string' ? each : within(each, Infinity)));
  return { text: [name, ...texts].join(' '), precedence: LEVELS.application };
}

export function operation(symbol: string, ...operands: readonly Printed[]): Printed {
  return loose(operands.map((each) => within(each, LEVELS.application)).join(` ${symbol} `));
}

export function tuple(names: readonly string[]): string {
  return names.length === 1 ? names[0] : names.length === 0 ? 'tt' : `(${names.join(', ')})`;
}

export function piecesOf<Item>(items: readonly Item[], most: number): Item[][] {
  const count = Math.ceil(items.length / most);
  return Array.from({ length: count }, (_, at) => items.slice(at * most, (at + 1) * most));
}

/** Coq's work on a step grows with the names in scope, so longer runs of steps are grouped. */
export const LONGEST_RUN = 16;

export function runsOf<Step>(steps: readonly Step[]): Step[][] {
  return piecesOf(steps, Math.max(LONGEST_RUN, Math.ceil(steps.length / LONGEST_RUN)));
}

/** A long one has line breaks in its text. */
export function listOf(items: readonly string[]): Printed {
  if (items.length > LONGEST_LIST) {
    const pieces = piecesOf(items, LONGEST_LIST).map((piece) => listOf(piece).text);
    return applied('List.concat', listOf(pieces));
  }
  const lines: string[] = [];
  for (const item of items) {
    const fits = lines.length > 0 && lines.at(-1)!.length + item.length < WIDTH;
    lines.push(fits ? `${lines.pop()}; ${item}` : item);
  }
  return atom(`[${lines.join(';\n     ')}]`);
}

export function inset(lines: readonly string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}

/** `inside` between two texts: on one line if it is short, and otherwise set in. */
export function enclosed(before: string, inside: readonly string[], after: string): string[] {
  const line = `${before} ${inside[0]} ${after}`.trimEnd();
  if (inside.length === 1 && line.length <= WIDTH) return [line];
  return [before, ...inset(inside), ...(after ? [after] : [])];
}

/** With the full stop that ends a definition. */
export function ended(lines: readonly string[]): string[] {
  return lines.with(-1, `${lines.at(-1)}.`);
}

/** Coq's comments nest, and hold strings, which must be closed. */
export function remarks(texts: readonly string[]): string[] {
  const harmless = texts.map((text) => {
    const apart = text.replace(/\((?=\*)|\*(?=\))/g, '$& ');
    return text.split('"').length % 2 === 0 ? apart.replaceAll('"', "''") : apart;
  });
  return comments('  ', harmless).map(
    (line, at) => (at === 0 ? `(*${line.slice(2)}` : line) + (at === texts.length - 1 ? ' *)' : ''),
  );
}
