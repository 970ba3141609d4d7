// How each constructor of a native type makes a Python value, and how it takes one apart.
import {
  CONS,
  construct,
  type Constructor,
  FALSE,
  integer,
  NIL,
  NONE,
  PAIR,
  type Term,
  TRUE,
} from './core.ts';
import type { Native } from './data-types.ts';
import { isNone, primitive } from './primitives.ts';

export interface Encoding {
  readonly make: (...fields: readonly Term[]) => Term;
  /** Whether the value is one of this constructor's. */
  readonly test: (value: Term) => Term;
  readonly fields: (value: Term) => readonly Term[];
}

const [ZERO, ONE, TWO] = [0, 1, 2].map(integer);

function constant(number: Term): Encoding {
  return { make: () => number, test: (value) => primitive('==', value, number), fields: () => [] };
}

function only(make: Encoding['make'], fields: Encoding['fields']): Encoding {
  return { make, test: () => construct(TRUE), fields };
}

const ABOVE_ZERO: Encoding = {
  make: (size) => size,
  test: (value) => primitive('>', value, ZERO),
  fields: (value) => [value],
};

const BELOW_ZERO: Encoding = {
  make: (size) => primitive('negative', size),
  test: (value) => primitive('<', value, ZERO),
  fields: (value) => [primitive('negative', value)],
};

const SUCCESSOR: Encoding = {
  ...ABOVE_ZERO,
  make: (number) => primitive('+', number, ONE),
  fields: (value) => [primitive('-', value, ONE)],
};

function endingIn(bit: Term): Encoding {
  return {
    make: (half) => primitive('+', primitive('*', TWO, half), bit),
    test: (value) =>
      primitive(
        'and',
        primitive('>', value, ONE),
        primitive('==', primitive('&', value, ONE), bit),
      ),
    fields: (value) => [primitive('>>', value, ONE)],
  };
}

const SOME: Encoding = {
  make: (content) => primitive('_some', content),
  test: (value) => primitive('not', isNone(value)),
  fields: (value) => [primitive('_unsome', value)],
};

const CHARACTER = only(
  (...bits) => primitive('_ascii', ...bits),
  (value) =>
    Array.from({ length: 8 }, (_, at) =>
      primitive('_testbit', primitive('ord', value), integer(at)),
    ),
);

/** In the order of the constructors. A string is a list of characters. */
export const NATIVES: Readonly<Record<Native, readonly Constructor[] | readonly Encoding[]>> = {
  bool: [TRUE, FALSE],
  sumbool: [TRUE, FALSE],
  prod: [PAIR],
  list: [NIL, CONS],
  string: [NIL, CONS],
  unit: [
    only(
      () => construct(NIL),
      () => [],
    ),
  ],
  nat: [constant(ZERO), SUCCESSOR],
  positive: [endingIn(ONE), endingIn(ZERO), constant(ONE)],
  n: [constant(ZERO), ABOVE_ZERO],
  z: [constant(ZERO), ABOVE_ZERO, BELOW_ZERO],
  option: [SOME, { make: () => NONE, test: isNone, fields: () => [] }],
  sig: [
    only(
      (witness) => witness,
      (value) => [value],
    ),
  ],
  ascii: [CHARACTER],
};
