// A rule in the sketch's own words.
import { binary, conditional, literal, unary } from '../../core/build.ts';
import type { Expression } from '../../core/core.ts';
import type { Hole } from '../../core/holes.ts';
import { BINARY, isBinaryOperator, writtenAs } from '../../core/operators.ts';
import { partsOf, type Term } from '../../core/term.ts';
import { printExpression } from '../../core/text/print-expression.ts';
import { INT } from '../../core/types.ts';
import type { Span } from '../../diagnostics/source.ts';
import type { DecisionSite } from '../steps.ts';
import { Selections } from './selections.ts';

/** The term with each observed value replaced by its expression. */
export function expressionOf(term: Term, observed: readonly Expression[], span: Span): Expression {
  const inner = (part: Term): Expression => expressionOf(part, observed, span);
  switch (term.kind) {
    case 'number':
      return literal(term.value, span);
    case 'observed':
      return observed[term.index];
    case 'unary':
      return { ...unary(term.operator, inner(term.operand)), span };
    case 'binary':
      return { ...binary(inner(term.left), writtenAs(term.operator), inner(term.right)), span };
    case 'logical':
      return { ...term, left: inner(term.left), right: inner(term.right), span };
    case 'conditional':
      return { ...conditional(inner(term.test), inner(term.ifTrue), inner(term.ifFalse)), span };
  }
}

const NOWHERE: Span = { source: { name: '', text: '' }, start: 0, end: 0 };

function atom(name: string): Expression {
  return { kind: 'macro', type: INT, name, span: NOWHERE };
}

const BITWISE: readonly string[] = ['&', '|', '^', '<<', '>>'];

/** Few people know how tightly the operators on bits bind, so they get parentheses that C does not need. */
function bracketed(node: Expression): Expression {
  if (node.kind === 'unary') return { ...node, operand: bracketed(node.operand) };
  if (node.kind === 'conditional') {
    const [test, ifTrue, ifFalse] = [node.test, node.ifTrue, node.ifFalse].map(bracketed);
    return { ...node, test, ifTrue, ifFalse };
  }
  if (node.kind !== 'binary' && node.kind !== 'logical') return node;
  const isInfix = (operator: string): boolean =>
    !isBinaryOperator(operator) || BINARY[operator].precedence !== undefined;
  const [left, right] = [node.left, node.right].map(bracketed).map((part) => {
    if (part.kind !== 'binary' || part.operator === node.operator) return part;
    const operators = [node.operator, part.operator];
    const isUnclear = operators.every(isInfix) && operators.some((each) => BITWISE.includes(each));
    return isUnclear ? atom(`(${printExpression(part)})`) : part;
  });
  return { ...node, left, right };
}

export function printTerm(term: Term, { observed, facts }: Hole): string {
  const operands = observed.map((text, at) => atom(facts.isCompound[at] ? `(${text})` : text));
  return printExpression(bracketed(expressionOf(term, operands, NOWHERE)));
}

function mentions(term: Term, index: number): boolean {
  return term.kind === 'observed'
    ? term.index === index
    : partsOf(term).some((part) => mentions(part, index));
}

/** The rule as statements, one a line: `x = a + b;` or `if (a > b) swap(a, b);`. */
export function printRule(rule: Term, { hole, shape: decision, facts }: DecisionSite): string[] {
  if (decision.kind === 'value') {
    const stale = hole.facts.decisions
      .slice(0, hole.facts.decisions.indexOf(facts))
      .filter(({ observedTarget }) => mentions(rule, observedTarget))
      .map(({ observedTarget }) => hole.observed[observedTarget]);
    const remark = stale.length > 0 ? ` // with ${stale.join(', ')} as observed` : '';
    return [`${decision.target} = ${printTerm(rule, hole)};${remark}`];
  }
  const { actions } = decision;
  const selections = new Selections(facts.actions);

  function lines(term: Term): string[] {
    if (term.kind !== 'conditional') {
      const { value } = term as Term & { kind: 'number' };
      return [facts.actions[value].isIdle ? ';' : `${actions[value]};`];
    }
    const selected = selections.valueOf(term);
    if (selected) return [`${selections.target} = ${printTerm(selected, hole)};`];
    const head = `if (${printTerm(term.test, hole)})`;
    const [then, [otherwise, ...rest]] = [lines(term.ifTrue), lines(term.ifFalse)];
    const isNested = term.ifTrue.kind === 'conditional' && !selections.valueOf(term.ifTrue);
    const first = isNested
      ? [`${head} {`, ...then.map((line) => `    ${line}`), '}']
      : [`${head} ${then[0]}`];
    if (term.ifFalse.kind === 'number' && facts.actions[term.ifFalse.value].isIdle) return first;
    return isNested
      ? [...first.slice(0, -1), `} else ${otherwise}`, ...rest]
      : [...first, `else ${otherwise}`, ...rest];
  }

  return lines(rule);
}
