// Every mistake of three kinds that can be planted in a sketch. This shares no code with the search for
// causes, which it tests.
import type { Source, Span } from '../../kernel/index.ts';
import { parseSyntax, type Syntax, wholeOf } from '../../kernel/internal.ts';

export const MISTAKE_KINDS = ['observation', 'bound', 'range'] as const;

export interface Mistake {
  readonly kind: (typeof MISTAKE_KINDS)[number];
  /** Such as "line 7: 0..9 becomes 0..8". */
  readonly description: string;
  readonly mutant: Source;
  /** The hole or the loop's heading that has the mistake, as offsets in the mutant. */
  readonly site: { readonly start: number; readonly end: number };
}

type Node = Syntax.Statement | Syntax.Expression;

function nodesIn(part: object): Node[] {
  const inner = Object.entries(part).flatMap(([field, value]: [string, unknown]) =>
    typeof value === 'object' && value && field !== 'span' && field !== 'definition'
      ? nodesIn(value)
      : [],
  );
  return 'kind' in part ? [part as Node, ...inner] : inner;
}

function textOf({ span: { source, start, end } }: { span: Span }): string {
  return source.text.slice(start, end);
}

function moved(node: Syntax.Expression, by: 1 | -1): string {
  const number = Number(textOf(node));
  return Number.isInteger(number) ? String(number + by) : `${textOf(node)} ${by > 0 ? '+' : '-'} 1`;
}

/** A loop's first values, and the right sides of the comparisons in its test. */
function boundsOf(node: Node): Syntax.Expression[] {
  if (node.kind !== 'for' && node.kind !== 'while') return [];
  const starts = (node.kind === 'for' ? node.start : []).flatMap((start) =>
    start.kind === 'variable' && start.initialiser && start.initialiser.kind !== 'list'
      ? start.initialiser
      : [],
  );
  const limits = (node.test ? nodesIn(node.test) : []).flatMap((test) =>
    test.kind === 'binary' && ['<', '<=', '>', '>='].includes(test.operator) ? test.right : [],
  );
  return [...starts, ...limits];
}

export function mistakesIn(source: Source): Mistake[] {
  const { name, text } = source;
  const mistakes: Mistake[] = [];
  function plant(
    kind: Mistake['kind'],
    site: Mistake['site'],
    old: Mistake['site'],
    wrong: string,
  ): void {
    const mutant = { name, text: text.slice(0, old.start) + wrong + text.slice(old.end) };
    const end = site.end + mutant.text.length - text.length;
    const [before, after] = [text.slice(site.start, site.end), mutant.text.slice(site.start, end)];
    const [was, is] = kind === 'bound' ? [before, after] : [text.slice(old.start, old.end), wrong];
    const line = text.slice(0, old.start).split('\n').length;
    const description = `line ${line}: ${was} → ${is || 'nothing'}`.replace(/\s+/g, ' ');
    mistakes.push({ kind, description, mutant, site: { start: site.start, end } });
  }

  for (const node of nodesIn(parseSyntax([wholeOf(source)]).statements)) {
    if (node.kind === 'for' || node.kind === 'while') {
      const heading = { start: node.span.start, end: node.body.span.start - 1 };
      for (const bound of boundsOf(node)) {
        for (const by of [-1, 1] as const) plant('bound', heading, bound.span, moved(bound, by));
      }
    }
    if (node.kind !== 'hole') continue;
    const { observed, decoder, span } = node;
    observed.forEach((_, at) => {
      const list = { start: observed[0].span.start, end: observed.at(-1)!.span.end };
      plant('observation', span, list, observed.toSpliced(at, 1).map(textOf).join(', '));
    });
    for (const { low, high } of decoder.operands.flatMap(({ range }) => range ?? [])) {
      const range = { start: low.span.start, end: high.span.end };
      plant('range', span, range, `${moved(low, 1)}..${textOf(high)}`);
      plant('range', span, range, `${textOf(low)}..${moved(high, -1)}`);
    }
  }
  return mistakes;
}
