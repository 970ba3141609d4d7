// The classes of a module: one for each constructor of a type that is not Python's own.
import { firstFree } from '../../core/free-names.ts';
import { INDENT } from '../../core/text/lines.ts';
import { typesWithin } from './boundary.ts';
import { type Constructor, type Definition, termsIn } from './core.ts';
import type { DataTypes } from './data-types.ts';
import { docstring } from './docstrings.ts';
import { assignment, atom, type Statement, string, tuple } from './layout.ts';
import type { MiniMl } from './miniml.ts';
import { decoded, type Names, spelt } from './names.ts';
import { annotationOf, coqNameOf, type Offered } from './select.ts';

const LONGEST_FIELD = 60;

/** The user's, and those of any other type that the code or its signatures speak of. */
export function classesIn(
  program: MiniMl,
  types: DataTypes,
  entries: readonly Offered[],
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

/** The Coq name of the type that a constructor makes. */
export function typeNameOf(tag: Constructor, { origins }: MiniMl, types: DataTypes): string {
  const { name } = types.byTag.get(tag.name)!.type;
  const origin = origins?.find((each) => each.kind === 'type' && each.name === name);
  return origin?.coqName ?? decoded(name);
}

/** It only declares the fields. The type's comments go with its first constructor. */
export function classFor(
  tag: Constructor,
  program: MiniMl,
  types: DataTypes,
  names: Names,
): Statement {
  const typeName = typeNameOf(tag, program, types);
  const owners = [
    ...(types.byTag.get(tag.name)!.index === 0 ? [typeName] : []),
    coqNameOf(tag, program),
  ];
  const comments = owners.flatMap((owner) => annotationOf(owner, program)?.comments ?? []);
  const body = docstring([`A constructor of ${typeName}.`, ...comments], INDENT);
  if (tag.arity > 0) {
    const fields = tuple(fieldsOf(tag, program, types).map(string));
    body.push({ before: '' }, assignment(atom('__match_args__'), fields));
  }
  return { before: `class ${names.classes.get(tag)}`, body };
}
