// The record of the globals, with a setter for each field and a blank value.
//
// A setter names every field of its record, so many globals go into a tree of small records. Coercions
// hide that: each field still applies to the whole. A global that pointers reach is a row of the memory, and
// gets two functions that make it look like a field.
import { spaced } from '../../core/text/lines.ts';
import { atom } from '../../core/text/printed.ts';
import { type Context, setterOf } from './context.ts';
import { applied, inset, listOf, piecesOf, remarks } from './terms.ts';

const MOST_FIELDS = 12;

export const TYPES = ['Z', 'list Z', 'list (list Z)'];

export interface Field {
  readonly name: string;
  /** The number of its dimensions. */
  readonly rank: number;
  readonly comments: readonly string[];
  /** Its row, if it is in the memory. */
  readonly row?: number;
  /** Unless it is 0 or empty. */
  readonly blank?: string;
}

interface Part {
  readonly name: string;
  readonly type: string;
  readonly members: readonly (Field | Part)[];
}

function treeOf(fields: readonly Field[]): Part {
  let members: readonly (Field | Part)[] = fields;
  let count = 0;
  while (members.length > MOST_FIELDS) {
    members = piecesOf(members, MOST_FIELDS).map((piece) => {
      return { name: `the'part${++count}`, type: `the'Part${count}`, members: piece };
    });
  }
  return { name: 'globals', type: 'globals', members };
}

/** Each comes before those inside it. */
function partsOf(part: Part): Part[] {
  return [part, ...part.members.flatMap((member) => ('members' in member ? partsOf(member) : []))];
}

function printDeclaration({ type, members }: Part): string[] {
  const lines = members.flatMap((member) =>
    'members' in member
      ? [`${member.name} :> ${member.type};`]
      : [...remarks(member.comments), `${member.name} : ${TYPES[member.rank]};`],
  );
  return [`Record ${type} := {`, ...inset(lines), '}.'];
}

function printValue({ members }: Part, valueOf: (member: Field | Part) => string): string {
  return `{| ${members.map((member) => `${member.name} := ${valueOf(member)}`).join('; ')} |}`;
}

function blankOf(member: Field | Part): string {
  if ('members' in member) return printValue(member, blankOf);
  return member.blank ?? (member.rank === 0 ? '0' : '[]');
}

/** A row does not tell how a global of two dimensions is divided, so fields do. */
function sizesOf({ name, rank }: Field): Field[] {
  const names = rank === 2 ? [`${name}'rows`, `${name}'columns`] : [];
  return names.map((each) => ({ name: each, rank: 0, comments: [] }));
}

/** The reader and the setter of each global in the memory. They need the support. */
export function printViews(context: Context, fields: readonly Field[]): string[] {
  const { names, memory } = context;
  return fields.flatMap((field) => {
    const { name, rank, row, comments } = field;
    if (row === undefined) return [];
    const [value, globals] = ['value', 'g'].map((stem) => atom(names.add(stem)));
    const [rows, sizes] = [applied(memory.field, globals), sizesOf(field).map((each) => each.name)];
    const cells = applied('List.nth', `${row}`, rows, '[]');
    const read = memory.shaped(rank, cells, () => sizes.map((size) => applied(size, globals)));
    const lengths = [value, applied('List.hd', '[]', value)].map((each) => applied('len', each));
    const changed = sizes.reduce(
      (inner, size, at) => applied(setterOf(context, size), lengths[at], inner),
      applied(
        setterOf(context, memory.field),
        applied('put', rows, `${row}`, memory.flat(rank, value)),
        globals,
      ),
    );
    return [
      ...remarks(comments),
      `Definition ${name} (${globals.text} : globals) : ${TYPES[rank]} := ${read.text}.`,
      `Definition ${setterOf(context, name)} ${value.text} (${globals.text} : globals) :=`,
      ...inset([`${changed.text}.`]),
    ];
  });
}

function memoryField({ memory }: Context): Field {
  const comments = [
    'The cells that pointers reach. A pointer is the number of a row, and may have an offset.',
  ];
  const blank = listOf([...memory.rows].map(() => '[]')).text;
  return { name: memory.field, rank: 2, comments, blank };
}

export function printRecord(context: Context, fields: readonly Field[]): string[] {
  const whole = treeOf([
    ...fields.flatMap((field) => (field.row === undefined ? field : sizesOf(field))),
    ...(context.memory.isUsed ? [memoryField(context)] : []),
  ]);
  const parts = partsOf(whole);
  const [value, globals] = ['value', 'g'].map((stem) => context.names.add(stem));
  const setters = parts.flatMap((part) =>
    part.members.flatMap((changed) => {
      const own = printValue(part, (each) =>
        each === changed ? value : `${each.name} ${globals}`,
      );
      const result = part === whole ? own : `${setterOf(context, part.name)} ${own} ${globals}`;
      const head = `Definition ${setterOf(context, changed.name)} ${value} (${globals} : globals) :=`;
      return [head, ...inset([`${result}.`])];
    }),
  );
  return spaced([
    ...parts.toReversed().map(printDeclaration),
    setters,
    [`Definition blank := ${blankOf(whole)}.`],
  ]);
}
