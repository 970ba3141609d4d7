// What a debugger needs beyond `.loc` and `.cfi`, in DWARF 4: the functions, the globals, and scopes.
//
// gdb breaks on a line only at its first place in each scope, but inlining and hoisting leave a line in many
// places. So each later place gets a scope of its own, and a label in it, since gdb drops an empty scope.
import { type IntegerType, TYPES } from '../../core/types.ts';
import type { Datum } from './languages/code.ts';

const TAG = {
  array: 0x01,
  label: 0x0a,
  scope: 0x0b,
  unit: 0x11,
  range: 0x21,
  base: 0x24,
  function: 0x2e,
  variable: 0x34,
};

/** Each is an attribute's code and then its form's. */
const ATTRIBUTE = {
  name: [0x03, 0x08],
  language: [0x13, 0x0b],
  lines: [0x10, 0x17],
  start: [0x11, 0x01],
  end: [0x12, 0x01],
  bytes: [0x0b, 0x0b],
  encoding: [0x3e, 0x0b],
  type: [0x49, 0x13],
  count: [0x37, 0x06],
  location: [0x02, 0x18],
  isExternal: [0x3f, 0x19],
};

const [C99, ADDRESS_OPERATOR, ADDRESS_BYTES] = [0x0c, 0x03, 8];
const ENCODING = { signed: 0x05, character: 0x06, unsigned: 0x07 };

type Kind = keyof typeof TAG;

/** The attributes of each kind of entry, in their order. */
const SHAPES: Record<Kind, (keyof typeof ATTRIBUTE)[]> = {
  unit: ['name', 'language', 'lines', 'start', 'end'],
  function: ['name', 'start', 'end', 'isExternal'],
  scope: ['start', 'end'],
  label: ['name'],
  base: ['name', 'bytes', 'encoding'],
  array: ['type'],
  range: ['count'],
  variable: ['name', 'type', 'location', 'isExternal'],
};

const KINDS = Object.keys(SHAPES) as Kind[];
const PARENTS: readonly Kind[] = ['unit', 'function', 'scope', 'array'];
const END_OF_CHILDREN = '.byte 0';

function entry(kind: Kind, ...values: string[]): string {
  return [`.byte ${KINDS.indexOf(kind) + 1}`, ...values].join('; ');
}

export interface Described {
  readonly name: string;
  /** The function's lines, with the labels that `entries` refer to. */
  readonly lines: readonly string[];
  readonly entries: readonly string[];
}

export function describeFunction(name: string, body: readonly string[]): Described {
  const lines: string[] = [];
  const end = `.L${name}.end`;
  const entries = [entry('function', `.string "${name}"`, `.quad ${name}, ${end}`)];
  const seen = new Set<string>();
  let scopeStart: string | undefined;

  function endScope(label: string): void {
    lines.push(`${label}:`);
    if (!scopeStart) return;
    const scope = entry('scope', `.quad ${scopeStart}, ${label}`);
    entries.push(`${scope}; ${entry('label', '.string "again"')}; ${END_OF_CHILDREN}`);
  }

  for (const line of body) {
    if (line.startsWith('.loc ')) {
      const [label, isRepeated] = [`.L${name}.at${lines.length}`, seen.has(line)];
      if (isRepeated || scopeStart) endScope(label);
      scopeStart = isRepeated ? label : undefined;
      seen.add(line);
    }
    lines.push(line);
  }
  endScope(end);
  return { name, lines, entries: [...entries, END_OF_CHILDREN] };
}

function describeType({ name, spelling, bytes, low }: IntegerType): string[] {
  const encoding = ENCODING[name === 'char' ? 'character' : low < 0 ? 'signed' : 'unsigned'];
  return [`.L${name}:`, entry('base', `.string "${spelling}"`, `.byte ${bytes}, ${encoding}`)];
}

/** An array of two dimensions is shown as one row. */
function describeDatum(datum: Datum): string[] {
  if (datum.kind !== 'integers') return [];
  const { name, length } = datum;
  const cell = `.L${datum.type.name}`;
  const typeAt = (label: string): string => `.long ${label} - .Lunit`;
  const location = `.byte ${1 + ADDRESS_BYTES}, ${ADDRESS_OPERATOR}; .quad ${name}`;
  const variable = (type: string): string =>
    entry('variable', `.string "${name}"`, typeAt(type), location);
  if (length === 1) return [variable(cell)];
  const array = [entry('array', typeAt(cell)), entry('range', `.long ${length}`)];
  return [`.L${name}.type:`, [...array, END_OF_CHILDREN].join('; '), variable(`.L${name}.type`)];
}

/** `file` is a string literal. The functions are in their order in the text section. */
export function debuggingSections(
  file: string,
  functions: readonly Described[],
  data: readonly Datum[],
): string[] {
  const abbreviations = KINDS.map((kind, at) => {
    const attributes = SHAPES[kind].flatMap((attribute) => ATTRIBUTE[attribute]);
    const bytes = [at + 1, TAG[kind], Number(PARENTS.includes(kind)), ...attributes, 0, 0];
    return `.byte ${bytes.join(', ')}`;
  });
  const isUsed = ({ name }: IntegerType): boolean =>
    data.some((datum) => datum.kind === 'integers' && datum.type.name === name);
  const text = `.quad ${functions[0].name}, .L${functions.at(-1)!.name}.end`;
  return [
    ...['.section .debug_line', '.Llines:'],
    ...['.section .debug_abbrev', '.Labbreviations:', ...abbreviations, '.byte 0'],
    ...['.section .debug_info', '.Lunit:'],
    `.long .Lunit_end - .Lunit - 4; .short 4; .long .Labbreviations; .byte ${ADDRESS_BYTES}`,
    entry('unit', `.string ${file}`, `.byte ${C99}`, '.long .Llines', text),
    ...Object.values(TYPES).filter(isUsed).flatMap(describeType),
    ...functions.flatMap(({ entries }) => entries),
    ...data.flatMap(describeDatum),
    END_OF_CHILDREN,
    '.Lunit_end:',
  ];
}
