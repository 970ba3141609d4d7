// What `study.yaml` may hold. Its mappings arrive as Maps, which keep the order of names such as 8 and 2.
import { range } from 'd3-array';
import * as v from 'valibot';
import { didYouMean, grouped } from '../../kernel/internal.ts';
import { VERDICTS } from '../claims/claim.ts';

const MOST = { seeds: 1000, examples: 10_000_000, length: 100_000, lengths: 1000 };

export const FIGURE_KINDS = [
  'accuracy-by-length',
  'accuracy-by-examples',
  'gen',
  'examples-needed',
  'table-2',
  'dvm-trace',
  'learners',
  'extraction',
] as const;

export const MEASURES = ['accuracy', 'gen', 'collapse', 'examples', 'samples'] as const;

/** A message may have a hint on a second line. */
export function unknown(kind: string, name: string, known: readonly string[]): string {
  const all = known.length > 0 ? `there is ${known.join(', ')}` : 'there is none';
  return `there is no ${kind} '${name}' here\n${didYouMean(name, known) ?? all}`;
}

type Schema<Output> = v.GenericSchema<unknown, Output>;

/** As `schema`, once `convert` has put the value in its form. */
function after<Output>(
  convert: (value: unknown) => unknown,
  schema: Schema<Output>,
): Schema<Output> {
  return v.pipe(v.unknown(), v.transform(convert), schema);
}

/** A key with nothing after it has no fields. */
function fields<Entries extends v.ObjectEntries>(
  entries: Entries,
): Schema<v.InferOutput<v.StrictObjectSchema<Entries, undefined>>> {
  const known = Object.keys(entries);
  const message = ({ expected, input }: v.StrictObjectIssue): string =>
    expected === 'never'
      ? unknown('key', String(input), known)
      : `this needs the key ${expected.replaceAll('"', "'")}`;
  return v.pipe(
    v.nullish(
      v.instance(Map, `expected keys with values, as in { ${known[0]}: … }`),
      () => new Map(),
    ),
    v.transform((map) => Object.fromEntries(map) as object),
    v.strictObject(entries, message),
  );
}

const isList = (value: unknown): value is unknown[] => Array.isArray(value);
const asText = (value: unknown): unknown => (typeof value === 'number' ? String(value) : value);

/** One alone needs no brackets. */
function list<Item>(item: Schema<Item>): Schema<Item[]> {
  return after((value) => (isList(value) ? value : [value]), v.array(item));
}

function some<Item>(item: Schema<Item>): Schema<Item[]> {
  return v.pipe(list(item), v.minLength(1, 'this list is empty'));
}

function oneOf<const Options extends readonly string[]>(
  kind: string,
  options: Options,
): Schema<Options[number]> {
  return v.picklist(options, ({ input }) => unknown(kind, String(input), options));
}

function whole(most: number): Schema<number> {
  const message = `expected a whole number from 1 to ${grouped(most)}`;
  return v.pipe(
    v.number(message),
    v.integer(message),
    v.minValue(1, message),
    v.maxValue(most, message),
  );
}

const TEXT = after(asText, v.pipe(v.string('expected a text'), v.nonEmpty('this text is empty')));

/** A spreadsheet would run one that began with `=`. */
export const NAME = v.pipe(
  TEXT,
  v.regex(
    /^[\p{L}\p{N}]\P{Cc}{0,79}$/u,
    'a name begins with a letter or a digit, and is one line of at most 80 characters',
  ),
  v.check(
    (name) => !(name in Object.prototype),
    'Vega, which draws the figures, cannot write this name',
  ),
);

const FILE_NAME = v.pipe(
  NAME,
  v.regex(
    /^[\p{L}\p{N}_-]{1,50}$/u,
    "a figure's name is also its files', so it has at most 50 letters, digits, '-' and '_'",
  ),
);

/** A list of the names will do. */
function named<Item>(item: Schema<Item>, key: Schema<string> = NAME): Schema<Map<string, Item>> {
  const asMap = (value: unknown): unknown => {
    const names = typeof value === 'string' ? [value] : value;
    if (!isList(names)) return value;
    const pairsOf = (name: unknown): [unknown, unknown][] =>
      name instanceof Map ? [...(name as Map<unknown, unknown>)] : [[name, null]];
    return new Map(names.flatMap(pairsOf));
  };
  return after(asMap, v.map(key, item, "expected names, each followed by ':' and its keys"));
}

/** 0.95, 95% or 19/20. */
const NUMBER = after(
  (value) => {
    const [, top, bottom = 100] = /^(-?[\d.]+) *(?:%|\/ *([\d.]+))$/.exec(String(value)) ?? [];
    return top ? Number((Number(top) / Number(bottom)).toPrecision(15)) : value;
  },
  v.pipe(
    v.number('expected a number, such as 3, 95% or 2/3'),
    v.finite('expected a finite number'),
  ),
);

const DASHED = /^(\d+) *(?:[-–:]|to|\.\.\.) *(\d+)$/;

