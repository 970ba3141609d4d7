// A rule in the sketch's own words.
import { binary, cast, conditional, typeOf, unary } from '../../core/build.ts';
import type { Expression } from '../../core/core.ts';
import { type Hole, NO_TARGET, observedTypes, outcomeType } from '../../core/holes.ts';
import { type Notation, numberIn, worksOnBits } from '../../core/notation.ts';
import { BINARY, isBinaryOperator, operatorOn, writtenAs } from '../../core/operators.ts';
import { partsOf, type Term } from '../../core/term.ts';
import { printExpression } from '../../core/text/print-expression.ts';
import { INT, type IntegerType, UNSIGNED } from '../../core/types.ts';
import type { Span } from '../../diagnostics/source.ts';
import type { DecisionSite } from '../steps.ts';
import { Selections } from './selections.ts';

function isUnsigned(node: Expression): boolean {
  return typeOf(node).name === 'unsigned';
}

function signed(node: Expression): Expression {
  return isUnsigned(node) ? cast(node, INT) : node;
}

/** With the casts that make C read the operands as the term's operator does. */
function operation(
  term: Term & { kind: 'binary' },
  observed: readonly Expression[],
  hole: Hole,
): Expression {
  const operator = writtenAs(term.operator);
  const shifts = operator === '<<' || operator === '>>';
  const mustBeUnsigned = term.operator !== operator;
  const mustBeSigned = !mustBeUnsigned && operatorOn(UNSIGNED, operator) !== operator;
  const parts = partsOf(term);
  const plain = parts.map((part) => expressionOf(part, observed, hole));
  const deciding = plain.slice(0, shifts ? 1 : 2);
  const [left, right] = parts.map((part, at) => {
    if (shifts && at === 1) return plain[at];
    if (part.kind !== 'number') return mustBeSigned ? signed(plain[at]) : plain[at];
    const other = parts[1 - at];
    const isCompared = other.kind === 'observed' && BINARY[operator].compares;
    const notation: Notation = {
      ...(isCompared && hole.facts.notations?.[other.index]),
      isUnsigned: !mustBeSigned && deciding.some(isUnsigned),
      isHexadecimal:
        worksOnBits(operator) && Math.abs(part.value) > 9 && !!(hole.isShort ?? hole.types),
    };
    return numberIn(notation, part.value, hole.span);
  });
  const needsCast = mustBeUnsigned && !deciding.some(isUnsigned);
  return binary(needsCast ? cast(left, UNSIGNED) : left, operator, right);
}

/** The term with each observed value replaced by its expression. `notation` is for numbers that are its value. */
export function expressionOf(
  term: Term,
  observed: readonly Expression[],
  hole: Hole,
  notation: Notation = {},
): Expression {
  const { span } = hole;
  const inner = (part: Term, own?: Notation): Expression => expressionOf(part, observed, hole, own);
  switch (term.kind) {
    case 'number':
      return numberIn(notation, term.value, span);
    case 'observed':
      return observed[term.index];
    case 'unary': {
      const operand = inner(term.operand);
      return { ...unary(term.operator, term.operator === 'abs' ? signed(operand) : operand), span };
    }
    case 'binary':
      return { ...operation(term, observed, hole), span };
    case 'logical':
      return { ...term, left: inner(term.left), right: inner(term.right), span };
    case 'conditional': {
      const [ifTrue, ifFalse] = [term.ifTrue, term.ifFalse].map((arm) => inner(arm, notation));
      return { ...conditional(inner(term.test), ifTrue, ifFalse), span };
    }
  }
}

/** The same for the whole rule of a decision among values. */
export function answerOf(
  rule: Term,
  observed: readonly Expression[],
  { hole, shape, facts }: DecisionSite,
): Expression {
  const notation = facts.notation ?? { isUnsigned: outcomeType(shape) === UNSIGNED };
  return expressionOf(rule, observed, hole, notation);
}

const NOWHERE: Span = { source: { name: '', text: '' }, start: 0, end: 0 };

function atom(name: string, type: IntegerType = INT): Expression {
  return { kind: 'macro', type, name, span: NOWHERE };
}

/** Few people know how tightly the operators on bits bind, so they get parentheses that C does not need. */
export function bracketed(node: Expression): Expression {
  if (node.kind === 'call') {
    return { ...node, operands: (node.operands as Expression[]).map(bracketed) };
  }
  if (node.kind === 'unary' || node.kind === 'convert') {
    return { ...node, operand: bracketed(node.operand) };
  }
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
    const isUnclear = operators.every(isInfix) && operators.some(worksOnBits);
    return isUnclear ? atom(`(${printExpression(part)})`) : part;
  });
  return { ...node, left, right };
}

function textsOf(hole: Hole): Expression[] {
  const types = observedTypes(hole);
  return hole.observed.map((text, at) =>
    atom(hole.facts.isCompound[at] ? `(${text})` : text, types[at]),
  );
}

export function printTerm(term: Term, hole: Hole): string {
  return printExpression(bracketed(expressionOf(term, textsOf(hole), hole)));
}

export function printAnswer(rule: Term, site: DecisionSite): string {
  return printExpression(bracketed(answerOf(rule, textsOf(site.hole), site)));
}

function mentions(term: Term, index: number): boolean {
  return term.kind === 'observed'
    ? term.index === index
    : partsOf(term).some((part) => mentions(part, index));
}

/** The rule as statements, one a line: `x = a + b;` or `if (a > b) swap(a, b);`. A `??` without a target has its expression. */
export function printRule(rule: Term, site: DecisionSite): string[] {
  const { hole, shape: decision, facts } = site;
  if (decision.kind === 'value') {
    const stale = hole.facts.decisions
      .slice(0, hole.facts.decisions.indexOf(facts))
      .filter(({ observedTarget }) => mentions(rule, observedTarget))
      .map(({ observedTarget }) => hole.observed[observedTarget]);
    const remark = stale.length > 0 ? ` // with ${stale.join(', ')} as observed` : '';
    const answer = printAnswer(rule, site);
    return [decision.target === NO_TARGET ? answer : `${decision.target} = ${answer};${remark}`];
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

export function printRuleInLine(rule: Term, site: DecisionSite): string {
  return printRule(rule, site)
    .map((line) => line.trim())
    .join(' ');
}
