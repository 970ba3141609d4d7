// The names that Python and an export's own code keep for themselves. A sketch may hide any other
// built-in, such as `sum`.

const KEYWORDS = `False None True and as assert async await break class continue def del elif else except
  finally for from global if import in is lambda nonlocal not or pass raise return try while with yield`;

/** What the sketch's own functions may come to use. */
const USED_EVERYWHERE = 'Fault abs int len max min ord print range';

/** What only the code around them uses, so that a local variable may hide it. */
const USED_AROUND = `Exception RecursionError ValueError any bool bytearray bytes chr concurrent contextlib
  divmod enumerate functools hasattr isinstance json list math re run str super sys threading traceback
  tuple zip`;

/** What that code uses only in a sketch with real numbers. */
const USED_FOR_REALS = 'OverflowError base64 builtins float itertools map operator struct';

const [LANGUAGE, EVERYWHERE, AROUND, FOR_REALS] = [
  KEYWORDS,
  USED_EVERYWHERE,
  USED_AROUND,
  USED_FOR_REALS,
].map((words) => new Set(words.split(/\s+/)));

export function isKeyword(name: string): boolean {
  return LANGUAGE.has(name);
}

export function isReserved(name: string, isLocal: boolean): boolean {
  return (
    isKeyword(name) ||
    EVERYWHERE.has(name) ||
    (!isLocal && AROUND.has(name)) ||
    name.startsWith('__')
  );
}

export function isReservedWithReals(name: string, isLocal: boolean): boolean {
  return isReserved(name, isLocal) || (!isLocal && FOR_REALS.has(name));
}
