// What is said of the parts of C that HNCP leaves out, where more than one stage may find them.
import { didYouMean, fail, failOnUnknown } from '../diagnostics/diagnostics.ts';
import type { Span } from '../diagnostics/source.ts';
import { headerWith } from './preprocessor/headers.ts';
import type { Name } from './syntax.ts';

export const NO_LONG = {
  message: "HNCP has no type 'long'",
  hint: 'its integers have up to 32 bits',
};

const ABSENT = {
  'pointers to pointers': 'pass the array and an index',
  'arrays of pointers': 'use an array with two dimensions',
  'pointers to functions': 'choose among the functions with a switch',
  'pointers as results': 'return an index',
  'pointers in globals or static variables': 'use an array, or an index into one',
  'pointers to void': 'give the pointer the type of its array',
  'pointers to floats': 'use an array and state all its sizes, as in float a[4]',
  'floats as results': 'return an index',
  'casts to float': 'floats come only from the input',
  'functions with a varying number of arguments': undefined,
  'compound literals': 'declare a variable',
  'statements inside expressions': 'write a function',
};

export function refuse(span: Span, feature: keyof typeof ABSENT): never {
  return fail(span, `HNCP has no ${feature}`, ABSENT[feature]);
}

/** A hint for a name that a header would declare. */
export function includeHint(name: string): string | undefined {
  const header = headerWith(name);
  return header && `it needs #include ${header}`;
}

export function refuseType(
  { name, span }: Pick<Name, 'name' | 'span'>,
  known: Iterable<string>,
): never {
  if (/^u?int(_least|_fast)?64_t$|^u?int(max|ptr|_fast16|_fast32)_t$/.test(name)) {
    fail(span, `HNCP has no type '${name}'`, NO_LONG.hint);
  }
  return failOnUnknown(
    name,
    span,
    `there is no type '${name}'`,
    includeHint(name) ?? didYouMean(name, known),
  );
}
