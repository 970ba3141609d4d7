// The functions of Coq's standard library that Python does better, with Coq's meaning.
// They are known by their fingerprints, never by name. scripts/coq-fingerprints.js renews those.
import {
  call,
  choose,
  construct,
  type Constructor,
  type Definition,
  integer,
  mapChildren,
  PAIR,
  type Term,
  variable,
} from './core.ts';
import { type DataTypes, signatureOf } from './data-types.ts';
import { fingerprintOf } from './fingerprint.ts';
import { FINGERPRINTS } from './fingerprints.ts';
import type { Global } from './lower.ts';
import { groupsFrom } from './optimise.ts';
import { primitive } from './primitives.ts';

/** `results` are the classes of the type that the function gives. */
type Meaning = (args: readonly Term[], results: readonly Constructor[]) => Term;

const [ZERO, ONE, TWO] = [0, 1, 2].map(integer);

const same: Meaning = ([value]) => value;

/** The primitive, given the arguments and then `more`. */
function by(name: string, ...more: readonly Term[]): Meaning {
  return (args) => primitive(name, ...args, ...more);
}

/** The primitive, given what `inner` makes and then `more`. */
function around(inner: Meaning, name: string, ...more: readonly Term[]): Meaning {
  return (args, results) => primitive(name, inner(args, results), ...more);
}

function both(first: Meaning, second: Meaning): Meaning {
  return (args, results) => construct(PAIR, first(args, results), second(args, results));
}

const compare: Meaning = (args, results) => {
  const [equal, less, greater] = results.map((tag) => construct(tag));
  return choose(primitive('<', ...args), less, choose(primitive('==', ...args), equal, greater));
};

/** {a < b} + {…} + {…}, where the last case is that `last` holds. */
function trichotomy(last: string): Meaning {
  return (args, [inleft, inright]) =>
    choose(
      primitive(last, ...args),
      construct(inright),
      construct(inleft, primitive('<', ...args)),
    );
}

/** Each Coq name stands for every one that its braces allow. */
const MEANINGS: Readonly<Record<string, Meaning>> = {
  '{Nat,Pos,N,Z}.add Nat.tail_add': by('+'),
  '{Nat,Pos,N,Z}.mul Nat.tail_mul': by('*'),
  '{Nat,N}.sub': around(by('-'), 'max', ZERO),
  'Pos.sub': around(by('-'), 'max', ONE),
  'Z.sub Z.pos_sub': by('-'),
  '{Nat,Pos,N,Z}.succ Pos.of_succ_nat N.succ_pos': by('+', ONE),
  '{Nat,N}.pred': around(by('-', ONE), 'max', ZERO),
  'Pos.pred': around(by('-', ONE), 'max', ONE),
  'Z.pred Pos.pred_N': by('-', ONE),
  '{Nat,N,Z}.double': by('*', TWO),
  '{N,Z}.succ_double': around(by('*', TWO), '+', ONE),
  '{Pos,Z}.pred_double': around(by('*', TWO), '-', ONE),
  '{Nat,Pos,N,Z}.square': by('**', TWO),
  '{Nat,N,Z}.div': by('_div'),
  '{Nat,N,Z}.modulo': by('_mod'),
  '{N,Z}.div_eucl': both(by('_div'), by('_mod')),
  'Z.quot': by('_quot'),
  'Z.rem': by('_rem'),
  'Z.quotrem': both(by('_quot'), by('_rem')),
  '{Nat,N,Z}.div2': by('//', TWO),
  'Z.quot2': by('_quot', TWO),
  '{Nat,Pos,N}.pow Z.pow_pos': by('**'),
  'Z.pow': by('_power'),
  '{Nat,Pos,N,Z}.sqrt': around(by('max', ZERO), '_isqrt'),
  '{Nat,N,Z}.log2': by('_log2'),
  '{Nat,Pos,N,Z}.gcd': by('_gcd'),
  '{Nat,Pos,N,Z}.max': by('max'),
  '{Nat,Pos,N,Z}.min': by('min'),
  'Z.opp': by('negative'),
  'Z.abs Z.abs_nat Z.abs_N': by('abs'),
  'Z.sgn': around(by('min', ONE), 'max', integer(-1)),
  '{Nat,N,Z}.even': around(by('%', TWO), '==', ZERO),
  '{Nat,N,Z}.odd': around(by('%', TWO), '==', ONE),
  '{Nat,Pos,N,Z}.land': by('&'),
  '{Nat,Pos,N,Z}.lor': by('|'),
  '{Nat,Pos,N,Z}.lxor': by('^'),
  '{Nat,N,Z}.ldiff': ([bits, cleared]) =>
    primitive('&', bits, primitive('-', integer(-1), cleared)),
  '{Nat,N}.shiftl': by('<<'),
  '{Nat,N}.shiftr': by('>>'),
  'Z.shiftl': by('_shift'),
  'Z.shiftr': ([bits, places]) => primitive('_shift', bits, primitive('negative', places)),
  '{Nat,N,Z}.testbit': by('_testbit'),
  '{Nat,Pos,N,Z}.compare': compare,
  'Compare_dec.{lt_eq_lt,gt_eq_gt}_dec': trichotomy('>'),
  'ZArith_dec.Z_dec': trichotomy('=='),
  '{Nat,Pos,N,Z,Bool,Ascii}.eqb {Nat,Pos,N,Z}.eq_dec Peano_dec.eq_nat_dec Bool.bool_dec Ascii.ascii_dec':
    by('=='),
  '{Nat,Pos,N,Z}.leb Compare_dec.le_{,lt_,gt_}dec ZArith_dec.Z_le_{,gt_}dec': by('<='),
  '{Nat,Pos,N,Z}.ltb Compare_dec.lt_dec ZArith_dec.Z_lt_{,ge_,le_}dec': by('<'),
  'Z.geb Compare_dec.ge_dec ZArith_dec.Z_ge_{,lt_}dec': by('>='),
  'Z.gtb Compare_dec.gt_dec ZArith_dec.Z_gt_{,le_}dec': by('>'),
  '{Pos,N}.to_nat {N,Z}.of_nat Z.of_N': same,
  'Z.to_{nat,N}': by('max', ZERO),
  'Z.to_pos Pos.of_nat': by('max', ONE),
  'Ascii.{nat,N}_of_ascii': by('ord'),
  'Ascii.ascii_of_{nat,N}': around(by('%', integer(256)), 'chr'),
  '{List,String}.length': by('_length'),
  'List.app String.append': by('_append'),
  'List.rev': by('_reverse'),
};

