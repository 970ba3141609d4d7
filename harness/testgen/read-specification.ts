// S-expressions → a specification that every language can meet, or a message that says where it cannot.
import { sum } from 'd3-array';
import type { Source, Span } from '../../kernel/index.ts';
import { fail, grouped } from '../../kernel/internal.ts';
import { withCheckedCalls, type WrittenFunc } from './calls.ts';
import { type Form, formOf, keywordOf, numberOf, onlyItemOf, Sections, wordOf } from './forms.ts';
import { checkName } from './names.ts';
import { type Item, readItems, type Word } from './s-expressions.ts';
import {
  CONSTRUCTS,
  type Group,
  type Nest,
  NUMBER_TYPES,
  OPTIONS,
  type Specification,
  type Struct,
} from './specification.ts';

/** docs/testing.md lists these for users. */
const MOST = {
  functions: 200,
  /** In one function's inputs, outputs or locals, in a struct, or among the globals. */
  numbers: 100,
  depth: 32,
  constructs: 2000,
  recursion: 100,
  holes: 100,
};

const DEFAULT_RECURSION = 3;

function nameIn(form: Form | undefined, fallback: Word): Word {
  return form ? checkName(wordOf(onlyItemOf(form), 'a name', form.span)) : fallback;
}

function numbersIn(groups: readonly Group[]): number {
  return sum(groups, ({ type, count }) =>
    typeof type === 'string' ? count : count * numbersIn(type.members),
  );
}

/** group = ( type [*] count ) */
function readGroups(items: Item[], structs: readonly Struct[], takesPointers = false): Group[] {
  const groups = items.map((item): Group => {
    const form = formOf(item, [...NUMBER_TYPES, ...structs.map(({ name }) => name)]);
    const {
      keyword,
      span,
      items: [first],
    } = form;
    const isPointer = form.items.length > 0 && 'text' in first && first.text === '*';
    if (isPointer && !takesPointers) fail(first.span, 'only an input can be a pointer');
    const count = onlyItemOf({ ...form, items: form.items.slice(+isPointer) });
    const type = structs.find(({ name }) => name === keyword) ?? (keyword as Group['type']);
    return { type, isPointer, count: numberOf(count, [0, MOST.numbers], form), span };
  });
  if (numbersIn(groups) > MOST.numbers) {
    fail(groups.at(-1)!.span, `these groups have more than ${MOST.numbers} numbers in all`);
  }
  return groups.filter(({ count }) => count > 0);
}

/** nest = ( construct depth nest… ), which is `depth` of them inside one another, and the rest inside those. */
function readNest(item: Item, above = 0): Nest {
  const form = formOf(item, CONSTRUCTS);
  const construct = form.keyword;
  const [number, ...rest] = form.items;
  const depth = numberOf(number, [1, MOST.depth], form);
  if (above + depth > MOST.depth) fail(form.span, `constructs nest at most ${MOST.depth} deep`);
  let nest: Nest = { construct, inside: rest.map((each) => readNest(each, above + depth)) };
  for (let level = 1; level < depth; level++) nest = { construct, inside: [nest] };
  return nest;
}

function constructsIn(nests: readonly Nest[]): number {
  return sum(nests, ({ inside }) => 1 + constructsIn(inside));
}

/** struct = ( struct ( name word ) group… ) */
function readStruct(form: Form, index: number): Struct {
  const sections = new Sections(form, ['name', ...NUMBER_TYPES]);
  const named = sections.single('name');
  const { text: name, span } = nameIn(named, { text: `record${index + 1}`, span: form.span });
  const isMember = (item: Item): boolean => 'items' in item && item.items[0].span !== named?.span;
  const members = readGroups(form.items.filter(isMember), []);
  if (members.length === 0) fail(form.span, 'this struct has no members', 'add (double 1)');
  return { name, members, span };
}

