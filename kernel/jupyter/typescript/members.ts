// Completion and help in a TypeScript cell, from the values that its names have now.
import { ancestryOf, peek } from './peek.ts';
import { printed } from './values.ts';

const NAME = String.raw`[$\p{ID_Continue}]+`;
const DOTTED_ENDING = new RegExp(String.raw`(?:${NAME}\??\.)*(?:${NAME})?$`, 'u');
/** It looks ahead first, or else it would look back from every space of a long run. */
const DECLARED = new RegExp(
  String.raw`(?=\S)(?<=\b(?:const|let|var|function|class)\s+)${NAME}`,
  'gu',
);

/** The `a.b.c` that `code` ends in. Its last part is empty if that is still to be typed. */
function pathEnding(code: string): string[] {
  return DOTTED_ENDING.exec(code.slice(code.lastIndexOf('\n') + 1))![0].split(/\??\./);
}

function valueAt(path: readonly string[], scope: object): unknown {
  try {
    return path.reduce<unknown>(peek, path[0] in scope ? scope : globalThis);
  } catch {
    // One of Node's getters has refused.
    return undefined;
  }
}

function membersOf(value: unknown): string[] {
  // What every object inherits would bury the rest.
  const holders = ancestryOf(value).filter((each) => !Object.hasOwn(each, 'isPrototypeOf'));
  return holders
    .flatMap((each) => Object.getOwnPropertyNames(each))
    .filter((name) => /^[^\d$]/.test(name));
}

/** The names that could follow `code`. */
export function namesAfter(code: string, scope: object): string[] {
  if (code.endsWith('.') && !code.endsWith('...')) {
    const owner = pathEnding(code).slice(0, -1);
    return owner.length > 0 ? membersOf(valueAt(owner, scope)) : [];
  }
  return [...membersOf(scope), ...membersOf(globalThis), ...(code.match(DECLARED) ?? [])];
}

/** The value of the name that `code` ends in, or of the function that it has begun to call. */
export function describeName(code: string, scope: object): string | undefined {
  const value = valueAt(pathEnding(code.replace(/\($/, '')), scope);
  if (typeof value === 'function') return /^[^]*?\)(?=\s*(\{|=>))|^.*/.exec(String(value))![0];
  return value === undefined ? undefined : printed(value);
}