/** `2..8` includes both its ends. */
const LENGTHS = after(
  (value) => {
    const [, first, last] = (typeof value === 'string' && /^(\d+) *\.\. *(\d+)$/.exec(value)) || [];
    return first ? range(+first, Math.min(+last, +first + MOST.lengths) + 1) : value;
  },
  v.pipe(
    v.unknown(),
    v.check(
      (value) => typeof value !== 'string' || !DASHED.test(value),
      ({ input }) =>
        `expected lengths\nwrite ${String(input).replace(DASHED, '$1..$2')} for a range`,
    ),
    some(whole(MOST.length)),
    v.maxLength(MOST.lengths, `there may be at most ${grouped(MOST.lengths)} lengths`),
  ),
);

const SAMPLE = fields({ lengths: v.optional(LENGTHS), examples: v.optional(whole(MOST.examples)) });

const REGIMEN = {
  train: v.optional(SAMPLE),
  test: v.optional(SAMPLE),
  ladder: v.optional(list(whole(MOST.examples))),
  seeds: v.optional(whole(MOST.seeds)),
  seconds: v.optional(v.pipe(NUMBER, v.gtValue(0, 'expected a positive number'))),
};

const SETTING = v.union(
  [v.string(), v.number(), v.boolean()],
  'a setting is a number, a text, true or false',
);
const WITH_SETTINGS = { ...REGIMEN, settings: v.optional(named(SETTING)) };

const LAYER = { ...REGIMEN, quick: v.optional(fields(REGIMEN)), full: v.optional(fields(REGIMEN)) };
const METHOD_LAYER = {
  ...WITH_SETTINGS,
  quick: v.optional(fields(WITH_SETTINGS)),
  full: v.optional(fields(WITH_SETTINGS)),
  tasks: v.optional(list(NAME)),
};

const TASK = fields({
  sketch: v.optional(TEXT),
  draw: v.optional(TEXT),
  examples: v.optional(some(TEXT)),
  tests: v.optional(some(TEXT)),
  uses: v.optional(TEXT),
  files: v.optional(list(TEXT), []),
  ...LAYER,
});

const METHOD = fields({
  uses: v.optional(TEXT),
  command: v.optional(
    v.union([TEXT, v.array(TEXT)], 'expected a command, as a text or a list of words'),
  ),
  files: v.optional(list(TEXT), []),
  writes: v.optional(list(TEXT)),
  ...METHOD_LAYER,
  regimens: v.optional(
    some(fields({ ...METHOD_LAYER, only: v.optional(oneOf('profile', ['quick', 'full'])) })),
  ),
});

const FIGURE = fields({
  shows: v.optional(oneOf('kind of figure', FIGURE_KINDS)),
  title: v.optional(TEXT),
  tasks: v.optional(some(NAME)),
  methods: v.optional(some(NAME)),
  length: v.optional(whole(MOST.length)),
  ...LAYER,
});

/** A method's name alone stands for all its series. */
const PARTY = after(
  (value) => (value instanceof Map ? value : new Map([['method', value]])),
  fields({
    method: NAME,
    layout: v.optional(TEXT),
    trainingLength: v.optional(whole(MOST.length)),
  }),
);

const MEASURED = {
  task: v.optional(NAME),
  measure: v.optional(oneOf('measure', MEASURES), 'accuracy'),
  length: v.optional(whole(MOST.length)),
};

const CLAIM = fields({
  statement: v.optional(TEXT),
  ...MEASURED,
  subject: some(PARTY),
  rivals: v.optional(some(PARTY)),
  by: v.optional(oneOf('comparison', ['lead', 'ratio'])),
  accepts: fields({ atLeast: v.optional(NUMBER), atMost: v.optional(NUMBER) }),
  figure: v.optional(NAME),
  section: v.optional(TEXT),
  paper: v.optional(TEXT),
  own: v.optional(v.boolean('expected true or false'), false),
});

const PUBLISHED = fields({ name: NAME, ...MEASURED, value: NUMBER, beside: v.optional(PARTY) });

export const DECLARATION = fields({
  title: v.optional(TEXT),
  paper: v.optional(TEXT),
  pages: v.optional(list(TEXT), []),
  committed: v.optional(TEXT, '.'),
  summary: v.optional(
    fields({ text: TEXT, restsOn: v.optional(named(oneOf('verdict', VERDICTS)), []) }),
  ),
  terms: v.optional(named(TEXT), []),
  tasks: v.pipe(named(TASK), v.minSize(1, 'a study needs a task')),
  methods: v.optional(v.pipe(named(METHOD), v.minSize(1, 'a study needs a method')), 'hncp'),
  figures: v.optional(v.pipe(named(FIGURE, FILE_NAME), v.minSize(1, 'a study needs a figure'))),
  claims: v.optional(named(CLAIM), []),
  published: v.optional(list(PUBLISHED), []),
  ...LAYER,
});

export type Declared = v.InferOutput<typeof DECLARATION>;
export type DeclaredTask = v.InferOutput<typeof TASK>;
export type DeclaredMethod = v.InferOutput<typeof METHOD>;
export type DeclaredFigure = v.InferOutput<typeof FIGURE>;
export type DeclaredClaim = v.InferOutput<typeof CLAIM>;
export type Layer = Omit<v.InferOutput<v.ObjectSchema<typeof METHOD_LAYER, undefined>>, 'tasks'>;
export type FigureKind = (typeof FIGURE_KINDS)[number];
export type MeasureName = (typeof MEASURES)[number];
