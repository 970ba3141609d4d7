// Puts the Python module together. The user's definitions come first, in their own order, and then what they
// call. Python needs the support only once something runs, so it follows them, and the last lines join the two.
import { INDENT, spaced } from '../../core/text/lines.ts';
import { Boundary } from './boundary.ts';
import { classesIn, classFor, typeNameOf } from './classes.ts';
import { type Definition, isTruth } from './core.ts';
import type { DataTypes } from './data-types.ts';
import { docstring } from './docstrings.ts';
import { functionFor, type Written, written } from './functions.ts';
import { assignment, atom, called, type Code, print, type Statement, string } from './layout.ts';
import type { MiniMl } from './miniml.ts';
import { Names } from './names.ts';
import { plansFor } from './recursion.ts';
import { annotationOf, coqNameOf, type Offered } from './select.ts';

/** `entry` takes the arguments that the type shows, under their Coq names, and calls `global`. */
export interface Entry extends Offered {
  readonly entry: Definition;
}

const OPENING = 'Extracted from Coq by hncp.';

const SUPPORT_HEADING = '# The rest is support, which checks and converts the values of callers.';

const UNCHECKED_HEADING = '# The code above calls its own functions unchecked, by these names.';

/** What each definition is shown as. An entry that only hands its arguments on gives way to its callee. */
function entriesByDefinition(entries: readonly Entry[]): Map<Definition, Entry> {
  const shown = new Map<Definition, Entry>();
  for (const each of entries) {
    const { parameters, body } = each.entry;
    const handsOn =
      body.kind === 'call' &&
      !shown.has(body.callee) &&
      [body.args, body.callee.parameters].every(({ length }) => length === parameters.length) &&
      body.args.every((arg, at) => arg === parameters[at]);
    shown.set(handsOn ? body.callee : each.entry, each);
  }
  return shown;
}

/** A number or a truth value that can be written without any support. */
function isPlainValue({ body }: Definition): boolean {
  if (body.kind === 'construct') return isTruth(body.tag);
  return body.kind === 'literal' && typeof body.value === 'bigint';
}

/** `entries` are in the user's order. `groups` are all that they reach, callees first. */
export function printModule(
  program: MiniMl,
  types: DataTypes,
  entries: readonly Entry[],
  groups: readonly (readonly Definition[])[],
): { text: string; supportStart: number } {
  const tags = classesIn(program, types, entries, groups.flat());
  const names = new Names(
    new Set([
      ...entries.map(({ coqName }) => coqName),
      ...tags.map((tag) => coqNameOf(tag, program)),
    ]),
  );
  const publics = new Map(entries.map((each) => [each, names.publish(each.coqName)]));
  for (const tag of tags) names.publish(coqNameOf(tag, program), tag);
  const shown = entriesByDefinition(entries);
  for (const [definition, { coqName }] of shown) names.suggest(definition, coqName);
  const plans = plansFor(groups);
  const boundary = new Boundary(types, names);

  const own: { coqName: string; lines: string[] }[] = tags.map((tag) => ({
    coqName: typeNameOf(tag, program, types),
    lines: print([classFor(tag, program, types, names)]),
  }));
  const helpers: string[][] = [];
  /** Public names that have their value from the start, and that other code may use. */
  const ready = new Map<Definition, string>();
  const constants: Statement[] = [];
  const offers: Statement[] = [];

  /** Gives the function that works a constant out. */
  function makerOf(definition: Definition, code: Written, comments: readonly string[]): Statement {
    const name = names.of({ name: `make${names.of(definition)}` });
    const value = plans.get(definition)!.isDeep
      ? called(names.use('_run'), called(name))
      : called(name);
    constants.push(assignment(atom(names.of(definition)), value));
    return functionFor(name, code, docstring(comments, INDENT));
  }

  function offer(definition: Definition, entry: Entry): Statement[] {
    const [name, { type }] = [publics.get(entry)!, entry.global];
    const comments = annotationOf(entry.coqName, program)?.comments ?? [];
    const coqNames = entry.entry.parameters.map((each) => each.name);
    const code = written(definition, names, plans, coqNames);
    const publish = (value: Code): number => offers.push(assignment(atom(name), value));
    if (coqNames.length > 0) {
      ready.set(definition, name);
      const spellings = code.parameters.map(({ text }) => text);
      publish(boundary.around(name, type, plans.get(definition)!, coqNames, spellings));
      return [functionFor(name, code, docstring(comments, INDENT))];
    }
    if (isPlainValue(definition) && boundary.isScalar(type)) {
      ready.set(definition, name);
      return [assignment(atom(name), code.body[0].value!), ...docstring(comments, '')];
    }
    publish(called(names.use('_export'), boundary.converterFor(type), atom(names.of(definition))));
    return [makerOf(definition, code, comments)];
  }

  function help(definition: Definition): void {
    const code = written(definition, names, plans);
    const name = names.of(definition);
    if (definition.parameters.length > 0) helpers.push(print([functionFor(name, code)]));
    else if (code.body.length > 1 || plans.get(definition)!.isDeep) {
      helpers.push(print([makerOf(definition, code, [])]));
    } else constants.push(assignment(atom(name), code.body[0].value!));
  }

  const roots = new Set(entries.map(({ entry }) => entry));
  for (const definition of groups.flat()) {
    const entry = shown.get(definition);
    if (entry) own.push({ coqName: entry.coqName, lines: print(offer(definition, entry)) });
    else if (!roots.has(definition)) help(definition);
  }

  const order = program.annotations?.defined ?? entries;
  const placeOf = ({ coqName }: { coqName: string }): number => {
    const at = order.findIndex((each) => each.coqName === coqName);
    return at < 0 ? order.length : at;
  };
  const constructors = tags.map((tag) => {
    const name = atom(names.classes.get(tag)!);
    return assignment(name, called(names.use('_constructor'), name));
  });
  const unchecked = [...ready]
    .filter(([definition]) => names.has(definition))
    .map(([definition, name]) => assignment(atom(names.of(definition)), atom(name)));
  const aliases = [...names.aliases].map(([coqName, name]) => ({
    before: '',
    value: called(names.use('_publish'), string(coqName), atom(name)),
  }));
  const { imports, pieces } = names.support();
  const opening = docstring([...(program.annotations?.comments ?? []), OPENING], '');
  const definitions = [
    spaced([print(opening), imports]),
    ...own.sort((one, other) => placeOf(one) - placeOf(other)).map(({ lines }) => lines),
    ...helpers,
  ];
  const support = [
    ...(pieces.length > 0 ? [[SUPPORT_HEADING], ...pieces] : []),
    ...boundary.declarations,
    spaced([
      print(constructors),
      unchecked.length > 0 ? [UNCHECKED_HEADING, ...print(unchecked)] : [],
      ...[constants, offers, aliases].map((statements) => print(statements)),
    ]),
  ];
  const text = `${spaced([...definitions, ...support], 2).join('\n')}\n`;
  return {
    text,
    supportStart:
      text.length -
      spaced(support, 2)
        .map((line) => `${line}\n`)
        .join('').length,
  };
}
