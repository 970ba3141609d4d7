// The small changes that might mend a sketch: observing one more value, widening a range, and moving
// a loop's bound by one. They are changes to the text, so what is tried is what the user would write.
import { BINARY } from '../../core/operators.ts';
import { type Source, type Span, textOf, through, wholeOf } from '../../diagnostics/source.ts';
import { parseSyntax } from '../../language/parse.ts';
import type { Expression, Hole, Statement, VariableDeclaration } from '../../language/syntax.ts';

/** `text` in place of `span`. */
export interface Replacement {
  readonly span: Span;
  readonly text: string;
}

export type Edit = Replacement & {
  /** How likely it is to be the mend, against 1 for a scalar that is merely in scope. */
  readonly odds: number;
} & (
    | {
        readonly kind: 'observation';
        readonly hole: number;
        readonly value: string;
        readonly position: number;
        readonly isUnused: boolean;
      }
    | { readonly kind: 'range'; readonly hole: number }
    | { readonly kind: 'bound' }
  );

/** These only order the trials and share out their work, and were set by judgement. */
const ODDS = {
  bound: 2,
  range: 2,
  /** A variable that the sketch sets and never reads. */
  unused: 16,
  /** What the hole's own actions or target mention. */
  acted: 5,
  /** What some hole observes or sets. */
  ofHoles: 3,
  written: 1,
  element: 0.5,
  neighbour: 0.25,
  farFetched: 0.1,
};

type Node = Expression | Statement;
type Scope = ReadonlyMap<string, Pick<VariableDeclaration, 'dimensions'>>;

/** The nodes directly inside a part of the syntax tree. A macro counts as a leaf. */
function childrenOf(part: object): Node[] {
  return Object.entries(part).flatMap(([field, value]: [string, unknown]): Node[] => {
    if (typeof value !== 'object' || !value || field === 'span') return [];
    if ('kind' in part && part.kind === 'macro') return [];
    return 'kind' in value && value.kind !== 'list' ? [value as Node] : childrenOf(value);
  });
}

function within(node: Node): Node[] {
  return [node, ...childrenOf(node).flatMap(within)];
}

function spelling({ span }: { span: Span }): string {
  return textOf(span).replace(/\s+/g, ' ');
}

function unspaced(text: string): string {
  return text.replace(/\s/g, '');
}

function numberIn(node: Expression): number | undefined {
  if (node.kind === 'number') return node.value;
  const isNegative = node.kind === 'prefix' && node.operator === '-';
  return isNegative && node.operand.kind === 'number' ? -node.operand.value : undefined;
}

/** The text of `node + by`, as a person would write it. */
function shifted(node: Expression, by: number): string {
  const plus = (text: string, amount: number): string =>
    amount === 0 ? text : `${text} ${amount > 0 ? '+' : '-'} ${Math.abs(amount)}`;
  const number = numberIn(node);
  if (number !== undefined) return String(number + by);
  if (node.kind === 'binary' && node.right.kind === 'number') {
    if (node.operator === '+') return plus(spelling(node.left), by + node.right.value);
    if (node.operator === '-') return plus(spelling(node.left), by - node.right.value);
  }
  const isLoose =
    node.kind === 'binary'
      ? BINARY[node.operator].precedence! < BINARY['+'].precedence!
      : ['logical', 'conditional', 'assign', 'sequence'].includes(node.kind);
  return plus(isLoose ? `(${spelling(node)})` : spelling(node), by);
}

/** Moving the right side by this much is the same as taking that operator. */
const TWINS: Partial<Record<string, [number, string]>> = {
  '<': [1, '<='],
  '<=': [-1, '<'],
  '>': [-1, '>='],
  '>=': [1, '>'],
};

function movedTests(test: Expression): Replacement[] {
  if (test.kind === 'logical') return [test.left, test.right].flatMap(movedTests);
  if (test.kind !== 'binary' || !BINARY[test.operator].compares) return [];
  const { left, operator, right, span } = test;
  return [-1, 1].map((by) => {
    const [twinBy, twin] = TWINS[operator] ?? [];
    const moved = shifted(right, by);
    const prefersTwin = twinBy === by && moved.length >= spelling(right).length;
    const rest = prefersTwin ? `${twin} ${spelling(right)}` : `${operator} ${moved}`;
    return { span, text: `${spelling(left)} ${rest}` };
  });
}

function movedStarts(start: Statement): Replacement[] {
  const move = (name: Expression, value: Expression): Replacement[] =>
    [-1, 1].map((by) => ({
      span: through(name.span, value.span),
      text: `${spelling(name)} = ${shifted(value, by)}`,
    }));
  return within(start).flatMap((node) => {
    if (node.kind === 'assign' && !node.operator) return move(node.left, node.right);
    if (node.kind !== 'variable' || !node.initialiser || node.initialiser.kind === 'list') {
      return [];
    }
    return move(node.name, node.initialiser);
  });
}

