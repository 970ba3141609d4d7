// Tells which inductive types are the standard library's, and so have values of Python's own.
// Each other constructor becomes a class.
import type { Constructor } from './core.ts';
import type { MiniMl, MlInductive, MlTerm, MlType } from './miniml.ts';

/** A type is one of these only if its name, its constructors and their fields all agree. */
const NATIVE_SHAPES = {
  bool: 'True() False()',
  sumbool: 'Left() Right()',
  unit: 'Tt()',
  nat: 'O() S(self)',
  positive: 'XI(self) XO(self) XH()',
  n: 'N() Npos(positive)',
  z: 'Z() Zpos(positive) Zneg(positive)',
  option: 'Some(0) None()',
  prod: 'Pair(0 1)',
  list: 'Nil() Cons(0 self)',
  sig: 'Exist(0)',
  ascii: 'Ascii(bool bool bool bool bool bool bool bool)',
  string: 'EmptyString() String(ascii self)',
};

export type Native = keyof typeof NATIVE_SHAPES;

export interface DataType extends MlInductive {
  readonly native?: Native;
  readonly classes: readonly Constructor[];
  /** Coq has put the one field of its one constructor in place of each value. */
  readonly isUnwrapped: boolean;
  readonly isCoinductive: boolean;
}

/** Without the number by which Coq tells namesakes apart. */
export function stemOf(name: string): string {
  return name.replace(/\d+$/, '');
}

function partsOf(term: MlTerm): readonly MlTerm[] {
  if (term.kind === 'apply') return [term.callee, ...term.args];
  if (term.kind === 'match') return [term.subject, ...term.arms.map(({ body }) => body)];
  if (term.kind === 'fix') return term.functions.map(({ value }) => value);
  if (term.kind === 'let') return [term.value, term.body];
  if (term.kind === 'lambda') return [term.body];
  return term.kind === 'construct' ? term.args : [];
}

function tagsUsedIn({ definitions }: MiniMl): Set<string | undefined> {
  const tags = new Set<string | undefined>();
  const terms = definitions.map(({ value }) => value);
  for (const term of terms) {
    if (term.kind === 'construct') tags.add(term.tag);
    if (term.kind === 'match') for (const { tag } of term.arms) tags.add(tag);
    terms.push(...partsOf(term));
  }
  return tags;
}

export class DataTypes {
  readonly byName = new Map<string, DataType>();
  readonly byTag = new Map<string, { readonly type: DataType; readonly index: number }>();

  constructor(private readonly program: MiniMl) {
    const used = tagsUsedIn(program);
    for (const inductive of program.inductives) {
      const { name, constructors } = inductive;
      const origin = program.origins?.find(
        (each) => each.name === name && each.kind !== 'definition' && each.kind !== 'constructor',
      );
      const [only, other] = constructors;
      const isSelf = (field: MlType): boolean => field.kind === 'named' && field.name === name;
      const type: DataType = {
        ...inductive,
        native: origin ? undefined : this.nativeLike(inductive),
        classes: constructors.map((each) => ({
          form: 'class',
          name: each.name,
          arity: each.fields.length,
          siblings: constructors.length,
        })),
        isUnwrapped: !other && only?.fields.length === 1 && !used.has(only.name),
        // The JSON does not say so, but a type without a finite value can be nothing else.
        isCoinductive:
          origin?.kind === 'coinductive' ||
          (only !== undefined && constructors.every(({ fields }) => fields.some(isSelf))),
      };
      this.byName.set(name, type);
      constructors.forEach((each, index) => this.byTag.set(each.name, { type, index }));
    }
  }

  /** With each alias spelt out, and with `args` for its parameters. */
  expanded(type: MlType, args?: readonly MlType[]): MlType {
    if (type.kind === 'parameter' && args) return args[type.index] ?? { kind: 'unknown' };
    if (type.kind === 'arrow') {
      return { ...type, from: this.expanded(type.from, args), to: this.expanded(type.to, args) };
    }
    if (type.kind !== 'named') return type;
    const given = type.args.map((each) => this.expanded(each, args));
    const alias = this.program.aliases.get(type.name);
    if (alias) return this.expanded(alias, given);
    const fits = this.byName.get(type.name)?.parameters.length === given.length;
    return fits ? { ...type, args: given } : { kind: 'unknown' };
  }

  /** The library's comes first, so a second of the same shape is the user's. */
  private nativeLike({ name, constructors }: MlInductive): Native | undefined {
    const describe = (field: MlType): string => {
      if (field.kind !== 'named') return field.kind === 'parameter' ? `${field.index}` : '?';
      return field.name === name ? 'self' : (this.byName.get(field.name)?.native ?? '?');
    };
    const shape = constructors.map(
      (each) => `${stemOf(each.name)}(${each.fields.map(describe).join(' ')})`,
    );
    const native = stemOf(name) as Native;
    const isTaken = [...this.byName.values()].some((type) => type.native === native);
    return !isTaken && NATIVE_SHAPES[native] === shape.join(' ') ? native : undefined;
  }
}

/** The types that a function takes, and last the one that it gives. */
export function signatureOf(type: MlType): MlType[] {
  return type.kind === 'arrow' ? [type.from, ...signatureOf(type.to)] : [type];
}
