// The record of the globals, with a setter for each field and a blank value.
//
// A setter names every field of its record, so many globals go into a tree of small records. Coercions
// hide that: each field still applies to the whole.
import { spaced } from '../../core/text/lines.ts';
import { type Context, setterOf } from './context.ts';
import { inset, piecesOf, remarks } from './terms.ts';

const MOST_FIELDS = 12;

export const TYPES = ['Z', 'list Z', 'list (list Z)'];

export interface Field {
  readonly name: string;
  /** The number of its dimensions. */
  readonly rank: number;
  readonly comments: readonly string[];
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
  return member.rank === 0 ? '0' : '[]';
}

export function printRecord(context: Context, fields: readonly Field[]): string[] {
  const whole = treeOf(fields);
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