/** A test that ends a recursion or breaks out of a loop is a bound too. */
function movedBounds(node: Node): Replacement[] {
  if (node.kind === 'while' || node.kind === 'do') return movedTests(node.test);
  if (node.kind === 'for') {
    return [...node.start.flatMap(movedStarts), ...(node.test ? movedTests(node.test) : [])];
  }
  if (node.kind !== 'if') return [];
  const leaves = (body: Statement): boolean =>
    body.kind === 'block' ? body.body.some(leaves) : ['return', 'break'].includes(body.kind);
  return node.arms.flatMap(({ test, body }) => (leaves(body) ? movedTests(test) : []));
}

/** `needed` holds values that the hole is known to need. */
function widenings({ decoder, target }: Hole, hole: number, needed: readonly number[]): Edit[] {
  const edit = (span: Span, text: string, odds: number): Edit => ({
    kind: 'range',
    hole,
    span,
    text,
    odds,
  });
  const { operands } = decoder;
  const listed = operands.flatMap(({ expression }) => (expression && numberIn(expression)) ?? []);
  if (target && listed.length > 0 && listed.length === operands.length) {
    const span = through(operands[0].span, operands.at(-1)!.span);
    const additions = needed.length
      ? [needed]
      : [[Math.max(...listed) + 1], [Math.min(...listed) - 1]];
    return additions.map((more) => {
      const all = [...listed, ...more].sort((first, second) => first - second);
      return edit(span, all.join(', '), needed.length ? ODDS.range : ODDS.element);
    });
  }
  return operands.flatMap(({ range }) => {
    if (!range) return [];
    const span = through(range.low.span, range.high.span);
    const [low, high] = [numberIn(range.low), numberIn(range.high)];
    const widened = (down: number, up: number, odds: number): Edit =>
      edit(span, `${shifted(range.low, -down)}..${shifted(range.high, up)}`, odds);
    const byOne = [widened(0, 1, ODDS.range), widened(1, 0, ODDS.range)];
    if (low === undefined || high === undefined) return byOne;
    return needed.length > 0
      ? [widened(low - Math.min(low, ...needed), Math.max(high, ...needed) - high, ODDS.range)]
      : [...byOne, widened(0, high - low + 1, ODDS.element)];
  });
}

/** An element's array and indexes. A scalar has none. */
function placeIn(node: Node): { name: string; indexes: Expression[] } | undefined {
  if (node.kind === 'name') return { name: node.name, indexes: [] };
  const outer = node.kind === 'index' && placeIn(node.array);
  return outer ? { name: outer.name, indexes: [...outer.indexes, node.index] } : undefined;
}

class Editor {
  private readonly nodes: Node[];
  private readonly scopes = new Map<Hole, { scope: Scope; counters: readonly string[] }>();
  /** The names that occur only where they are declared or set, other than outputs. */
  private readonly unused: Set<string>;

  constructor(source: Source, outputs: readonly string[]) {
    const { statements } = parseSyntax([wholeOf(source)]);
    this.nodes = statements.flatMap(within);
    this.enter(statements, new Map(), []);
    const set = new Set(
      this.nodes.map((node) => {
        if (node.kind === 'variable') return node.name;
        if (node.kind === 'hole') return node.target;
        return node.kind === 'assign' && !node.operator ? node.left : undefined;
      }),
    );
    const names = this.nodes.filter((node) => node.kind === 'name');
    this.unused = new Set(names.map(({ name }) => name));
    for (const node of names) if (!set.has(node)) this.unused.delete(node.name);
    for (const name of outputs) this.unused.delete(name);
  }

  edits(needed: (hole: number) => readonly number[]): Edit[] {
    // An inner loop comes before the loop around it.
    const bounds = this.nodes.toReversed().flatMap(movedBounds);
    return [
      ...bounds.map((moved): Edit => ({ ...moved, kind: 'bound', odds: ODDS.bound })),
      ...[...this.scopes.keys()].flatMap((hole, index) => [
        ...widenings(hole, index, needed(index)),
        ...this.observations(hole, index),
      ]),
    ];
  }

  /** Notes what each hole can see. `counters` are the variables of the loops and the function around it. */
  private enter(nodes: readonly Node[], outer: Scope, counters: readonly string[]): void {
    const scope = new Map(outer);
    for (const node of nodes) {
      if (node.kind === 'variable') scope.set(node.name.name, node);
      else if (node.kind === 'hole') this.scopes.set(node, { scope: new Map(scope), counters });
      else if (node.kind === 'function') {
        const names = (node.parameters ?? []).flatMap(({ name }) => name?.name ?? []);
        const parameters = names.map((name) => [name, { dimensions: [] }] as const);
        this.enter(
          node.body ?? [],
          new Map([...scope, ...parameters] as [string, { dimensions: [] }][]),
          names,
        );
      } else if (node.kind === 'for') {
        const stepped = (node.step ? within(node.step) : []).filter(({ kind }) => kind === 'name');
        this.enter([...node.start, node.body], scope, [...counters, ...stepped.map(spelling)]);
      } else this.enter(childrenOf(node), scope, counters);
    }
  }

