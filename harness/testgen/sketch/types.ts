// The integer types of a sketch, under all their names, and the values at which they differ.
import type { Random } from '../../../kernel/index.ts';
import { INTEGER_TYPES, type IntegerType, TYPES, wrapTo } from '../../../kernel/internal.ts';
import { several } from '../several.ts';

const ALL = INTEGER_TYPES;

export const ENUMERATORS = 'IDLE BUSY DONE';

/** By its keywords, or by its name in a header. */
function respelled(random: Random, type: IntegerType): IntegerType {
  if (type.name === 'char' || random.below(3) === 0) return type;
  const sized = `${type.low === 0 ? 'u' : ''}int${8 * type.bytes}_t`;
  return { ...type, spelling: type.name === 'bool' ? 'bool' : sized };
}

export function anyType(random: Random): IntegerType {
  return respelled(random, random.pick(ALL));
}

/** A few types for a sketch's variables, and the lines that define names for them. */
export function drawTypes(random: Random): { types: IntegerType[]; definitions: string[] } {
  const bases = [TYPES.int, TYPES.unsigned, ...several(random, 2, 3, () => random.pick(ALL))];
  const named = respelled(random, random.pick(bases));
  const first = random.pick([0, 0, 1, -2]);
  const constants = `{ IDLE${first ? ` = ${first}` : ''}, BUSY, DONE = BUSY + 3 }`;
  const [spelling, enumeration] = random.pick([
    ['enum phase', `enum phase ${constants};`],
    ['phase', `typedef enum ${constants} phase;`],
  ]);
  return {
    types: [
      ...bases.flatMap((base) => [respelled(random, base), respelled(random, base)]),
      { ...named, spelling: 'word' },
      // As under gcc, an enum has a sign only if one of its constants needs it.
      { ...(first < 0 ? TYPES.int : TYPES.unsigned), spelling },
    ],
    definitions: [`typedef ${named.spelling} word;`, enumeration],
  };
}

/** A value of the type at or beside one of its ends or its middle, where its highest bit changes. */
export function cornerOf(random: Random, type: IntegerType): number {
  const { low, high } = type;
  return wrapTo(type, random.pick([low, high, Math.ceil((low + high) / 2)]) + random.below(3) - 1);
}
