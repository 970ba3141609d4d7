// For each type, the Python object that checks a caller's values and converts them in and out.
import { remembered } from '../../core/remembered.ts';
import { type DataType, type DataTypes, type Native, signatureOf } from './data-types.ts';
import {
  atom,
  bracketed,
  called,
  chain,
  type Code,
  print,
  type Statement,
  string,
  tuple,
} from './layout.ts';
import type { MlType } from './miniml.ts';
import type { Names } from './names.ts';
import type { Plan } from './recursion.ts';

/** The support for each. A `sig` is its witness. */
const CONVERTERS: Readonly<Record<Exclude<Native, 'sig'>, string>> = {
  bool: '_BOOL',
  sumbool: '_BOOL',
  unit: '_UNIT',
  nat: '_NATURAL',
  n: '_NATURAL',
  positive: '_POSITIVE',
  z: '_INTEGER',
  ascii: '_ASCII',
  string: '_STRING',
  option: '_Option',
  prod: '_Pair',
  list: '_List',
};

/** The types that need only a check, and the support that makes it. */
const CHECKS: Readonly<Partial<Record<Native, string>>> = {
  bool: '_truth',
  sumbool: '_truth',
  unit: '_unit',
  nat: '_natural',
  n: '_natural',
  positive: '_positive',
  z: '_integer',
  ascii: '_character',
};

const DEEPEST = 6;

/** The type, and those of all that its values may hold. */
export function typesWithin(type: MlType, types: DataTypes): MlType[] {
  const seen = new Set<DataType>();
  const found = [type];
  for (const each of found) {
    if (each.kind === 'arrow') found.push(each.from, each.to);
    if (each.kind !== 'named') continue;
    const data = types.byName.get(each.name)!;
    found.push(...each.args);
    if (data.native || seen.has(data)) continue;
    seen.add(data);
    found.push(
      ...data.constructors.flatMap(({ fields }) => fields.map((field) => types.expanded(field))),
    );
  }
  return found;
}

export class Boundary {
  /** The functions that describe the user's types, and the parts of types that are too deep for a line. */
  readonly declarations: string[][] = [];
  private readonly described = new Map<DataType, string>();

  constructor(
    private readonly types: DataTypes,
    private readonly names: Names,
  ) {}

  /** Whether its values are Python's numbers, truth values or the like. */
  isScalar(type: MlType): boolean {
    return this.checkFor(type) !== undefined;
  }

  /**
   * What callers get in place of the function `name`. One that works on scalars alone needs little support.
   * `spellings` are the names that its parameters have in Python.
   */
  around(
    name: string,
    type: MlType,
    { isDeep, builds }: Plan,
    coqNames: readonly string[],
    spellings: readonly string[],
  ): Code {
    const signature = signatureOf(type);
    const isPlain = !isDeep && !builds && signature.every((each) => this.isScalar(each));
    const args = isPlain
      ? signature.slice(0, -1).map((each) => atom(this.names.use(this.checkFor(each)!)))
      : signature.map((each) => this.converterFor(each));
    // Of two parameters with one name, the first has it.
    const keywords = coqNames.map((each, at) =>
      coqNames.indexOf(each) < at ? spellings[at] : each,
    );
    const isPassed = (_: string, at: number): boolean => signature[at].kind !== 'erased';
    if (keywords.some((each, at) => each !== spellings[at])) {
      args.push(bracketed('coq_names=[', keywords.filter(isPassed).map(string), ']'));
    }
    return called(this.names.use(isPlain ? '_checked' : '_converted'), atom(name), ...args);
  }

  /** Outside a data type's own description, a parameter takes any value as it is. */
  converterFor(type: MlType, parameters: readonly Code[] = []): Code {
    const convert = (part: MlType): Code =>
      this.shallow(this.converterFor(part, parameters), parameters);
    if (type.kind === 'parameter' && parameters[type.index]) return parameters[type.index];
    if (type.kind === 'arrow') {
      return called(this.names.use('_Function'), ...signatureOf(type).map(convert));
    }
    if (type.kind !== 'named') {
      return atom(this.names.use(type.kind === 'erased' ? '_PROOF' : '_ANY'));
    }
    const data = this.types.byName.get(type.name)!;
    const args = type.args.map(convert);
    if (data.native === 'sig') return args[0];
    if (!data.native) return called(this.describe(data), ...args);
    const name = this.names.use(CONVERTERS[data.native]);
    return args.length > 0 ? called(name, ...args) : atom(name);
  }

  private checkFor(type: MlType): string | undefined {
    if (type.kind !== 'named') return undefined;
    const { native } = this.types.byName.get(type.name)!;
    return native === 'sig' ? this.checkFor(type.args[0]) : native && CHECKS[native];
  }

  private shallow(code: Code, parameters: readonly Code[]): Code {
    if (code.depth < DEEPEST) return code;
    const part = called(this.names.of({ name: 'part_of_type' }), ...parameters);
    this.declarations.push(
      print([{ before: 'def ', value: part, body: [{ before: 'return ', value: code }] }]),
    );
    return part;
  }

  private describe(data: DataType): string {
    const isNew = !this.described.has(data);
    const name = remembered(this.described, data, () =>
      this.names.of({ name: `type_${data.name}` }),
    );
    if (!isNew) return name;
    const parameters = data.parameters.map((_, at) => atom(`a${at}`));
    const rows = data.constructors.map(({ fields }, at) => {
      const converters = fields.map((field) =>
        this.converterFor(this.types.expanded(field), parameters),
      );
      return tuple([atom(this.names.classes.get(data.classes[at])!), ...converters]);
    });
    const option = (key: string): Code => chain(Infinity, [[`${key}=`, atom('True')]]);
    const options = [
      ...(data.isUnwrapped ? ['is_unwrapped'] : []),
      ...(this.isSame(data) ? ['is_same'] : []),
    ];
    const statements: Statement[] = [
      { before: '@', value: called(this.names.use('_data'), ...options.map(option)) },
      {
        before: 'def ',
        value: called(name, ...parameters),
        body: [{ before: 'return ', value: bracketed('[', rows, ']') }],
      },
    ];
    this.declarations.push(print(statements));
    return name;
  }

  /** Whether its values are the same inside and out, provided that those of its parameters are. */
  private isSame({ name }: DataType): boolean {
    return typesWithin({ kind: 'named', name, args: [] }, this.types).every((type) => {
      if (type.kind !== 'named') return type.kind !== 'arrow';
      const { native, isUnwrapped } = this.types.byName.get(type.name)!;
      return native ? native !== 'list' && native !== 'string' : !isUnwrapped;
    });
  }
}
