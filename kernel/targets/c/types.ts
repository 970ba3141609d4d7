// Types in C, under the sketch's names. Its typedefs and enums all move to the top of the file.
import type { Core, Expression } from '../../core/core.ts';
import { firstFree } from '../../core/free-names.ts';
import { listing, spaced } from '../../core/text/lines.ts';
import { inHexadecimal } from '../../core/text/printed.ts';
import type { Enumerator, IntegerType, TypeDefinition } from '../../core/types.ts';
import type { Names } from '../text/names.ts';
import { printInteger } from './numbers.ts';
import { TAGS } from './reserved.ts';

type Typedef = TypeDefinition & { kind: 'typedef' };
type Enum = TypeDefinition & { kind: 'enum' };

/** The headers give these more bits than HNCP does. */
const NARROWER = ['size_t', 'ptrdiff_t'];

/** Whether a header defines it too. A sketch may well write `typedef unsigned char uint8_t` itself. */
function isStandard({ name, type, span }: Typedef): boolean {
  const exact = `${type.low < 0 ? '' : 'u'}int${8 * type.bytes}_t`;
  const isExact = name === exact && type.name !== 'char' && type.name !== 'bool';
  return !!span.source.isHeader || (!enumOf(type) && (isExact || NARROWER.includes(name)));
}

export function enumOf({ alias }: IntegerType): Enum | undefined {
  return alias?.kind === 'typedef' ? enumOf(alias.type) : alias;
}

/** How many of a variable's dimensions the name of its type stands for. */
export function rankOf({ alias }: IntegerType): number {
  return alias?.kind === 'typedef' ? (alias.dimensions?.length ?? 0) : 0;
}

/** Whether C takes a pointer to one for a pointer to the other. */
export function areCompatible(one: IntegerType, other: IntegerType): boolean {
  return one.name === other.name && enumOf(one) === enumOf(other);
}

export class Types {
  private readonly names = new Map<TypeDefinition | Enumerator, string>();
  /** Those of `NARROWER` that have been printed, each with its keywords. */
  private readonly narrowed = new Map<string, string>();

  constructor(
    private readonly core: Core,
    names: Names,
    isReserved: (name: string) => boolean,
  ) {
    const taken = new Set([...TAGS, ...core.macros.map(({ name }) => names.ofMacro(name))]);
    for (const each of core.types) {
      const named = each.kind === 'enum' ? each.constants : isStandard(each) ? [] : [each];
      for (const thing of named) this.names.set(thing, names.claim(thing.name));
      if (each.kind !== 'enum' || !each.name) continue;
      const stem = isReserved(each.name) ? `my_${each.name}_` : each.name;
      const tag = firstFree(stem, (name) => taken.has(name));
      this.names.set(each, tag);
      taken.add(tag);
    }
  }

  /** That of an enum is its tag. */
  nameOf(thing: TypeDefinition | Enumerator): string {
    return this.names.get(thing)!;
  }

  print({ name, spelling, alias }: IntegerType): string {
    if (alias?.kind === 'typedef') {
      if (!isStandard(alias)) return this.nameOf(alias);
      if (NARROWER.includes(alias.name)) this.narrowed.set(alias.name, spelling);
      return alias.name;
    }
    if (alias?.name) return `enum ${this.nameOf(alias)}`;
    // An enum without a tag has no name but that of a typedef.
    const typedef = alias && this.typedefWith(alias);
    return typedef ? this.nameOf(typedef) : name === 'bool' ? 'bool' : spelling;
  }

  printDefinitions(
    remarksOn: (definition: TypeDefinition) => string[],
    printSize: (size: Expression) => string,
  ): string[] {
    return this.core.types.flatMap((each) => {
      if (each.kind === 'enum') return [...remarksOn(each), ...this.printEnum(each)];
      const { alias } = each.type;
      if (isStandard(each) || (alias?.kind === 'enum' && this.typedefWith(alias) === each)) {
        return [];
      }
      const { type, dimensions = [] } = each;
      const sizes = dimensions
        .slice(0, dimensions.length - rankOf(type))
        .map((size) => `[${printSize(size)}]`);
      return [
        ...remarksOn(each),
        `typedef ${this.print(type)} ${this.nameOf(each)}${sizes.join('')};`,
      ];
    });
  }

  /** Code that was printed with these types, among the macros that give them HNCP's widths. */
  around(code: readonly string[]): string[] {
    const narrowed = [...this.narrowed];
    return spaced([
      narrowed.map(
        ([name, keywords]) => `#define ${name} ${keywords} // As wide as in the sketch.`,
      ),
      code,
      narrowed.map(([name]) => `#undef ${name}`),
    ]);
  }

  /** The typedef that the sketch writes with the enum, or right after it. */
  private typedefWith(definition: Enum): Typedef | undefined {
    const next = this.core.types[this.core.types.indexOf(definition) + 1];
    return next?.kind === 'typedef' && next.type.alias === definition ? next : undefined;
  }

  private printEnum(definition: Enum): string[] {
    const [tag, typedef] = [this.names.get(definition), this.typedefWith(definition)];
    const items = definition.constants.map((constant, at, all) => {
      const { value, isHexadecimal } = constant;
      if (isHexadecimal) return `${this.nameOf(constant)} = ${inHexadecimal(value)}`;
      const follows = value === (at ? all[at - 1].value + 1 : 0);
      return this.nameOf(constant) + (follows ? '' : ` = ${printInteger(value).text}`);
    });
    const head = `${typedef ? 'typedef ' : ''}enum ${tag ? `${tag} ` : ''}`;
    return listing(head, '{}', items, typedef ? ` ${this.nameOf(typedef)};` : ';');
  }
}
