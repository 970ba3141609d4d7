// A sketch's properties. They stand beside its Core, which knows nothing of them, and each one can be
// made into a whole program.
import { fail } from '../diagnostics/diagnostics.ts';
import type { Span } from '../diagnostics/source.ts';
import type { Core, Routine, Variable } from './core.ts';
import { firstRealOf } from './queries.ts';
import { INT } from './types.ts';

export interface Property {
  readonly name: string;
  readonly span: Span;
  /** They are globals, so that an input can set them. Each name has a suffix that no other global has. */
  readonly parameters: readonly Variable[];
  /** It takes nothing, and gives 1, or 0 as soon as an `assume` fails. */
  readonly routine: Routine;
  readonly assumes: boolean;
  /** The sketch has statements outside functions, which a run of the property leaves out. */
  readonly skipsStatements: boolean;
}

export interface Properties {
  readonly list: readonly Property[];
  /** The sketch with all that its properties need. Its `start` only gives the globals their first values. */
  readonly setting: Core;
}

/** The program that tries the property once, and gives what its routine does. It refuses a sketch with floats. */
export function coreOfProperty({ setting }: Properties, property: Property): Core {
  const { name, parameters, routine, span } = property;
  const real = firstRealOf(setting);
  if (real) {
    const message = `the property '${name}' cannot be decided, since the sketch has floats such as '${real.name}'`;
    fail(span, message, 'state it in a sketch that has only the part with integers');
  }
  const value = { kind: 'call', callee: routine, operands: [], span } as const;
  const body = [...setting.start.body, { kind: 'return', value, span } as const];
  return {
    ...setting,
    globals: [...setting.globals, ...parameters],
    routines: [...setting.routines, routine],
    start: { ...setting.start, result: INT, body },
  };
}
