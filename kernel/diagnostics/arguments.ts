// Plain JavaScript can pass the library anything, so its functions check what kind of thing they were given.
import { fail } from './diagnostics.ts';
import type { Source } from './source.ts';

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function kindOf(value: unknown): string {
  if (value === undefined || value === null) return String(value);
  if (Array.isArray(value)) return 'a list';
  if (ArrayBuffer.isView(value)) return 'bytes';
  if (typeof value !== 'object') return `a ${typeof value}`;
  return 'then' in value ? 'a promise' : 'another kind of object';
}

export function refuseArgument(wanted: string, given: unknown, hint?: string): never {
  const kind = kindOf(given);
  const advice = kind === 'a promise' ? 'await it first' : hint;
  return fail(undefined, `expected ${wanted} but found ${kind}`, advice);
}

/** A bare text gets `name`. */
export function asSource(text: string | Source, name: string): Source {
  if (typeof text === 'string') return { name, text };
  if (typeof text?.name === 'string' && typeof text.text === 'string') return text;
  return refuseArgument('a text', text, 'give a string, or { name, text } with two strings');
}

/** Wherever an option has one of these names, it is a function. */
const CALLBACKS = ['checkpoint', 'write', 'progress', 'onProgress'];

export function checkOptions(options: unknown): void {
  if (!isObject(options)) refuseArgument('an object of options', options);
  for (const name of CALLBACKS) {
    if (options[name] === undefined || typeof options[name] === 'function') continue;
    refuseArgument(`a function as the option '${name}'`, options[name]);
  }
}

export function checkProgramAndOptions(program: unknown, options: unknown): void {
  if (!isObject(program) || !isObject(program.executable)) {
    refuseArgument('a program', program, "parse makes one from a sketch's text");
  }
  checkOptions(options);
}
