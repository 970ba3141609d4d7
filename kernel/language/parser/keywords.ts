import type { Diagnostic } from '../../diagnostics/diagnostics.ts';
import { NO_LONG } from '../refusals.ts';

/** The words that can start a declaration. */
export const SPECIFIERS: ReadonlySet<string> = new Set([
  ...'void _Bool char short int signed unsigned float enum'.split(' '),
  ...'const volatile static extern typedef auto register inline _Noreturn'.split(' '),
]);

export const KEYWORDS: ReadonlySet<string> = new Set([
  ...SPECIFIERS,
  ...'if else while do for switch case default break continue return sizeof'.split(' '),
]);

export const NO_GOTO = { message: 'HNCP has no goto', hint: 'use a loop, break or return' };

const NO_STRUCTS = { message: 'HNCP has no structs', hint: 'use one array for each field' };

/** The parts of C that HNCP leaves out, by the token that gives them away. */
export const ABSENT: ReadonlyMap<string, Diagnostic> = new Map<string, Diagnostic>([
  [
    'double',
    { message: "HNCP has no type 'double'", hint: 'real numbers for holes to observe are float' },
  ],
  ['long', NO_LONG],
  ['struct', NO_STRUCTS],
  ['->', NO_STRUCTS],
  ['union', { message: 'HNCP has no unions' }],
  ['goto', NO_GOTO],
  ...['_Generic', '_Alignas', '_Alignof', '__typeof__', '__asm__', '_Complex'].map(
    (word): [string, Diagnostic] => [word, { message: `HNCP has no ${word}` }],
  ),
]);
