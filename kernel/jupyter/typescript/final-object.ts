// JavaScript would read a cell's last `{ mark: 'bar', … }` as a block. This makes it an object.
import type * as acorn from 'acorn';
import { readScript, type Script } from './syntax.ts';

/** A brace after the end of a line, a statement or a comment. The parser has the last word. */
const POSSIBLE_START = /(?<=(?:^|[;}/])[ \t]*)\{/gm;

/** `{ if (x) { … } }` also parses as an object with a method. */
const STATEMENT_WORDS = ['if', 'while', 'switch'];

export function withFinalObject(text: string): string {
  const start = [...text.matchAll(POSSIBLE_START)].findLast(
    ({ index }) => isOneObject(text.slice(index)) && awaitsStatement(text.slice(0, index)),
  )?.index;
  // A comma, unlike parentheses, needs nothing after the object, where there may be comments.
  return start === undefined ? text : `${text.slice(0, start)};0, ${text.slice(start)}`;
}

function isOneObject(text: string): boolean {
  // This takes no comma, so the parser gives up at once on a row of a long list.
  const statements = attempt(`export default ${text}`)?.tree.body ?? [];
  const [first, ...others] = statements.filter(({ type }) => type !== 'EmptyStatement');
  return (
    first?.type === 'ExportDefaultDeclaration' &&
    others.length === 0 &&
    first.declaration.type === 'ObjectExpression' &&
    !first.declaration.properties.some(isStatement)
  );
}

function isStatement(property: acorn.Property | acorn.SpreadElement): boolean {
  if (property.type !== 'Property' || !property.method) return false;
  return property.key.type === 'Identifier' && STATEMENT_WORDS.includes(property.key.name);
}

/** Whether braces after `text` stand alone at the top level, and are not the body of anything. */
function awaitsStatement(text: string): boolean {
  const script = attempt(`${text}{ }`);
  const last = script?.tree.body.at(-1);
  return last?.type === 'BlockStatement' && last.end === script?.code.length;
}

function attempt(text: string): Script | undefined {
  try {
    return readScript(text);
  } catch {
    return undefined;
  }
}
