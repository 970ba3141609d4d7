// The values of macros and sizes when no example changes them, and which macros an example may change.
import { literal, typeOf } from '../../core/build.ts';
import type { Expression, Node, Operand } from '../../core/checked.ts';
import { constantOf, evaluateConstant, isConstant, type Sizes } from '../../core/constants.ts';
import type { Expression as Constant, Macro, Variable } from '../../core/core.ts';
import { isInteger32 } from '../../core/operators.ts';
import { printExpression } from '../../core/text/print-expression.ts';
import { wrapTo } from '../../core/types.ts';
import { childrenOf, contains } from '../../core/walk.ts';
import { fail, HncpError } from '../../diagnostics/diagnostics.ts';
import type { Span } from '../../diagnostics/source.ts';
import type { MacroDefinition } from '../preprocessor.ts';
import { isLong } from './numbers.ts';

interface NamedValue {
  readonly definition: MacroDefinition;
  readonly expression: Constant;
  readonly value: number;
}

/** An input may repeat the value of a macro that only an `#if` uses, so that value must be known. */
function literalOf({ body, span }: MacroDefinition): Constant | undefined {
  const shape = body.map(({ text, value }) => (value === undefined ? text : '#')).join('');
  if (!/^\(*-?#\)*$/.test(shape)) return undefined;
  const digits = body.find(({ value }) => value !== undefined)!.value!;
  const value = shape.includes('-') ? 0 - digits : digits;
  return isInteger32(value) ? literal(value, span) : undefined;
}

/** `role` says what it is for. */
export function asConstant(expression: Expression, role: string): Constant {
  if (isConstant(expression)) return expression as Constant;
  return fail(expression.span, `${role} must be a constant`, 'give it a name with #define');
}

export class ConstantValues {
  /** In the order in which they were first needed, so each follows those that it uses. */
  private readonly macros = new Map<string, NamedValue>();
  private readonly lengths = new Map<Variable, number[]>();
  private readonly sizes: Sizes<Variable> = {
    macro: (name) => this.macros.get(name)!.value | 0,
    length: (array, dimension) => this.lengths.get(array)![dimension],
  };

  /** A constant's value. `role` says what it is for. */
  evaluate(expression: Expression, role: string): number {
    const constant = constantOf(asConstant(expression, role), (variable) => variable)!;
    return wrapTo(typeOf(expression), evaluateConstant(constant, this.sizes, expression.span));
  }

  /** A constant's value, which examples then cannot change through the macros in it. */
  fix(expression: Expression, role: string): number {
    const { span } = expression;
    const visit = (node: Node): void => {
      if (node.kind === 'length') fail(span, `${role} cannot depend on an array's length`);
      if (node.kind !== 'macro') return childrenOf(node).forEach(visit);
      const macro = this.macros.get(node.name)!;
      macro.definition.fixedBy ??= { message: `${role} depends on it`, span };
      visit(macro.expression);
    };
    const value = this.evaluate(expression, role);
    visit(expression);
    return value;
  }

  /** Gives a variable's lengths, and keeps them for the sizes that will mention it. */
  measure(variable: Variable): number[] {
    const lengths = variable.dimensions.map((size) => this.evaluate(size, 'a size'));
    this.lengths.set(variable, lengths);
    return lengths;
  }

  /**
   * A macro keeps its name where `expression`, which it expands to, is a number and the same as at
   * its first use. Anywhere else it is just its text.
   */
  useMacro(definition: MacroDefinition, expression: Operand, span: Span): Operand {
    const { name } = definition;
    const first = this.macros.get(name);
    const value = this.numberIn(expression);
    if (value === undefined || expression.kind === 'pointer') {
      definition.fixedBy ??= { message: 'here it is not a plain number', span };
      return expression;
    }
    if (
      first &&
      (first.value !== value || printExpression(first.expression) !== printExpression(expression))
    ) {
      definition.fixedBy ??= { message: 'here it means something else than before', span };
      return expression;
    }
    if (!first) this.macros.set(name, { definition, expression: expression as Constant, value });
    return { kind: 'macro', type: typeOf(expression), name, span };
  }

  macrosAmong(definitions: readonly MacroDefinition[]): Macro[] {
    const macroOf = ({ name, span, fixedBy }: MacroDefinition, value?: Constant): Macro => {
      return { name, span, fixedBy, value };
    };
    return [
      ...[...this.macros.values()].map(({ definition, expression }) =>
        macroOf(definition, expression),
      ),
      ...definitions
        .filter(({ name, parameters }) => !parameters && !this.macros.has(name))
        .map((unused) => macroOf(unused, unused.fixedBy && literalOf(unused))),
    ];
  }

  private numberIn(expression: Operand): number | undefined {
    if (expression.kind === 'pointer' || isLong(expression)) return undefined;
    const measures = contains(expression, ({ kind }) => kind === 'length');
    if (measures || !isConstant(expression)) return undefined;
    try {
      return this.evaluate(expression, 'a macro');
    } catch (error) {
      // A division by zero is a fault only if the run comes to it.
      if (error instanceof HncpError) return undefined;
      throw error;
    }
  }
}