/** Coq writes a large nat as its digits, given to this. */
export const FROM_DIGITS = 'Nat.of_num_uint';

function spellingsOf(pattern: string): string[] {
  const [braces, choices] = /\{(.*?)\}/.exec(pattern) ?? [];
  if (!braces) return [pattern];
  return choices.split(',').flatMap((choice) => spellingsOf(pattern.replace(braces, choice)));
}

export const LIBRARY: ReadonlyMap<string, Meaning> = new Map(
  Object.entries(MEANINGS).flatMap(([patterns, meaning]) =>
    patterns
      .split(' ')
      .flatMap(spellingsOf)
      .map((name) => [name, meaning] as const),
  ),
);

/** The first constructor tells the base. Each later one is a digit, or with index 0 the end. */
function numeralIn(term: Term, types: DataTypes): Term | undefined {
  const indexOf = (tag: Constructor): number => types.byTag.get(tag.name)!.index;
  if (term.kind !== 'construct') return undefined;
  const base = indexOf(term.tag) === 0 ? 10n : 16n;
  let value = 0n;
  for (let [digits] = term.args; digits.kind === 'construct'; [digits] = digits.args) {
    if (digits.args.length === 0) return integer(value);
    value = base * value + BigInt(indexOf(digits.tag) - 1);
  }
  return undefined;
}

export interface Replacements {
  readonly replaced: ReadonlySet<Definition>;
  /** All that those reached before they were replaced. */
  readonly served: ReadonlySet<Definition>;
}

/** Gives new bodies to the library's functions among `globals`. */
export function replaceLibrary(globals: readonly Global[], types: DataTypes): Replacements {
  const known = new Map(
    Object.entries(FINGERPRINTS).flatMap(([name, prints]) =>
      prints.map((print) => [print, name] as const),
    ),
  );
  const names = new Map(globals.map((each) => [each, known.get(fingerprintOf(each, types) ?? '')]));
  const recognised = globals.filter((each) => names.get(each));
  const served = new Set(groupsFrom(recognised).flat());
  const replaced = new Set<Global>();

  function withNumerals(term: Term): Term {
    if (term.kind !== 'call' || term.args.length !== 1) return mapChildren(term, withNumerals);
    const numeral =
      names.get(term.callee as Global) === FROM_DIGITS && numeralIn(term.args[0], types);
    return numeral || call(term.callee, term.args.map(withNumerals));
  }

  for (const global of globals) {
    const meaning = LIBRARY.get(names.get(global) ?? '');
    if (!meaning) {
      global.body = withNumerals(global.body);
      continue;
    }
    const signature = signatureOf(global.type);
    const result = signature.pop()!;
    global.parameters = signature.map((_, at) => variable('ab'[at]));
    global.body = meaning(
      global.parameters,
      result.kind === 'named' ? types.byName.get(result.name)!.classes : [],
    );
    replaced.add(global);
  }
  return { replaced, served };
}
