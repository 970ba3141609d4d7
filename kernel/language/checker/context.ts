// What the checker knows at one point of a program: the names in scope and what it has collected.
import { constantOf, evaluateConstant, type Sizes } from '../constants.ts';
import { fail, HncpError } from '../diagnostics.ts';
import { LIMITS } from '../limits.ts';
import type { MacroDefinition } from '../preprocessor.ts';
import type { Declaration, Expression, Hole, Place, Routine, Variable } from '../sketch.ts';
import type { Span } from '../source.ts';
import type { Name } from '../syntax.ts';
import { childrenOf, type Node } from '../walk.ts';

/** Functions live in one table; a prototype in a block only hides outer variables of its name. */
export type Binding = Variable | { readonly storage: 'function'; readonly span: Span };

export class Context {
  readonly routines = new Map<string, Routine>();
  readonly prototypes = new Map<string, { span: Span; type: string; parameters?: number }>();
  /** Globals by name, also those that only `extern` has mentioned so far. */
  readonly globals = new Map<string, { variable: Variable; defined: boolean; given: boolean }>();
  /** Globals and static variables, in the order of their first declaration. */
  readonly lasting: Variable[] = [];
  /** Constant initialisers, which take effect before any statement runs. */
  readonly prelude: Declaration[] = [];
  readonly macros = new Map<string, { definition: MacroDefinition; value: Expression }>();
  readonly holes: Hole[] = [];
  /** Where each variable is first used. */
  readonly used = new Map<Variable, Span>();
  /** Set by the program's own calls of `main`, if it makes any. */
  mainRecord?: { called: Place; result: Place };

  private readonly scopes = [new Map<string, Binding>()];
  private readonly macroValues = new Map<string, number>();
  private depth = 0;

  get atTopLevel(): boolean {
    return this.scopes.length === 1;
  }

  inScope<Result>(check: () => Result): Result {
    this.scopes.push(new Map());
    const result = check();
    this.scopes.pop();
    return result;
  }

  /** Declaring the same global or function twice in one scope is allowed, as in C. */
  bind({ name, span }: Name, binding: Binding): void {
    const scope = this.scopes.at(-1)!;
    const earlier = scope.get(name);
    const bothFunctions = earlier?.storage === 'function' && binding.storage === 'function';
    if (earlier && earlier !== binding && !bothFunctions) {
      conflict(span, `'${name}' is already declared in this scope`, earlier.span);
    }
    scope.set(name, binding);
  }

  lookUp(name: string): Binding | undefined {
    return this.scopes.findLast((scope) => scope.has(name))?.get(name);
  }

  visibleNames(): string[] {
    return this.scopes.toReversed().flatMap((scope) => [...scope.keys()]);
  }

  /** Bounds the depth of the tree, which every later stage walks by recursion. */
  nested<Result>(span: Span, check: () => Result): Result {
    if (++this.depth > LIMITS.nesting)
      fail(span, `this is nested more than ${LIMITS.nesting} deep`);
    const result = check();
    this.depth--;
    return result;
  }

  /** A constant's value when no example changes any size. `role` says what it is for. */
  defaultValue(expression: Expression, role: string): number {
    const constant =
      constantOf(expression, (variable) => variable) ??
      fail(expression.span, `${role} must be a constant`, 'give it a name with #define');
    return evaluateConstant(constant, this.defaultSizes, expression.span);
  }

  /** A constant's value, which examples then cannot change through the macros in it. */
  fixedValue(expression: Expression, role: string): number {
    const fix = (node: Node): void => {
      if (node.kind === 'length')
        fail(expression.span, `${role} cannot depend on an array's length`);
      if (node.kind !== 'macro') return childrenOf(node).forEach(fix);
      const { definition, value } = this.macros.get(node.name)!;
      if (!definition.fixedBy) fix(value);
      definition.fixedBy ??= { message: `${role} depends on it`, span: expression.span };
    };
    const value = this.defaultValue(expression, role);
    fix(expression);
    return value;
  }

  private readonly defaultSizes: Sizes<Variable> = {
    macro: (name) => {
      const known = this.macroValues.get(name);
      const value = known ?? this.defaultValue(this.macros.get(name)!.value, 'a macro');
      this.macroValues.set(name, value);
      return value;
    },
    length: (array, dimension) => this.defaultValue(array.dimensions[dimension], 'a size'),
  };
}

export function conflict(span: Span, message: string, earlier: Span): never {
  throw new HncpError({
    message,
    span,
    notes: [{ message: 'the other one is here', span: earlier }],
  });
}
