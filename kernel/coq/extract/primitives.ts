// Makes a primitive's term, and works out what is already known of it.
import { construct, FALSE, integer, isMadeBy, NONE, prepend, type Term, TRUE } from './core.ts';

const FOLDS: Readonly<Record<string, (left: bigint, right: bigint) => bigint | boolean>> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '==': (left, right) => left === right,
  '>': (left, right) => left > right,
};

const OPPOSITES = new Map(
  [
    ['==', '!='],
    ['<', '>='],
    ['>', '<='],
    ['is', 'is not'],
  ].flatMap(([one, other]) => [[one, other] as const, [other, one] as const]),
);

/** What they are when the divisor cannot be zero. */
const DIVISIONS: Readonly<Record<string, string>> = { _div: '//', _mod: '%' };

function truth(holds: boolean): Term {
  return construct(holds ? TRUE : FALSE);
}

function numberIn(term: Term | undefined): bigint | undefined {
  return term?.kind === 'literal' && typeof term.value === 'bigint' ? term.value : undefined;
}

function isNeverNone(term: Term): boolean {
  if (term.kind === 'literal') return term.value !== null;
  if (term.kind === 'primitive') return term.name !== '_unsome' && term.name !== '_some';
  return term.kind === 'construct' || term.kind === 'prepend';
}

function foldedArithmetic(name: string, [first, second]: readonly Term[]): Term | undefined {
  const [left, right] = [numberIn(first), numberIn(second)];
  if (name === 'negative' && left !== undefined) return integer(-left);
  if (right === undefined) return undefined;
  if (name in DIVISIONS && right !== 0n) return primitive(DIVISIONS[name], first, second);
  if (name in FOLDS && left !== undefined) {
    const value = FOLDS[name](left, right);
    return typeof value === 'boolean' ? truth(value) : integer(value);
  }
  if (name !== '+' && name !== '-') return undefined;
  if (right === 0n) return first;
  if (first.kind !== 'primitive' || (first.name !== '+' && first.name !== '-')) return undefined;
  // (x ± a) ± b
  const inner = numberIn(first.args[1]);
  if (inner === undefined) return undefined;
  const offset = (first.name === '+' ? inner : -inner) + (name === '+' ? right : -right);
  return primitive(offset < 0n ? '-' : '+', first.args[0], integer(offset < 0n ? -offset : offset));
}

function folded(name: string, args: readonly Term[]): Term | undefined {
  const [first, second] = args;
  const inner = first?.kind === 'primitive' ? first : undefined;
  switch (name) {
    case 'not':
      if (first.kind === 'construct') return truth(first.tag === FALSE);
      if (inner?.name === 'not') return inner.args[0];
      return inner && OPPOSITES.has(inner.name)
        ? { ...inner, name: OPPOSITES.get(inner.name)! }
        : undefined;
    case '==': {
      // PEP 8 forbids comparing with True or False.
      const [known, other] = first.kind === 'construct' ? args : [second, first];
      if (known.kind !== 'construct') return foldedArithmetic(name, args);
      return known.tag === TRUE ? other : primitive('not', other);
    }
    case '!=':
      return primitive('not', primitive('==', ...args));
    case 'is':
    case 'is not':
      if (first.kind === 'literal' && first.value === null) return truth(name === 'is');
      return isNeverNone(first) || inner?.name === '_some' ? truth(name !== 'is') : undefined;
    case '_some':
    case '_unsome':
      if (name === '_unsome' && inner?.name === '_some') return inner.args[0];
      return isNeverNone(first) ? first : undefined;
    case '_ascii': {
      if (args.some(({ kind }) => kind !== 'construct')) return undefined;
      const code = args.reduceRight((high, bit) => 2 * high + Number(isMadeBy(bit, TRUE)), 0);
      return { kind: 'literal', value: String.fromCharCode(code) };
    }
    case '_append':
      if (first.kind === 'construct') return second;
      if (first.kind !== 'prepend') return undefined;
      return prepend(first.args.slice(0, -1), primitive(name, first.args.at(-1)!, second));
    default:
      return foldedArithmetic(name, args);
  }
}

export function primitive(name: string, ...args: readonly Term[]): Term {
  return folded(name, args) ?? { kind: 'primitive', name, args };
}

export function isNone(term: Term): Term {
  return primitive('is', term, NONE);
}
