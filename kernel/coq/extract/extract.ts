// Coq's JSON extraction → a Python module. docs/extracting.md says what a caller gets.
//
//   JSON → MiniML → Core → library replaced → lifted → optimised → outlined → planned → Python
import { asSource } from '../../diagnostics/arguments.ts';
import { type Diagnostic, fail, HncpError } from '../../diagnostics/diagnostics.ts';
import type { Source } from '../../diagnostics/source.ts';
import { call, type Definition, variable } from './core.ts';
import { DataTypes, signatureOf } from './data-types.ts';
import { replaceLibrary } from './library.ts';
import { lift } from './lift.ts';
import { lower } from './lower.ts';
import type { MiniMl } from './miniml.ts';
import { type Entry, printModule } from './module.ts';
import { decoded } from './names.ts';
import { groupsFrom, optimise } from './optimise.ts';
import { outline } from './outline.ts';
import { readMiniMl } from './read-miniml.ts';
import { annotationOf, type Offered, select } from './select.ts';

export interface Extracted {
  readonly text: string;
  /** Where in the text the user's definitions, and what they call, give way to the support. */
  readonly supportStart: number;
  /** The Coq names of the module's functions and constants. */
  readonly names: readonly string[];
  /** One for each definition that is left out. */
  readonly notices: readonly Diagnostic[];
}

/** A parameter has the name that its type gives it in the Coq file, or else the one in the JSON. */
function entryFor(offered: Offered, program: MiniMl): Entry {
  const { global, coqName } = offered;
  const takes = signatureOf(global.type).slice(0, -1);
  const declared = [...(annotationOf(coqName, program)?.parameters ?? [])];
  const fits = declared.length <= takes.filter(({ kind }) => kind !== 'erased').length;
  const parameters = takes.map(({ kind }, at) => {
    const names = [fits && kind !== 'erased' && declared.shift(), global.parameters[at]?.name];
    return variable(decoded(names.find((name) => name && name !== '_') || 'x'));
  });
  const entry: Definition = { name: coqName, parameters, body: call(global, parameters) };
  return { ...offered, entry };
}

function translate(program: MiniMl, file: string): Extracted {
  const types = new DataTypes(program);
  const globals = lower(program, types);
  const library = replaceLibrary(globals, types);
  globals.forEach(lift);
  const { offered, omissions } = select(program, types, globals, library);
  const notices = omissions.map(({ coqName, reason }) => ({
    message: `'${coqName}' is left out: ${reason}`,
  }));
  const hasTypes = program.origins?.some(({ kind }) => kind === 'constructor');
  if (offered.length === 0 && (notices.length > 0 || !hasTypes)) {
    throw new HncpError({
      message: `${file} defines nothing that can be extracted`,
      notes: notices,
    });
  }
  const entries = offered.map((each) => entryFor(each, program));
  const roots = entries.map(({ entry }) => entry);
  optimise(roots);
  groupsFrom(roots).flat().forEach(outline);
  const printed = printModule(program, types, entries, groupsFrom(roots));
  return { ...printed, names: offered.map(({ coqName }) => coqName), notices };
}

export function extract(json: string | Source): Extracted {
  const source = asSource(json, 'the text');
  try {
    return translate(readMiniMl(source), source.name);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return fail(undefined, `${source.name} has a definition that is nested too deeply`);
  }
}
