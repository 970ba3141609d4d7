// Puts the Python module together: support, classes, internal definitions, and what is public.
import { spaced } from '../text/lines.ts';
import { firstFree } from '../tree/free-names.ts';
import { Boundary, typesWithin } from './boundary.ts';
import { type Constructor, type Definition, termsIn } from './core.ts';
import { type DataTypes, signatureOf } from './data-types.ts';
import { constantFor, functionFor } from './functions.ts';
import {
  assignment,
  atom,
  called,
  type Code,
  print,
  type Statement,
  string,
  tuple,
} from './layout.ts';
import type { MiniMl } from './miniml.ts';
import { Names, spelt } from './names.ts';
import { plansFor } from './recursion.ts';
import { coqNameOf, type Offered } from './select.ts';

/** `entry` takes the arguments that the type shows, and calls `global`. */
export interface Entry extends Offered {
  readonly entry: Definition;
}

const OPENING = '"""Extracted from Coq by hncp."""';
const LONGEST_FIELD = 60;

/** The user's, and those of any other type that the code or its signatures speak of. */
function classesIn(
  program: MiniMl,
  types: DataTypes,
  entries: readonly Entry[],
  definitions: readonly Definition[],
): Constructor[] {
  const tags = definitions
    .flatMap(({ body }) => termsIn(body))
    .flatMap((term) => {
      if (term.kind === 'match') return term.arms.map(({ tag }) => tag);
      return term.kind === 'construct' ? [term.tag] : [];
    });
  const needed = new Set([
    ...tags.map((tag) => tag?.form === 'class' && types.byTag.get(tag.name)!.type.name),
    ...entries
      .flatMap(({ global }) => typesWithin(global.type, types))
      .map((type) => type.kind === 'named' && type.name),
  ]);
  const own = new Set(
    program.origins?.filter(({ kind }) => kind === 'type').map(({ name }) => name),
  );
  const all = [...types.byName.values()].filter(({ native }) => !native);
  // The user's come first, and so keep their names.
  return [
    ...all.filter(({ name }) => own.has(name)),
    ...all.filter(({ name }) => needed.has(name) && !own.has(name)),
  ].flatMap(({ classes }) => classes);
}

/** A record's fields are named after the first definitions that do nothing but take them out. */
function fieldsOf(tag: Constructor, program: MiniMl, types: DataTypes): string[] {
  const { type: data } = types.byTag.get(tag.name)!;
  const fields: string[] = [];
  for (let at = 0; at < tag.arity; at++) {
    const projection =
      tag.siblings === 1 &&
      program.definitions.find(({ type, value }) => {
        if (value.kind !== 'lambda' || type.kind !== 'arrow') return false;
        if (type.from.kind !== 'named' || type.from.name !== data.name) return false;
        const { body, parameters } = value;
        const arm = body.kind === 'match' ? body.arms[0] : { variables: parameters, body };
        const isPlain = parameters.length === 1 && (body.kind === 'match' || data.isUnwrapped);
        return isPlain && arm?.body.kind === 'local' && arm.body.name === arm.variables[at];
      });
    const name =
      projection &&
      (program.origins?.find((each) => each.kind === 'definition' && each.name === projection.name)
        ?.coqName ??
        projection.name);
    const stem = name ? spelt(name.split('.').at(-1)!.replace(/^_+/, ''), LONGEST_FIELD) : `_${at}`;
    fields.push(firstFree(stem, (each) => fields.includes(each)));
  }
  return fields;
}

function classFor(tag: Constructor, fields: readonly string[], names: Names): Statement[] {
  const body = [assignment(atom('__slots__'), atom('()'))];
  const header = {
    before: 'class ',
    value: called(names.classes.get(tag)!, atom(names.use('_Value'))),
    body,
  };
  if (tag.arity === 0) return [{ before: `@${names.use('_only')}` }, header];
  body.push(assignment(atom('__match_args__'), tuple(fields.map(string))));
  return [header];
}

/** `groups` are all that the entries reach, callees first. */
export function printModule(
  program: MiniMl,
  types: DataTypes,
  entries: readonly Entry[],
  groups: readonly (readonly Definition[])[],
): string {
  const tags = classesIn(program, types, entries, groups.flat());
  const names = new Names(
    new Set([
      ...entries.map(({ coqName }) => coqName),
      ...tags.map((tag) => coqNameOf(tag, program)),
    ]),
  );
  const publics = new Map(entries.map((each) => [each.entry, names.publish(each.coqName)]));
  for (const tag of tags) names.publish(coqNameOf(tag, program), tag);
  const plans = plansFor(groups);
  const boundary = new Boundary(types, names);
  const apart = (statements: readonly Statement[]): string[][] =>
    statements.map((each) => print([each]));

  const classes = tags.map((tag) => print(classFor(tag, fieldsOf(tag, program, types), names)));
  const internals = groups
    .flat()
    .filter((each) => !publics.has(each))
    .flatMap((each) =>
      apart(
        each.parameters.length > 0
          ? [functionFor(names.of(each), each, names, plans)]
          : constantFor(names.of(each), each, names, plans),
      ),
    );
  const offers = entries.flatMap(({ entry, global }) => {
    const name = publics.get(entry)!;
    const converters = signatureOf(global.type).map((type) => boundary.converterFor(type));
    if (entry.parameters.length === 0) {
      const convert = (value: Code): Code => called(names.use('_export'), converters[0], value);
      return apart(constantFor(name, entry, names, plans, convert));
    }
    const decorator = { before: '@', value: called(names.use('_public'), ...converters) };
    return [print([decorator, functionFor(name, entry, names, plans)])];
  });
  const aliases = [...names.aliases].flatMap(([coqName, name]) =>
    print([{ before: '', value: called(names.use('_publish'), string(coqName), atom(name)) }]),
  );
  const { imports, pieces } = names.support();
  const parts = [
    spaced([[OPENING], imports]),
    ...pieces,
    ...classes,
    ...boundary.declarations,
    ...internals,
    ...offers,
    aliases,
  ];
  return `${spaced(parts, 2).join('\n')}\n`;
}
