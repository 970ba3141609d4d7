// The names that a specification may give to its functions and structs. They are printed as they are.
import { fail, isReservedInC } from '../../kernel/internal.ts';
import { NAMES_OF_C_FILES } from './c/generate.ts';
import type { Word } from './s-expressions.ts';
import { NAMES_OF_SKETCHES } from './sketch/generate.ts';

const LONGEST_NAME = 31;

/** Matches a whole name that is one of these patterns, which white space separates, and then `ending`. */
function anyOf(patterns: string, ending = ''): RegExp {
  return new RegExp(`^(${patterns.split(/\s+/).join('|')})${ending}$`);
}

/** Those of an outline: its counters, and the depth of a recursion. */
const NAMES_OF_OUTLINES = /^(i\d+|depth)$/;

/** gcc knows these without a header, and may compute a call of one by itself. */
const MATHEMATICS = anyOf(
  `a?(cos|sin|tan)h? atan2 cbrt ceil copysign erfc? exp(2|10|m1)? fabs fdim floor fma fmax fmin
  fmod [lt]?gamma hypot log(2|10|1p|b)? pow remainder rint round sqrt trunc`,
  '[fl]?',
);

/** Tools that overload operators read the program as C++. */
const C_PLUS_PLUS = anyOf(
  `and catch class delete explicit export friend mutable namespace new not operator or private
  protected public std template this throw try typename using virtual xor`,
);

export function checkName(word: Word): Word {
  const { text, span } = word;
  if (!/^[A-Za-z]\w*$/.test(text) || text.length > LONGEST_NAME) {
    fail(span, `a name is a letter and up to ${LONGEST_NAME - 1} more letters, digits or _`);
  }
  const hint = `choose another, such as my_${text}`;
  if (isReservedInC(text) || MATHEMATICS.test(text) || C_PLUS_PLUS.test(text)) {
    fail(span, `C or C++ keeps the name ${text} for itself`, hint);
  }
  if ([NAMES_OF_OUTLINES, NAMES_OF_C_FILES, NAMES_OF_SKETCHES].some((own) => own.test(text))) {
    fail(span, `the generated programs use the name ${text} themselves`, 'choose another');
  }
  return word;
}
