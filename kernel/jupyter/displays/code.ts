// The program that `%export` or `%extract` has written, in the colours of the notebook's own editor.
import type { LanguageFn } from 'highlight.js';
import type { Outcome } from '../../commands/command.ts';
import type { TargetName } from '../../targets/export.ts';
import type { Cell } from '../protocol/evaluator.ts';

type Grammar = () => Promise<{ default: LanguageFn }>;

/** That of MIPS has the comments, labels and directives that GNU's assembler has on any processor. */
const ASSEMBLY: Grammar = () => import('highlight.js/lib/languages/mipsasm');

const GRAMMARS: Readonly<Partial<Record<TargetName, Grammar>>> = {
  c: () => import('highlight.js/lib/languages/c'),
  python: () => import('highlight.js/lib/languages/python'),
  coq: () => import('highlight.js/lib/languages/coq'),
};

/** For each kind of token, JupyterLab's name for its colour, and one that shows on any other page. */
const COLOURS: Readonly<Record<string, readonly [string, string] | undefined>> = {
  keyword: ['keyword', '#2e9444'],
  literal: ['keyword', '#2e9444'],
  type: ['builtin', '#2e9444'],
  built_in: ['builtin', '#2e9444'],
  number: ['number', '#2e9444'],
  string: ['string', '#d0504a'],
  comment: ['comment', '#56898a'],
  meta: ['meta', '#a561e0'],
  title: ['def', '#3b7ddd'],
  symbol: ['def', '#3b7ddd'],
};

/** A longer text, such as a large network's table, is sent as any other output is, within its limits. */
const MOST_CHARACTERS = 200_000;

async function highlighted(code: string, target: TargetName): Promise<string> {
  const { default: highlighter } = await import('highlight.js/lib/core');
  highlighter.registerLanguage(target, (await (GRAMMARS[target] ?? ASSEMBLY)()).default);
  const { value } = highlighter.highlight(code.trimEnd(), { language: target });
  // A style sheet would reach the whole page. The code's own brackets and quotes are escaped by now.
  const html = value.replace(/<span class="hljs-(\w+)[^"]*">/g, (_, kind: string) => {
    const [name, fallback] = COLOURS[kind] ?? [];
    return name
      ? `<span style="color: var(--jp-mirror-editor-${name}-color, ${fallback})">`
      : '<span>';
  });
  return `<pre style="margin: 0">${html}</pre>`;
}

/** What follows `foldFrom` in the text is shown only on a click. */
async function showCode(
  { text, aside }: Outcome,
  cell: Cell,
  target: TargetName,
  foldFrom = text.length,
): Promise<void> {
  if (!text || text.length > MOST_CHARACTERS) {
    return cell.stream('stdout', aside ? `${text}${aside}\n` : text);
  }
  const [shown, folded] = [text.slice(0, foldFrom), text.slice(foldFrom)];
  let html = await highlighted(shown, target);
  if (folded) {
    const summary = `${folded.split('\n').length - 1} more lines of support, which the module needs`;
    html += `<details style="margin-top: 1em"><summary>${summary}</summary>${await highlighted(folded, target)}</details>`;
  }
  cell.display({ data: { 'text/plain': text, 'text/html': html } });
}

export function showExport(outcome: Outcome, cell: Cell): Promise<void> {
  return showCode(outcome, cell, (outcome.report as { to: TargetName }).to);
}

/** The outcome's detail is the place where the module's support starts. */
export function showExtraction(outcome: Outcome, cell: Cell): Promise<void> {
  return showCode(outcome, cell, 'python', outcome.detail as number);
}
