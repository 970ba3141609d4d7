// What the checker knows at one point of a program: the names in scope and what it has collected.
import type { Declaration, Expression, Place, Statement } from '../../core/checked.ts';
import type { Routine, Variable } from '../../core/core.ts';
import type { Hole } from '../../core/holes.ts';
import { contains } from '../../core/walk.ts';
import { counted, fail, HncpError } from '../../diagnostics/diagnostics.ts';
import { LIMITS, tooDeep } from '../../diagnostics/limits.ts';
import type { Span } from '../../diagnostics/source.ts';
import type { Name } from '../syntax.ts';
import { ConstantValues } from './constant-values.ts';

/** Functions live in one table; a prototype in a block only hides outer variables of its name. */
export type Binding = Variable | { readonly storage: 'function'; readonly span: Span };

export class Context {
  readonly routines = new Map<string, Routine>();
  readonly bodies = new Map<Routine, Statement[]>();
  readonly prototypes = new Map<string, { span: Span; type: string; parameters?: number }>();
  /** Globals by name, also those that only `extern` has mentioned so far. */
  readonly globals = new Map<string, { variable: Variable; defined: boolean; given: boolean }>();
  /** Globals and static variables, in the order of their first declaration. */
  readonly lasting: Variable[] = [];
  /** Constant initialisers, which take effect before any statement runs. */
  readonly prelude: Declaration[] = [];
  readonly constants = new ConstantValues();
  /** Whether each global name was first declared `static`, and where. */
  readonly linkage = new Map<string, { isStatic: boolean; span: Span }>();
  readonly holes: Hole[] = [];
  decisionCount = 0;
  holeParts = 0;
  /** Where each variable is first used. */
  readonly used = new Map<Variable, Span>();
  /** Set by the program's own calls of `main`, if it makes any. */
  mainRecord?: { called: Place; result: Place };

  private readonly scopes = [new Map<string, Binding>()];
  private depth = 0;

  constructor(readonly macroNames: readonly string[] = []) {}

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

  isVariable(name: string): boolean {
    return (this.lookUp(name)?.storage ?? 'function') !== 'function';
  }

  visibleNames(): string[] {
    return this.scopes.toReversed().flatMap((scope) => [...scope.keys()]);
  }

  /** A short hole can stand for much code, since each of its actions may repeat a long place. */
  countHoleParts(expressions: readonly Expression[], span: Span): void {
    const isOneTooMany = (): boolean => ++this.holeParts > LIMITS.holeParts;
    if (!expressions.some((expression) => contains(expression, isOneTooMany))) return;
    const most = counted(LIMITS.holeParts, 'part');
    fail(span, `with each action written out, a sketch's holes have more than ${most}`);
  }

  /** Bounds the depth of the tree, which every later stage walks by recursion. */
  nested<Result>(span: Span, check: () => Result): Result {
    if (++this.depth > LIMITS.nesting) tooDeep(span);
    const result = check();
    this.depth--;
    return result;
  }
}

export function conflict(span: Span, message: string, earlier: Span): never {
  throw new HncpError({
    message,
    span,
    notes: [{ message: 'the other one is here', span: earlier }],
  });
}
