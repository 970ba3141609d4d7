// A user's comments as a docstring. Nothing in them can end it, and its lines fit PEP 8.
import { type Statement, WIDTH } from './layout.ts';

const QUOTES = '"""';

/** One character of the text, as the docstring spells it. */
const UNIT = /\\U\w{8}|\\.|[^]/gu;

function escaped(text: string): string {
  return text
    .replaceAll('\t', '    ')
    .replace(/\\|"(?="|$)/g, '\\$&')
    .replace(/[^\P{C}\n]|[^\P{Z} ]/gu, (character) => {
      return `\\U${character.codePointAt(0)!.toString(16).padStart(8, '0')}`;
    });
}

/** A word that is longer than a line is cut. */
function filled(paragraph: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of paragraph.trim().split(/\s+/)) {
    if (lines.length > 0 && lines.at(-1)!.length + 1 + word.length <= width) {
      lines.push(`${lines.pop()} ${word}`);
      continue;
    }
    lines.push('');
    for (const unit of word.match(UNIT) ?? []) {
      lines.push(lines.at(-1)!.length + unit.length > width ? unit : lines.pop() + unit);
    }
  }
  return lines;
}

/** Each comment is a paragraph. One whose lines fit after `indent` keeps them. */
export function docstring(comments: readonly string[], indent: string): Statement[] {
  const width = WIDTH - indent.length - QUOTES.length;
  const paragraphs = comments.flatMap((comment) => comment.trim().split(/\n\s*\n/)).map(escaped);
  const [first, ...later] = paragraphs.flatMap((paragraph, at) => {
    const own = paragraph.split('\n').map((line) => line.trimEnd());
    const lines = own.every(({ length }) => length <= width) ? own : filled(paragraph, width);
    return at > 0 ? ['', ...lines] : lines;
  });
  if (first === undefined) return [];
  const isShort = later.length === 0 && first.length + QUOTES.length <= width;
  const lines = isShort ? [QUOTES + first + QUOTES] : [QUOTES + first, ...later, QUOTES];
  return lines.map((before) => ({ before }));
}
