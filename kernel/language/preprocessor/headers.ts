// The standard headers that may be included, with what HNCP takes from each.
//
// The values are those of glibc on x86-64, but that `size_t` and `ptrdiff_t` have 32 bits. Functions
// such as `printf` are built in, and so are not declared here.
import { fail } from '../../diagnostics/diagnostics.ts';
import type { Source, Span } from '../../diagnostics/source.ts';
import type { MacroDefinition } from './definitions.ts';

const SETTABLE = new Set(['INT_MAX', 'INT_MIN', 'EXIT_SUCCESS', 'EXIT_FAILURE']);

/** Whether it is a header's macro that no input can name, and that is therefore not recorded. */
export function isPlainText({ isStandard, name }: MacroDefinition): boolean {
  return !!isStandard && !SETTABLE.has(name);
}

function header(name: string, ...lines: string[]): Source {
  return { name, text: lines.join('\n'), isHeader: true };
}

const WIDTHS = {
  8: { type: 'char', min: '(-128)', max: '127', unsignedMax: '255' },
  16: { type: 'short', min: '(-32768)', max: '32767', unsignedMax: '65535' },
  32: { type: 'int', min: '(-2147483647 - 1)', max: '2147483647', unsignedMax: '4294967295U' },
};

type Width = keyof typeof WIDTHS;

/** What follows `int` in the name of each type. The other fast types have 64 bits. */
const FAMILIES: [string, Width][] = [
  ['8', 8],
  ['16', 16],
  ['32', 32],
  ['_least8', 8],
  ['_least16', 16],
  ['_least32', 32],
  ['_fast8', 8],
];

function limitsOf(signed: string, unsigned: string, width: Width): string[] {
  const { min, max, unsignedMax } = WIDTHS[width];
  return [
    `#define ${signed}_MAX ${max}`,
    `#define ${signed}_MIN ${min}`,
    `#define ${unsigned}_MAX ${unsignedMax}`,
  ];
}

const SIZES = header('<stddef.h>', 'typedef unsigned size_t;', '#define NULL ((void *)0)');

const STDINT = header(
  '<stdint.h>',
  ...FAMILIES.flatMap(([family, width]) => [
    `typedef signed ${WIDTHS[width].type} int${family}_t;`,
    `typedef unsigned ${WIDTHS[width].type} uint${family}_t;`,
    ...limitsOf(`INT${family.toUpperCase()}`, `UINT${family.toUpperCase()}`, width),
  ]),
  ...limitsOf('PTRDIFF', 'SIZE', 32),
  ...['INT8', 'INT16', 'INT32', 'UINT8', 'UINT16'].map((name) => `#define ${name}_C(c) c`),
  '#define UINT32_C(c) c ## U',
);

const FORMATS = FAMILIES.flatMap(([family]) => {
  const ending = family.replace('_', '').toUpperCase();
  return [...'diouxX'].map((letter) => `#define PRI${letter}${ending} "${letter}"`);
});

const LIMITS = header(
  '<limits.h>',
  ...limitsOf('INT', 'UINT', 32),
  ...limitsOf('SHRT', 'USHRT', 16),
  ...limitsOf('SCHAR', 'UCHAR', 8),
  '#define CHAR_MAX 127',
  '#define CHAR_MIN (-128)',
  '#define CHAR_BIT 8',
);

const STDBOOL = header(
  '<stdbool.h>',
  '#define bool _Bool',
  '#define true 1',
  '#define false 0',
  '#define __bool_true_false_are_defined 1',
);

/** Every program starts with these macros, as under gcc. */
export const PREDEFINED = header(
  '<built-in>',
  '#define __STDC__ 1',
  '#define __STDC_HOSTED__ 1',
  '#define __STDC_VERSION__ 201710',
);

/** Unlike the other texts, it is read again at each `#include <assert.h>`. */
export const ASSERT = header(
  '<assert.h>',
  '#undef assert',
  '#ifdef NDEBUG',
  '#define assert(test) ((void) 0)',
  '#endif',
);

/** Headers share some texts, and a program reads each text once. */
const HEADERS = new Map<string, Source[]>([
  ['<assert.h>', []],
  ['<ctype.h>', []],
  ['<inttypes.h>', [STDINT, header('<inttypes.h>', ...FORMATS)]],
  ['<limits.h>', [LIMITS]],
  ['<stdbool.h>', [STDBOOL]],
  ['<stddef.h>', [SIZES, header('<stddef.h>', 'typedef int ptrdiff_t;')]],
  ['<stdint.h>', [STDINT]],
  ['<stdio.h>', [SIZES, header('<stdio.h>', '#define EOF (-1)')]],
  ['<stdlib.h>', [SIZES, header('<stdlib.h>', '#define EXIT_SUCCESS 0', '#define EXIT_FAILURE 1')]],
  ['<string.h>', [SIZES]],
]);

/** `directive` is the `#include`. */
export function textsOfHeader(name: string, directive: Span): Source[] {
  const hint = `a sketch is one file; it may include ${[...HEADERS.keys()].join(', ')}`;
  return HEADERS.get(name) ?? fail(directive, `HNCP cannot include ${name}`, hint);
}

/** The texts of the headers that a program names, which need not be a valid one. */
export function textsOfIncludes(text: string): Source[] {
  return [...new Set([...HEADERS].flatMap(([name, texts]) => (text.includes(name) ? texts : [])))];
}

/** The smallest header that defines this type or macro. */
export function headerWith(name: string): string | undefined {
  const definition = new RegExp(`^(#define ${name}\\b|typedef .* ${name};)`, 'm');
  const defines = (header: string): boolean =>
    HEADERS.get(header)!.some(({ text }) => definition.test(text));
  return ['<stddef.h>', '<stdint.h>', ...HEADERS.keys()].find(defines);
}
