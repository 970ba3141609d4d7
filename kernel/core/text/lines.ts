// Laying out generated code, which is kept as a list of lines.

const WIDTH = 96;
export const INDENT = '    ';

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => line && INDENT + line);
}

/** The parts that are not empty, with `gap` blank lines between them. */
export function spaced(parts: readonly (readonly string[])[], gap = 1): string[] {
  const blank = new Array<string>(gap).fill('');
  return parts
    .filter(({ length }) => length > 0)
    .flatMap((part, at) => (at ? [...blank, ...part] : part));
}

/** A user's text can neither end the comment nor, by a backslash or its trigraph, carry it on. */
export function comments(marker: string, texts: readonly string[]): string[] {
  return texts.map((text) => {
    const visible = text.replaceAll('\t', ' ').replace(/[\p{C}\u2028\u2029]/gu, '\ufffd');
    return `${marker} ${visible}`.trimEnd().replace(/(\\|\?\?\/)$/, '$1.');
  });
}

/** A string literal of C and of Python. Its text is made of HNCP's tokens, which are ASCII. */
export function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&').replace(/[^ -~]/g, ' ')}"`;
}

function filled(items: readonly string[]): string[] {
  const lines = [''];
  for (const item of items) {
    const last = lines.at(-1)!;
    if (last && last.length + item.length > WIDTH - 2 * INDENT.length) lines.push(`${item},`);
    else lines[lines.length - 1] = `${last}${last && ' '}${item},`;
  }
  return lines;
}

/** A list, or a list of lists, between `before` and `after`: on one line if it fits. */
export function listing(
  before: string,
  [open, close]: string,
  items: readonly (string | readonly string[])[],
  after: string,
): string[] {
  const flat = items.map((item) =>
    typeof item === 'string' ? item : open + item.join(', ') + close,
  );
  const line = before + open + flat.join(', ') + close + after;
  if (line.length <= WIDTH) return [line];
  const inside = items.every((item) => typeof item === 'string')
    ? filled(flat)
    : items.flatMap((row) => listing('', open + close, row as string[], ','));
  return [before + open, ...indented(inside), close + after];
}

/** A string literal in pieces that each fit on a line, which C and Python join again. */
export function longQuoted(text: string): string[] {
  return text.match(/.{1,72}(\s|$)|\S+\s?/gs)!.map(quoted);
}

/** A call that is written on one line if it fits, and otherwise with its inside on these lines. */
export function longCall(callee: string, inside: readonly string[], after = ''): string[] {
  const line = `${callee}(${inside.join(' ')})${after}`;
  if (line.length <= WIDTH - 2 * INDENT.length) return [line];
  return [`${callee}(`, ...indented(inside), `)${after}`];
}

/** The shortest text that C and Python read back as the same double. */
export function printDouble(value: number): string {
  return /[.e]/.test(`${value}`) ? `${value}` : `${value}.0`;
}
