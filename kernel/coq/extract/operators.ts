// Python's operators, with the parentheses that they need.
import { atom, called, chain, type Code, string, within } from './layout.ts';

/** Loosest first. */
const LEVELS = [
  'yield',
  'if',
  'or',
  'and',
  'not',
  '==,!=,<,<=,>,>=,is,is not',
  '|',
  '^',
  '&',
  '<<,>>',
  '+,-',
  '*,//,%',
  'negative',
  '**',
];

const PRECEDENCE = new Map(
  LEVELS.flatMap((level, at) => level.split(',').map((name) => [name, at] as const)),
);

const [CONDITIONAL, COMPARISON, SIGN] = ['if', '==', 'negative'].map((name) =>
  PRECEDENCE.get(name)!,
);

const LONGEST_NUMBER = 24;

export function isOperator(name: string): boolean {
  return PRECEDENCE.has(name);
}

export function operation(name: string, first: Code, second?: Code): Code {
  const level = PRECEDENCE.get(name)!;
  if (!second) return chain(level, [[name === 'not' ? 'not ' : '-', within(first, level + 1)]]);
  // Comparisons would chain, and a power groups from the right.
  const groupsLeft = level !== COMPARISON && name !== '**';
  const isAssociative = name === 'and' || name === 'or';
  return chain(level, [
    ['', within(first, groupsLeft ? level : level + 1)],
    [`${name} `, within(second, isAssociative ? level : level + 1)],
  ]);
}

export function yielded(step: Code): Code {
  return within(chain(0, [['yield ', step]]), Infinity);
}

export function conditional(test: Code, yes: Code, no: Code): Code {
  if (yes.text === 'True') return operation('or', test, no);
  if (no.text === 'False') return operation('and', test, yes);
  return chain(CONDITIONAL, [
    ['', within(yes, CONDITIONAL + 1)],
    ['if ', within(test, CONDITIONAL + 1)],
    ['else ', within(no, CONDITIONAL)],
  ]);
}

/** A long one is in hexadecimal, which Python reads at any length. `int` names that built-in. */
export function number(value: bigint, int: () => string): Code {
  const text = `${value}`;
  if (text.length > LONGEST_NUMBER) return called(int(), string(value.toString(16)), atom('16'));
  return value < 0n ? { ...atom(text), precedence: SIGN } : atom(text);
}
