// Filled holes and their lookups as HNCP text. A sketch may have given the name of a built-in function
// to something of its own, and then what that function does is spelt out.
import { annotationsOf } from '../../core/annotations.ts';
import {
  assignment,
  asTruthValue,
  binary,
  block,
  conditional,
  literal,
  local,
} from '../../core/build.ts';
import type { Declaration, Expression, Place, Sketch, Statement } from '../../core/core.ts';
import { namerFor, namesIn } from '../../core/free-names.ts';
import { PRECEDENCE } from '../../core/operators.ts';
import { printExpression } from '../../core/print-expression.ts';
import { rewriteExpressions, rewriteStatements } from '../../core/rewrite.ts';
import { hasEffect, reads } from '../../core/walk.ts';
import type { Lookup } from '../fill/lookup.ts';
import { listedValues } from '../initial-values.ts';
import { type Dialect, printBraced } from '../text/braced.ts';
import { comments, indented, listing } from '../text/lines.ts';

function printDeclaration(node: Declaration): string[] {
  const { name, dimensions } = node.variable;
  if (dimensions.length === 0) {
    return [`int ${name} = ${printExpression(node.cells[0].value, PRECEDENCE.assignment)};`];
  }
  const sizes = dimensions.map((size) => `[${printExpression(size)}]`).join('');
  return listing(
    `static const int ${name}${sizes} = `,
    '{}',
    listedValues(node, printExpression),
    ';',
  );
}

const DIALECT: Dialect = {
  value: printExpression,
  effect: (node) => [
    hasEffect(node)
      ? `${printExpression(node)};`
      : `(void) ${printExpression(node, PRECEDENCE.prefix)};`,
  ],
  declaration: printDeclaration,
  labels: (cases) =>
    new Map(cases.map((label) => [label, `case ${printExpression(label.value!)}:`])),
};

export class HncpPrinter {
  private readonly hidden: ReadonlySet<string>;
  private readonly nameFor: (stem: string) => string;

  /** `sketch` is the filled one. */
  constructor(sketch: Sketch) {
    this.hidden = namesIn(sketch);
    this.nameFor = namerFor(sketch);
  }

  statements(statements: readonly Statement[]): string[] {
    const unswapped = rewriteStatements(statements, (node) =>
      node.kind === 'expression' && node.expression.kind === 'swap' && this.hidden.has('swap')
        ? [this.speltSwap(node.expression)]
        : [node],
    );
    return printBraced(
      rewriteExpressions(unswapped, (node) => this.spelt(node)),
      DIALECT,
    );
  }

  lookup({ routine, table }: Lookup): string[] {
    const parameters = routine.parameters.map(({ name }) => `int ${name}`).join(', ');
    return [
      ...comments('//', annotationsOf(routine).remark!),
      `int ${routine.name}(${parameters}) {`,
      ...indented([...(table ? printDeclaration(table) : []), ...this.statements(routine.body)]),
      '}',
    ];
  }

  /** Only what has no effect is evaluated twice. The rest is the user's own call, which was valid. */
  private spelt(node: Expression): Expression {
    const { span } = node;
    if (node.kind === 'assert' && this.hidden.has('assert')) {
      return binary(literal(1, span), '/', asTruthValue(node.operand));
    }
    if (node.kind === 'length' && this.hidden.has('len')) {
      const [outer, inner] = [0, 1].map(
        (extra) => node.variable.name + '[0]'.repeat(node.dimension + extra),
      );
      return { kind: 'macro', name: `(sizeof(${outer}) / sizeof(${inner}))`, span };
    }
    if (!('operator' in node) || !this.hidden.has(node.operator ?? '') || hasEffect(node)) {
      return node;
    }
    if (node.kind === 'unary') {
      return conditional(binary(node.operand, '<', 0), { ...node, operator: '-' }, node.operand);
    }
    if (node.kind !== 'binary') return node;
    const { left, right } = node;
    return conditional(binary(left, node.operator === 'min' ? '<' : '>', right), left, right);
  }

  private speltSwap({ left, right, span }: Expression & { kind: 'swap' }): Statement {
    const body: Statement[] = [];
    const keep = (stem: string, value: Expression): Place => {
      const { place, declaration } = local(this.nameFor(stem), value);
      body.push(declaration);
      return place;
    };
    const moved = new Set([left.variable, right.variable]);
    const isShifty = [...left.indexes, ...right.indexes].some(
      (index) => hasEffect(index) || reads(index, moved),
    );
    const [first, second] = [left, right].map((place) => ({
      ...place,
      indexes: place.indexes.map((index) =>
        isShifty ? keep(`index${body.length + 1}`, index) : index,
      ),
    }));
    const held = keep('held', first);
    return block([...body, assignment(first, second), assignment(second, held)], span);
  }
}
