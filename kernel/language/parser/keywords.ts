import type { Diagnostic } from '../../diagnostics/diagnostics.ts';

/** The words that can start a declaration. */
export const SPECIFIERS: ReadonlySet<string> = new Set(
  'int void signed const static extern auto register inline volatile'.split(' '),
);

export const KEYWORDS: ReadonlySet<string> = new Set([
  ...SPECIFIERS,
  ...'if else while do for switch case default break continue return sizeof'.split(' '),
]);

const onlyInt = 'every value is a 32-bit int';

export const NO_POINTERS = { message: 'HNCP has no pointers', hint: 'use an array and an index' };
export const NO_GOTO = { message: 'HNCP has no goto', hint: 'use a loop, break or return' };

/** The parts of C that HNCP leaves out, by the token that gives them away. */
export const ABSENT: ReadonlyMap<string, Diagnostic> = new Map<string, Diagnostic>([
  ['float', { message: 'HNCP has no floats', hint: onlyInt }],
  ['double', { message: 'HNCP has no floats', hint: onlyInt }],
  ['struct', { message: 'HNCP has no structs', hint: 'use one array for each field' }],
  ['union', { message: 'HNCP has no structs or unions' }],
  ['enum', { message: 'HNCP has no enums', hint: 'use #define' }],
  ['typedef', { message: 'HNCP has no typedefs', hint: onlyInt }],
  ['goto', NO_GOTO],
  ['->', NO_POINTERS],
  ...['char', 'short', 'long', 'unsigned', '_Bool'].map((type): [string, Diagnostic] => [
    type,
    { message: `HNCP has no type '${type}'`, hint: onlyInt },
  ]),
]);
