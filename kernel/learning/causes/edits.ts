// Lists the edits of a sketch: those of limit-edits.ts, and each further value that a hole could observe.
import { type Span, through, wholeOf } from '../../diagnostics/source.ts';
import type { Program } from '../../dvm/program.ts';
import { parseSyntax } from '../../language/parse.ts';
import type { Expression, Hole, Shape } from '../../language/syntax.ts';
import { type Edit, ODDS } from './edit.ts';
import { movedBounds, widenings } from './limit-edits.ts';
import {
  type AnyHole,
  argumentsOf,
  childrenOf,
  type Node,
  spelling,
  within,
} from './syntax-parts.ts';

type Scope = Map<string, Pick<Shape, 'dimensions'>>;

/** A pointer is indexed like an array. */
function shapeOf({ dimensions, pointer }: Shape): Pick<Shape, 'dimensions'> {
  return { dimensions: pointer ? [undefined, ...dimensions] : dimensions };
}

function unspaced(text: string): string {
  return text.replace(/\s/g, '');
}

/** An element's array and indexes. A scalar has none. */
function placeIn(node: Node): { name: string; indexes: Expression[] } | undefined {
  if (node.kind === 'name') return { name: node.name, indexes: [] };
  const outer = node.kind === 'index' && placeIn(node.array);
  return outer ? { name: outer.name, indexes: [...outer.indexes, node.index] } : undefined;
}

/** What stands between the parentheses of `observe`, unless a macro hides that. */
function observedSpan({ observed, span: { source, start, end } }: Hole): Span | undefined {
  const opening = /\bobserve\s*\(/.exec(source.text.slice(start, end));
  if (!opening) return undefined;
  const inside = start + opening.index + opening[0].length;
  return observed.length > 0
    ? through(observed[0].span, observed.at(-1)!.span)
    : { source, start: inside, end: inside };
}

class Editor {
  private readonly nodes: Node[];
  private readonly scopes = new Map<AnyHole, { scope: Scope; counters: readonly string[] }>();
  /** The names that occur only where they are declared or set, other than outputs. */
  private readonly unused: Set<string>;

  constructor(
    private readonly program: Program,
    outputs: readonly string[],
  ) {
    const { statements } = parseSyntax([wholeOf(program.source)]);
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
      ...[...this.editable()].flatMap(([index, hole]) => [
        ...widenings(hole, index, needed(index)),
        ...this.observations(hole, index),
      ]),
    ];
  }

  /** The holes by their numbers, but for a `??` in the body of a macro, whose text is not where it is used. */
  private editable(): Map<number, AnyHole> {
    const { core, executable } = this.program;
    const long = [...executable.ir.holes.entries()].filter(([, { isShort }]) => !isShort);
    const holes = new Map<number, AnyHole>();
    for (const hole of this.scopes.keys()) {
      if (hole.kind === 'hole') holes.set(long.shift()![0], hole);
      else if (hole.origin.start === hole.span.start) {
        const { callee } = core!.shortHoles!.get(hole.position)!;
        holes.set(executable.decisions[callee.decision!].holeIndex, hole);
      }
    }
    return holes;
  }

  /** Notes what each hole can see. `counters` are the variables of the loops and the function around it. */
  private enter(nodes: readonly Node[], outer: Scope, counters: readonly string[]): void {
    // Most nodes declare nothing, and need no copy of the scope.
    const scope = nodes.some(({ kind }) => kind === 'variable') ? new Map(outer) : outer;
    for (const node of nodes) {
      if (node.kind === 'variable') {
        this.enter(childrenOf(node), scope, counters);
        if (node.specifiers.storage !== 'typedef') scope.set(node.name.name, shapeOf(node));
      } else if (node.kind === 'hole' || node.kind === 'short hole') {
        this.scopes.set(node, { scope: new Map(scope), counters });
      } else if (node.kind === 'function') {
        const parameters = (node.parameters ?? []).flatMap((each) =>
          each.name ? [[each.name.name, shapeOf(each)] as const] : [],
        );
        const scalars = parameters.filter(([, { dimensions }]) => dimensions.length === 0);
        this.enter(
          node.body ?? [],
          new Map([...scope, ...parameters]),
          scalars.map(([name]) => name),
        );
      } else if (node.kind === 'for') {
        const stepped = (node.step ? within(node.step) : []).filter(({ kind }) => kind === 'name');
        const parts = [...node.start, node.test, node.step, node.body].filter((part) => !!part);
        this.enter(parts, scope, [...counters, ...stepped.map(spelling)]);
      } else this.enter(childrenOf(node), scope, counters);
    }
  }

  /** The scalar that it sets, if it does. */
  private targetOf(hole: AnyHole): Node | undefined {
    const assigns = (node: Node): boolean => node.kind === 'assign' && node.right === hole;
    const target =
      hole.kind === 'hole'
        ? hole.target
        : this.nodes.filter((node) => node.kind === 'assign').find(assigns)?.left;
    return target?.kind === 'name' ? target : undefined;
  }

  /** The values in scope, each with its odds. */
  private valuesFor(hole: AnyHole): Map<string, { value: string; odds: number }> {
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
    const actedOn = (actor: AnyHole): (Node | undefined)[] => [
      this.targetOf(actor),
      ...argumentsOf(actor).flatMap(({ expression }) =>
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

  private observations(hole: AnyHole, index: number): Edit[] {
    const { observed } = hole;
    const span = hole.kind === 'hole' ? observedSpan(hole) : hole.span;
    if (!span) return [];
    const range =
      hole.kind === 'short hole' && hole.range
        ? [`${spelling(hole.range.low)}..${spelling(hole.range.high)}`]
        : [];
    // A bare operator works on the first two observed values, so there the new one's position matters.
    const positions = new Set([
      observed.length,
      ...(argumentsOf(hole).some(({ symbol }) => symbol) ? [0, 1] : []),
    ]);
    return [...this.valuesFor(hole).values()].flatMap(({ value, odds }) =>
      [...positions].map((position): Edit => {
        const list = [...observed.map(spelling).toSpliced(position, 0, value), ...range].join(', ');
        const text = hole.kind === 'hole' ? list : `??(${list})`;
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
  program: Program,
  outputs: readonly string[],
  needed: (hole: number) => readonly number[],
): Edit[] {
  return new Editor(program, outputs)
    .edits(needed)
    .sort((first, second) => second.odds - first.odds);
}
