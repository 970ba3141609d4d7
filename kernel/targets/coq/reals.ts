// Real numbers in Gallina. A program never looks at them, so all that it has of one, or of an array of them, is
// where that lies in the input. Each hole that observes them is a variable of a section around the sketch.
import type { Core, Routine, Variable } from '../../core/core.ts';
import { isReal } from '../../core/types.ts';
import { annotationsOf } from '../annotations.ts';
import type { Context } from './context.ts';
import { inset, remarks } from './terms.ts';

export function typeOfVariable({ names }: Context, { type }: Variable): string {
  return isReal(type) ? names.add('reals') : 'Z';
}

export function isParameter(routine: Routine): boolean {
  return !!annotationsOf(routine).isParameter;
}

/** The type, and a constant for each global of `float`. */
export function printReals(
  { names }: Context,
  globals: readonly Variable[],
  commentsOn: (global: Variable) => readonly string[],
): string[] {
  const [reals, whole, item] = ['reals', 'Whole', 'Item'].map((stem) => names.add(stem));
  return [
    `(* A real number or an array of them, known only by its place: [${item} a i] is a[i]. *)`,
    `Inductive ${reals} :=`,
    ...inset([`${whole} (name : String.string) | ${item} (array : ${reals}) (index : Z).`]),
    ...globals.flatMap((each) => [
      ...remarks(commentsOn(each)),
      `Definition ${names.of(each)} := ${whole} "${each.name}".`,
    ]),
  ];
}

/** `parts` in a section whose variables are the routines that the program is given, if there are any. */
export function withParameters(
  context: Context,
  { routines }: Core,
  parts: string[][],
): string[][] {
  const { names } = context;
  const parameters = routines.filter(isParameter);
  if (parameters.length === 0) return parts;
  const section = names.add('Perception');
  const variables = parameters.flatMap((routine) => {
    const types = routine.parameters.map((each) => typeOfVariable(context, each));
    return [
      ...remarks(annotationsOf(routine).remark!),
      `Variable ${names.of(routine)} : ${[...types, 'action Z'].join(' -> ')}.`,
    ];
  });
  const opening = '(* Each definition below takes first those of these variables that it needs. *)';
  return [[opening, `Section ${section}.`, ...variables], ...parts, [`End ${section}.`]];
}
