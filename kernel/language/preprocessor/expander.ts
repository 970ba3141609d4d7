// Finds the uses of macros, and scans what replaces them again.
//
// As in gcc, replacements wait on a stack, and a macro is not expanded while its own is there. One is
// taken off only when a token beyond it is read, so that a use may begin in it and end after it.
import { counted, fail, failUnfinished } from '../../diagnostics/diagnostics.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import { lineOf, type Span, through } from '../../diagnostics/source.ts';
import type { Token } from '../tokens.ts';
import { LINE, type MacroDefinition } from './definitions.ts';
import { isPlainText } from './headers.ts';
import { breakRun, isToken, type Item, type Run } from './recording.ts';
import { Budget, type Call, substitute } from './substitution.ts';

export interface Feed {
  readonly items: readonly Item[];
  at: number;
  /** The macro that the items replace. */
  readonly macro?: MacroDefinition;
  /** Obeys the directives that come next, and moves past them and the lines that they exclude. */
  readonly skipDirectives?: () => void;
}

const SPLIT = 'here the use of a macro with parameters takes it apart';

/** Marks and the ends of replacements may lie between a name and its parenthesis. */
function isAtParenthesis(stack: readonly Feed[]): boolean {
  for (let level = stack.length - 1; level >= 0; level--) {
    const { items } = stack[level];
    for (let at = stack[level].at; at < items.length; at++) {
      const item = items[at];
      if (isToken(item)) return item.text === '(';
    }
  }
  return false;
}

function checkCount(
  { name, parameters, isVariadic }: MacroDefinition,
  given: number,
  span: Span,
): void {
  const wanted = parameters!.length - (isVariadic ? 1 : 0);
  if (isVariadic ? given >= wanted : given === wanted) return;
  const takes = `${isVariadic ? 'at least ' : ''}${counted(wanted, 'argument')}`;
  fail(span, `the macro '${name}' takes ${takes}, not ${given}`);
}

export class Expander {
  /** What `#line` adds to `__LINE__`. */
  lineShift = 0;
  private readonly budget = new Budget();
  /** The macros whose replacements are being scanned. */
  private readonly busy = new Set<MacroDefinition>();
  /** How many arguments are being expanded, one inside the other. */
  private argumentDepth = 0;

  constructor(private readonly defined: ReadonlyMap<string, MacroDefinition>) {}

  /** If `feed` is an argument, `outer` is the outermost use that it is part of. */
  expand(feed: Feed, output: { push(item: Item): unknown }, outer?: Span): void {
    const stack = [feed];
    // The space before a macro's name passes to the next token that comes out.
    let owesSpace = false;
    for (let item = this.next(stack); item; item = this.next(stack)) {
      if (!isToken(item)) {
        output.push(item);
        continue;
      }
      const macro = this.macroNamedBy(item);
      if (macro && (!macro.parameters || isAtParenthesis(stack))) {
        owesSpace ||= !!item.followsSpace;
        this.replace(macro, item, stack, outer);
      } else {
        output.push(owesSpace && !item.followsSpace ? { ...item, followsSpace: true } : item);
        owesSpace = false;
      }
    }
  }

  private macroNamedBy({ kind, text, isPainted }: Token): MacroDefinition | undefined {
    return kind === 'word' && !isPainted ? this.defined.get(text) : undefined;
  }

  private next(stack: Feed[]): Item | undefined {
    let feed = stack[stack.length - 1];
    while (feed.macro && feed.at === feed.items.length) {
      this.busy.delete(feed.macro);
      stack.pop();
      feed = stack[stack.length - 1];
    }
    feed.skipDirectives?.();
    if (feed.at === feed.items.length) return undefined;
    const item = feed.items[feed.at++];
    if (this.busy.size === 0 || item.kind !== 'word') return item;
    const macro = this.macroNamedBy(item);
    return macro && this.busy.has(macro) ? { ...item, isPainted: true } : item;
  }

  private replace(macro: MacroDefinition, name: Token, stack: Feed[], outer?: Span): void {
    const use: { -readonly [Key in keyof Span]: Span[Key] } = outer ?? name.use ?? { ...name.span };
    let { span } = name;
    let written: Item[][] = [];
    if (macro.parameters) {
      const read = this.readArguments(macro, name, stack);
      written = read.written;
      span = through(span, read.closing.span);
      // A use grows if its replacement ends in a name whose arguments come after it.
      use.end = through(use, span).end;
      checkCount(macro, written.length, span);
    }
    if (this.busy.size + this.argumentDepth >= LIMITS.nesting) {
      fail(span, `macros nest more than ${LIMITS.nesting} deep`);
    }
    const expanded: Item[][] = [];
    const call: Call = {
      span,
      use,
      written,
      expanded: (index) => (expanded[index] ??= this.expandArgument(written[index] ?? [], use)),
    };
    const items = substitute(
      macro === LINE ? lineAt(name, this.lineShift) : macro,
      call,
      this.budget,
    );
    if (!macro.parameters && !isPlainText(macro)) {
      const run: Run = { definition: macro, span, first: 0, isBroken: false };
      items.unshift({ kind: 'opening', run });
      items.push({ kind: 'closing', run });
    }
    this.busy.add(macro);
    stack.push({ items, at: 0, macro });
  }

  private expandArgument(items: Item[], use: Span): Item[] {
    const output: Item[] = [];
    this.argumentDepth++;
    this.expand({ items, at: 0 }, output, use);
    this.argumentDepth--;
    return output;
  }

  private readArguments(
    { parameters, isVariadic }: MacroDefinition,
    name: Token,
    stack: Feed[],
  ): { written: Item[][]; closing: Token } {
    const written: Item[][] = [[]];
    const open = new Set<Run>();
    for (let depth = 0; ;) {
      const item =
        this.next(stack) ??
        failUnfinished(
          name.span,
          `expected the ')' of this use of '${name.text}' but found the end`,
        );
      // Nested uses read the same tokens again, so reading counts as well.
      this.budget.spendTokens(1, name.span);
      if (!isToken(item)) {
        if (depth > 0 && item.kind === 'opening') open.add(item.run);
        else if (!open.delete(item.run)) breakRun(item.run, SPLIT);
        if (depth > 0) written.at(-1)!.push(item);
        continue;
      }
      const isLast = isVariadic && written.length === parameters!.length;
      if (depth === 1 && (item.text === ')' || (item.text === ',' && !isLast))) {
        for (const run of open) breakRun(run, SPLIT);
        open.clear();
        if (item.text === ',') {
          written.push([]);
          continue;
        }
        // `F()` has one empty argument only if `F` needs one.
        const needsNone = parameters!.length === (isVariadic ? 1 : 0);
        if (needsNone && written.length === 1 && !written[0].some(isToken)) written.pop();
        return { written, closing: item };
      }
      if (depth > 0) written.at(-1)!.push(item);
      if (item.text === '(' || item.text === '(%') depth++;
      if (item.text === ')' || (item.text === '%)' && depth > 1)) depth--;
    }
  }
}

function lineAt(name: Token, shift: number): MacroDefinition {
  const value = lineOf(name.span).number + shift;
  return { ...LINE, body: [{ ...name, kind: 'number', text: String(value), value }] };
}
