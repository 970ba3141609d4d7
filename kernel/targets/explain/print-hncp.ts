// Filled holes and their lookups as HNCP text. A sketch may have given the name of a built-in function
// to something of its own, and then what that function does is spelt out.
import {
  assignment,
  asTruthValue,
  binary,
  block,
  conditional,
  evaluation,
  literal,
  local,
} from '../../core/build.ts';
import type { Core, Declaration, Expression, Statement, Swap } from '../../core/core.ts';
import { type Namer, namersAvoiding, namesIn } from '../../core/free-names.ts';
import { listedValues } from '../../core/initial-values.ts';
import { rewriteExpression, rewriteExpressions, rewriteStatements } from '../../core/rewrite.ts';
import { printFloat } from '../../core/text/floats.ts';
import { comments, indented, listing } from '../../core/text/lines.ts';
import { printDeclarator, printSignature, printStatements } from '../../core/text/print-core.ts';
import { printExpression } from '../../core/text/print-expression.ts';
import { INT, isReal } from '../../core/types.ts';
import { hasEffect } from '../../core/walk.ts';
import { bracketed } from '../../dvm/model/print-rule.ts';
import { annotationsOf } from '../annotations.ts';
import type { Lookup } from '../fill/lookup.ts';

function printTable(node: Declaration): string[] {
  const head = `static const ${printDeclarator(node.variable)} = `;
  return listing(head, '{}', listedValues(node, printExpression), ';');
}

function speltSwap({ left, right, span }: Swap): Statement {
  const { place, declaration } = local('held', left);
  return block([declaration, assignment(left, right), assignment(right, place)], span);
}

export class HncpPrinter {
  private readonly hidden: ReadonlySet<string>;
  private readonly newNamer: () => Namer;

  /** `core` has the names to avoid. With `isForC`, it does without the operators that C lacks. */
  constructor(core: Core, isForC: boolean) {
    const names = namesIn(core);
    this.hidden = new Set([...names, ...(isForC ? ['min', 'max', 'abs'] : [])]);
    this.newNamer = namersAvoiding(names);
  }

  /** In parentheses if it binds more loosely than `loosest`. */
  expression(node: Expression, loosest: number): string {
    return printExpression(bracketed(rewriteExpression(node, (part) => this.spelt(part))), loosest);
  }

  /** The header that C needs for the lookups' checks. */
  get includes(): string[] {
    return this.hidden.has('assert') ? [] : ['#include <assert.h>'];
  }

  statements(statements: readonly Statement[]): string[] {
    const spelt = rewriteStatements(statements, (node) => {
      if (!this.hidden.has(node.kind)) return [node];
      if (node.kind === 'swap') return [speltSwap(node)];
      if (node.kind !== 'assert') return [node];
      return [evaluation(binary(literal(1, node.span), '/', asTruthValue(node.operand)))];
    });
    return printStatements(
      rewriteExpressions(spelt, (node) => this.spelt(node)),
      { nameOf: this.newNamer() },
    );
  }

  lookup({ routine, table }: Lookup): string[] {
    return [
      ...comments('//', annotationsOf(routine).remark!),
      `${printSignature(routine)} {`,
      ...indented([...(table ? printTable(table) : []), ...this.statements(routine.body)]),
      '}',
    ];
  }

  /** Only what has no effect is evaluated twice. The rest is the user's own call, which was valid. */
  private spelt(node: Expression): Expression {
    const { span } = node;
    if (node.kind === 'number' && isReal(node.type)) {
      return { kind: 'macro', type: node.type, name: `${printFloat(node.value)}f`, span };
    }
    if (node.kind === 'length' && this.hidden.has('len')) {
      const [outer, inner] = [0, 1].map(
        (extra) => node.variable.name + '[0]'.repeat(node.dimension + extra),
      );
      return { kind: 'macro', type: INT, name: `(sizeof(${outer}) / sizeof(${inner}))`, span };
    }
    if (!('operator' in node) || !this.hidden.has(node.operator) || hasEffect(node)) {
      return node;
    }
    if (node.kind === 'unary') {
      return conditional(binary(node.operand, '<', 0), { ...node, operator: '-' }, node.operand);
    }
    if (node.kind !== 'binary') return node;
    const { left, right } = node;
    return conditional(binary(left, node.operator === 'min' ? '<' : '>', right), left, right);
  }
}
