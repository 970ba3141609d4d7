// Makes a sketch's sizes agree with the lengths in an input, or refuses the input.
import { evaluateConstant } from '../core/constants.ts';
import { type Diagnostic, fail, HncpError } from '../diagnostics/diagnostics.ts';
import type { Span } from '../diagnostics/source.ts';
import { type Layout, layOut, sizesIn, type Sizing } from './layout.ts';
import { macrosBehind, type SizeRule, sizeRulesOf } from './size-rules.ts';
import type { Executable } from './steps.ts';

/** One dimension of an array in the input. */
interface Extent {
  readonly array: string;
  readonly dimension: number;
  readonly length: number;
  readonly rule: SizeRule;
}

function describe({ array, dimension, length }: Extent): string {
  return `${dimension > 0 ? `the rows of '${array}' have` : `'${array}' has`} length ${length} here`;
}

/** The lengths that a value shows, which may not be all. */
export type Measured = readonly (number | undefined)[];

export interface InputSizing extends Sizing {
  /** The globals of `float`. Their lengths serve only to solve macros, and their sizes are as declared. */
  readonly reals: ReadonlyMap<string, Measured>;
  /** For each array that is given texts, the bytes in the longest. `lengths` may then lack its last dimension. */
  readonly texts: ReadonlyMap<string, number>;
}

export class Sizer {
  private rules?: ReturnType<typeof sizeRulesOf>;

  constructor(private readonly executable: Executable) {}

  /** `span` is where the input is written. */
  layOut({ macros, lengths: written, texts, reals }: InputSizing, span: Span | undefined): Layout {
    const lengths = new Map(written);
    for (const [array, bytes] of texts) {
      const outer = lengths.get(array)!;
      const { dimensions } = this.executable.storage.globals.variables.get(array)!.variable;
      if (outer.length === dimensions.length) continue;
      // A text gives a macro that is still open, and `N + 1` then leaves room. Any other size stays as declared.
      const rule = this.ruleFor(array, outer.length);
      if (
        rule.kind === 'solved' &&
        ![rule.macro, ...rule.waivers].some((name) => macros.has(name))
      ) {
        lengths.set(array, [...outer, bytes + Math.max(0, rule.plus)]);
      }
    }
    const extentsOf = ([array, given]: [string, Measured]): Extent[] =>
      given.flatMap((length, dimension) =>
        length === undefined
          ? []
          : { array, dimension, length, rule: this.ruleFor(array, dimension) },
      );
    const solving = [...reals]
      .flatMap(extentsOf)
      .filter(({ rule }) => rule.kind === 'solved' && !macros.has(rule.macro));
    const extents = [...[...lengths].flatMap(extentsOf), ...solving].filter(
      ({ rule }) => !('waivers' in rule && rule.waivers.some((name) => macros.has(name))),
    );
    const all = new Map([...this.solve(extents, span), ...macros]);
    for (const array of reals.keys()) lengths.set(array, []);
    const layout = layOut(this.executable, { macros: all, lengths }, span);
    for (const extent of extents) {
      const { rule } = extent;
      const isSolved = rule.kind === 'solved' && !macros.has(rule.macro);
      if (!isSolved && rule.kind !== 'free') this.check(extent, layout, span);
    }
    return layout;
  }

  ruleFor(array: string, dimension: number): SizeRule {
    this.rules ??= sizeRulesOf(this.executable.ir);
    return this.rules(array, dimension);
  }

  private solve(extents: readonly Extent[], span: Span | undefined): Map<string, number> {
    const values = new Map<string, number>();
    const solvedFrom = new Map<string, string>();
    for (const extent of extents) {
      const { array, length, rule } = extent;
      if (rule.kind !== 'solved') continue;
      const { macro, times, plus } = rule;
      const value = (length - plus) / times;
      if (!Number.isInteger(value)) {
        const size = `${times} * ${macro}${plus ? ` ${plus < 0 ? '-' : '+'} ${Math.abs(plus)}` : ''}`;
        this.refuse(extent, `but its size is ${size}, and no whole ${macro} gives that`, span);
      }
      const earlier = values.get(macro) ?? value;
      if (earlier !== value) {
        const other = solvedFrom.get(macro);
        fail(
          span,
          `'${macro}' would be ${earlier} for '${other}' but ${value} for '${array}'`,
          `to let the lengths differ, set ${macro} in the input too`,
        );
      }
      values.set(macro, value);
      solvedFrom.set(macro, array);
    }
    return values;
  }

  private check(extent: Extent, layout: Layout, span: Span | undefined): void {
    const { array, dimension, length, rule } = extent;
    const { ir, storage } = this.executable;
    const { variable } = storage.globals.variables.get(array)!;
    const size = variable.dimensions[dimension];
    const declared = evaluateConstant(size, sizesIn(storage, layout.sizes), variable.span);
    if (rule.kind === 'bounded' ? length <= declared : length === declared) return;
    const macros = macrosBehind(size, ir);
    const settable = macros.filter(({ fixedBy }) => !fixedBy).map(({ name }) => name);
    const hint =
      rule.kind === 'bounded'
        ? 'to take any length, make its size a macro, as in int a[N], or loop up to len(a)'
        : settable.length > 0
          ? `set ${settable.join(' or ')} in the input, to agree with it`
          : undefined;
    const reasons = macros.flatMap(({ name, fixedBy }) =>
      fixedBy ? { ...fixedBy, message: `'${name}' cannot change: ${fixedBy.message}` } : [],
    );
    this.refuse(extent, `but its size in the sketch is ${declared}`, span, hint, reasons);
  }

  private refuse(
    extent: Extent,
    cause: string,
    span: Span | undefined,
    hint?: string,
    reasons: readonly Diagnostic[] = [],
  ): never {
    const { variable } = this.executable.storage.globals.variables.get(extent.array)!;
    const notes = [{ message: 'it is declared here', span: variable.span }, ...reasons];
    throw new HncpError({ message: `${describe(extent)}, ${cause}`, span, hint, notes });
  }
}