function readFunc(form: Form, index: number, structs: readonly Struct[]): WrittenFunc {
  const keywords = [
    'type',
    'name',
    'input',
    'output',
    'local',
    'const',
    'call',
    'recursion',
  ] as const;
  const sections = new Sections(form, keywords);
  const { text: name, span } = nameIn(sections.single('name'), {
    text: `f${index + 1}`,
    span: form.span,
  });
  const inputs = readGroups(sections.itemsOf('input'), structs, true);
  if (inputs.length === 0) fail(span, `${name} has no input`, 'add (input (double 1))');

  const typed = sections.single('type');
  const given = readGroups(sections.itemsOf('output'), []);
  const type = typed
    ? keywordOf(onlyItemOf(typed), [...NUMBER_TYPES, 'void'], typed.span)
    : given.at(0)?.type === 'int'
      ? 'int'
      : 'double';
  const [output] = sections.all('output');
  if (output && given.length === 0) fail(output.span, `${name} has no output`);
  if (output && type !== 'void' && !given.some((group) => group.type === type)) {
    fail(output.span, `${name} returns ${type}, but none of its outputs is of that type`);
  }
  const implied: Group = { type: type === 'void' ? 'double' : type, isPointer: false, count: 1 };

  const recursive = sections.single('recursion');
  const depth = recursive && onlyItemOf(recursive);
  return {
    name,
    type,
    inputs,
    outputs: output ? given : [implied],
    locals: readGroups(sections.itemsOf('local'), structs),
    nests: sections.itemsOf('const').map((item) => readNest(item)),
    calls: sections.itemsOf('call').map((item) => wordOf(item, "a function's name", span)),
    recursion: depth
      ? numberOf(depth, [0, MOST.recursion], recursive)
      : recursive
        ? DEFAULT_RECURSION
        : 0,
    span,
  };
}

function checkDistinct(named: readonly { name: string; span?: Span }[]): void {
  const seen = new Set<string>();
  for (const { name, span } of named) {
    if (seen.has(name)) fail(span, `the name ${name} is used twice`);
    seen.add(name);
  }
}

/** Throws an `HncpError` if the text is malformed or asks for the impossible. */
export function readSpecification(source: Source): Specification {
  const items = readItems(source);
  if (items.length === 0) {
    fail(
      { source, start: 0, end: 0 },
      'the specification is empty',
      'begin with (program (func …))',
    );
  }
  const program = formOf(items[0], ['program']);
  if (items.length > 1) {
    fail(
      items[1].span,
      'this comes after the end of (program …)',
      "look for a ')' too many before it",
    );
  }
  const sections = new Sections(program, ['func', 'global', 'struct', 'option', 'holes']);
  const forms = sections.all('func');
  if (forms.length === 0) fail(program.span, 'this program has no function', 'add a (func …)');
  const extra = sections.all('func', 'struct').at(MOST.functions);
  if (extra) fail(extra.span, `a program has at most ${MOST.functions} functions and structs`);

  const structs = sections.all('struct').map(readStruct);
  const written = forms.map((form, index) => readFunc(form, index, structs));
  checkDistinct([...structs, ...written]);
  if (constructsIn(written.flatMap(({ nests }) => nests)) > MOST.constructs) {
    fail(program.span, `a program has at most ${grouped(MOST.constructs)} constructs`);
  }
  const options = new Map(
    sections.itemsOf('option').map((item) => [keywordOf(item, OPTIONS, item.span), item.span]),
  );
  const cancelling = options.get('cancelling-calls');
  if (cancelling && !written.some(({ inputs }) => inputs.some(({ isPointer }) => isPointer))) {
    fail(cancelling, 'no function takes a pointer', 'give one an input such as (double* 1)');
  }
  const holes = sections.single('holes');
  return {
    functions: withCheckedCalls(written),
    globals: readGroups(sections.itemsOf('global'), structs),
    structs,
    options: new Set(options.keys()),
    holes: holes && numberOf(onlyItemOf(holes), [0, MOST.holes], holes),
  };
}
