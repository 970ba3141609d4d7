// Statements without switches, in Python.
import { countingOf } from '../../core/bounds/counting.ts';
import { binary, literal, negated, statementsOf } from '../../core/build.ts';
import type { Expression, Loop, Statement } from '../../core/core.ts';
import { leaves, withoutOffset } from '../../core/queries.ts';
import { comments, indented } from '../../core/text/lines.ts';
import { fail } from '../../diagnostics/diagnostics.ts';
import type { Context } from './context.ts';
import { printEffect, printFirstValue } from './effects.ts';
import { print, printTest } from './expressions.ts';
import { markFor } from './fault-lines.ts';

/** What Python's compiler takes, with some room for what an export puts around the sketch. */
const MOST = { loops: 19, levels: 95, arms: 2000 };

interface Surroundings {
  readonly loops: number;
  readonly levels: number;
  /** What the innermost loop does between two turns, which a `continue` has to do first. */
  readonly between: readonly string[];
}

export function suite(head: string, lines: readonly string[]): string[] {
  const isEmpty = lines.every((line) => line.startsWith('#'));
  return [`${head}:`, ...indented(isEmpty ? [...lines, 'pass'] : lines)];
}

function plus(node: Expression, addend: number): Expression {
  if (node.kind === 'number' && !node.enumerator) return literal(node.value + addend, node.span);
  const [base, offset] = withoutOffset(node);
  const total = offset + addend;
  return total === 0 ? base : binary(base, total > 0 ? '+' : '-', Math.abs(total));
}

/** `i in range(…)`, if the loop is a counted one. */
function asRange(context: Context, node: Loop): string | undefined {
  const counting = countingOf(context, node);
  if (!counting) return undefined;
  const { first, by, limit, isInclusive } = counting;
  const from = first.cells[0] ? print(context, first.cells[0].value).text : '0';
  const to = print(context, isInclusive ? plus(limit, by) : limit).text;
  const operands = by < 0 ? [from, to, '-1'] : from === '0' ? [to] : [from, to];
  return `${context.names.of(first.variable)} in range(${operands.join(', ')})${markFor(context, first, limit)}`;
}

export function printStatements(context: Context, statements: readonly Statement[]): string[] {
  const test = (node: Expression): string =>
    node.kind === 'number'
      ? node.value
        ? 'True'
        : 'False'
      : printTest(context, node).text + markFor(context, node);

  const marked = (node: Statement, lines: readonly string[]): string[] => {
    const mark = markFor(context, node);
    return lines.map((line) => line + mark);
  };

  const printAll = (nodes: readonly Statement[], around: Surroundings): string[] =>
    nodes.flatMap((node) => printOne(node, around));

  function printInside(body: Statement, around: Surroundings): string[] {
    if (around.loops > MOST.loops || around.levels >= MOST.levels) {
      fail(
        body.span,
        'this is nested more deeply than Python allows',
        'move a part into a function',
      );
    }
    return printAll(statementsOf(body), { ...around, levels: around.levels + 1 });
  }

  function betweenTurns(node: Loop): string[] {
    if (node.kind === 'for') {
      return node.step.flatMap((effect) => marked(effect, printEffect(context, effect)));
    }
    if (node.kind !== 'do') return [];
    if (node.test.kind === 'number') return node.test.value ? [] : ['break'];
    return suite(`if ${test(negated(node.test))}`, ['break']);
  }

  function printLoop(node: Loop, around: Surroundings): string[] {
    const range = asRange(context, node);
    const between = range ? [] : betweenTurns(node);
    const body = printInside(node.body, { ...around, loops: around.loops + 1, between });
    if (range) return suite(`for ${range}`, body);
    const head = node.kind !== 'do' && node.test ? test(node.test) : 'True';
    return [
      ...(node.kind === 'for' ? printAll(node.start, around) : []),
      ...suite(`while ${head}`, leaves([node.body]) ? body : [...body, ...between]),
    ];
  }

  function printOne(node: Statement, around: Surroundings): string[] {
    switch (node.kind) {
      case 'remark':
        return comments('#', node.lines);
      case 'declare':
        return marked(
          node,
          printFirstValue(context, `${context.names.of(node.variable)} = `, node),
        );
      case 'block': {
        const { initialises } = node;
        const lines = printAll(node.body, around);
        if (!initialises) return lines;
        return suite(`if "${initialises.name}" not in ${context.names.add('given')}`, lines);
      }
      case 'if':
        if (node.arms.length > MOST.arms) fail(node.span, 'this has more cases than Python allows');
        return [
          ...node.arms.flatMap((arm, at) =>
            suite(`${at ? 'elif' : 'if'} ${test(arm.test)}`, printInside(arm.body, around)),
          ),
          ...(node.otherwise ? suite('else', printInside(node.otherwise, around)) : []),
        ];
      case 'while':
      case 'do':
      case 'for':
        return printLoop(node, around);
      case 'break':
        return ['break'];
      case 'continue':
        return around.between[0] === 'break' ? ['break'] : [...around.between, 'continue'];
      case 'return':
        return marked(node, [node.value ? `return ${print(context, node.value).text}` : 'return']);
      case 'switch':
      case 'case':
        throw new Error('withoutSwitches left one');
      default:
        return marked(node, printEffect(context, node));
    }
  }

  return printAll(statements, { loops: 0, levels: 0, between: [] });
}