  /** The values in scope, each with its odds. */
  private valuesFor(hole: Hole): Map<string, { value: string; odds: number }> {
    const { scope, counters } = this.scopes.get(hole)!;
    const values = new Map<string, { value: string; odds: number }>();
    const offer = (value: string, odds: number): void => {
      if (odds > (values.get(unspaced(value))?.odds ?? 0)) {
        values.set(unspaced(value), { value, odds });
      }
    };
    const isVisible = (node: Node): boolean =>
      within(node).every(
        (inner) =>
          !['assign', 'increment', 'call'].includes(inner.kind) &&
          (inner.kind !== 'name' || scope.has(inner.name)),
      );
    const placesAmong = (nodes: readonly (Node | undefined)[]): Node[] =>
      nodes.filter((node): node is Node => {
        const place = node && placeIn(node);
        return (
          !!place &&
          place.indexes.length === scope.get(place.name)?.dimensions.length &&
          isVisible(node)
        );
      });
    const offerAll = (nodes: readonly (Node | undefined)[], odds: number): void =>
      placesAmong(nodes).forEach((node) => offer(spelling(node), odds));
    const actedOn = ({ target, decoder }: Hole): (Node | undefined)[] => [
      target?.kind === 'name' ? target : undefined,
      ...decoder.operands.flatMap(({ expression }) =>
        !expression || placeIn(expression) ? expression : childrenOf(expression),
      ),
    ];

    offerAll(this.nodes, ODDS.written);
    for (const other of this.scopes.keys()) {
      offerAll([...other.observed, ...actedOn(other)], ODDS.ofHoles);
    }
    offerAll(actedOn(hole), ODDS.acted);
    const indexLists = placesAmong(this.nodes).map((node) => placeIn(node)!.indexes);
    for (const [name, { dimensions }] of scope) {
      const usedAt = (dimension: number): string[] =>
        indexLists
          .filter(({ length }) => length === dimensions.length)
          .map((indexes) => spelling(indexes[dimension]));
      if (dimensions.length === 0) offer(name, this.unused.has(name) ? ODDS.unused : ODDS.written);
      else if (dimensions.length === 2) {
        const [rows, columns] = [0, 1].map((at) => new Set([...usedAt(at), ...counters]));
        for (const row of rows) {
          for (const column of columns) offer(`${name}[${row}][${column}]`, ODDS.element);
        }
      } else {
        for (const index of new Set([...counters, ...usedAt(0)])) {
          offer(`${name}[${index}]`, ODDS.element);
          if (!scope.has(index)) continue;
          for (const near of [`${index} + 1`, `${index} - 1`]) {
            offer(`${name}[${near}]`, ODDS.neighbour);
          }
          const size = dimensions[0]?.kind === 'macro' ? spelling(dimensions[0]) : `len(${name})`;
          const others = [
            `(${index} + 1) % ${size}`,
            `(${index} + ${size} - 1) % ${size}`,
            `${size} - 1 - ${index}`,
          ];
          for (const other of others) offer(`${name}[${other}]`, ODDS.farFetched);
        }
      }
    }
    for (const seen of hole.observed) values.delete(unspaced(spelling(seen)));
    return values;
  }

  private observations(hole: Hole, index: number): Edit[] {
    const { observed, decoder } = hole;
    const { source, start, end } = hole.span;
    const empty = /\bobserve\s*\(/.exec(source.text.slice(start, end));
    if (!empty) return [];
    const inside = start + empty.index + empty[0].length;
    const span =
      observed.length > 0
        ? through(observed[0].span, observed.at(-1)!.span)
        : { source, start: inside, end: inside };
    // A bare operator works on the first two observed values, so there the new one's position matters.
    const positions = new Set([
      observed.length,
      ...(decoder.operands.some(({ symbol }) => symbol) ? [0, 1] : []),
    ]);
    return [...this.valuesFor(hole).values()].flatMap(({ value, odds }) =>
      [...positions].map((position): Edit => {
        const text = observed.map(spelling).toSpliced(position, 0, value).join(', ');
        return {
          kind: 'observation',
          hole: index,
          value,
          position,
          isUnused: odds === ODDS.unused,
          span,
          text,
          odds,
        };
      }),
    );
  }
}

/** The likeliest come first. `needed` gives the values that a hole is known to need and lack. */
export function editsOf(
  source: Source,
  outputs: readonly string[],
  needed: (hole: number) => readonly number[],
): Edit[] {
  return new Editor(source, outputs)
    .edits(needed)
    .sort((first, second) => second.odds - first.odds);
}

export function replaced({ span: { source, start, end }, text }: Replacement): Source {
  return { name: source.name, text: source.text.slice(0, start) + text + source.text.slice(end) };
}
