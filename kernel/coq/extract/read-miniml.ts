// Reads what `Extraction Language JSON` writes. Anything else is refused, with what is amiss.
import { asSource, isObject } from '../../diagnostics/arguments.ts';
import { fail } from '../../diagnostics/diagnostics.ts';
import type { Source } from '../../diagnostics/source.ts';
import { withoutMarkers } from './markers.ts';
import type {
  Annotations,
  MiniMl,
  MlArm,
  MlDefinition,
  MlInductive,
  MlTerm,
  MlType,
} from './miniml.ts';

type Json = Readonly<Record<string, unknown>>;

class Malformed extends Error {}

/** A name or a body that an `Extract` command has swapped for OCaml's or Haskell's text. */
class Customised extends Error {}

const UNSUPPORTED = new Map([
  ['expr:axiom', 'an axiom'],
  ['expr:int', 'a primitive integer'],
  ['expr:float', 'a primitive float'],
  ['expr:array', 'a primitive array'],
  ['expr:string', 'a primitive string'],
]);

function malformed(node: Json, key: string, expected: string): never {
  const owner = typeof node.what === 'string' ? `"${node.what}"` : 'an object';
  throw new Malformed(`"${key}" of ${owner} should be ${expected}`);
}

function objectAt(node: Json, key: string): Json {
  return isObject(node[key]) ? node[key] : malformed(node, key, 'an object');
}

function objectsAt(node: Json, key: string): Json[] {
  const items = node[key];
  return Array.isArray(items) && items.every(isObject)
    ? items
    : malformed(node, key, 'a list of objects');
}

function checkedName(node: Json, key: string, name: unknown): string {
  if (typeof name !== 'string') malformed(node, key, 'a name');
  if (!/^[\p{L}_][\p{L}\p{N}\p{M}_']*$/u.test(name)) throw new Customised(name);
  return name;
}

function nameOf(node: Json): string {
  return checkedName(node, 'name', node.name);
}

function argumentNames(node: Json): string[] {
  if (!Array.isArray(node.argnames)) malformed(node, 'argnames', 'a list of names');
  return node.argnames.map((name) => checkedName(node, 'argnames', name));
}

function readType(node: Json, parameters: readonly string[]): MlType {
  const read = (part: Json): MlType => readType(part, parameters);
  switch (node.what) {
    case 'type:glob':
      return { kind: 'named', name: nameOf(node), args: objectsAt(node, 'args').map(read) };
    case 'type:arrow':
      return {
        kind: 'arrow',
        from: read(objectAt(node, 'left')),
        to: read(objectAt(node, 'right')),
      };
    case 'type:var':
      return { kind: 'parameter', index: parameters.indexOf(nameOf(node)) };
    case 'type:varidx':
      if (!Number.isInteger(node.name)) malformed(node, 'name', 'a number');
      return { kind: 'parameter', index: Number(node.name) - 1 };
    case 'type:dummy':
      return { kind: 'erased' };
    case 'type:unknown':
    case 'type:axiom':
      return { kind: 'unknown' };
    default:
      return malformed(node, 'what', 'a kind of type');
  }
}

function readArm(node: Json): MlArm {
  const [pattern, body] = [objectAt(node, 'pat'), termAt(node, 'body')];
  if (pattern.what === 'pat:wild') return { variables: [], body };
  if (pattern.what === 'pat:rel') return { variables: [nameOf(pattern)], body };
  if (pattern.what !== 'pat:constructor') malformed(pattern, 'what', 'a kind of pattern');
  return { tag: nameOf(pattern), variables: argumentNames(pattern), body };
}

/** A literal nests once for each unit or item, so its last arguments are followed by a loop. */
function readConstruction(outermost: Json): MlTerm {
  const chain = [];
  let last: Json | undefined = outermost;
  while (last?.what === 'expr:constructor') {
    const args = objectsAt(last, 'args');
    chain.push({ tag: nameOf(last), args: args.slice(0, -1).map(readTerm) });
    last = args.at(-1);
  }
  return chain.reduceRight<MlTerm[]>(
    (inner, { tag, args }) => [{ kind: 'construct', tag, args: [...args, ...inner] }],
    last ? [readTerm(last)] : [],
  )[0];
}

function termAt(node: Json, key: string): MlTerm {
  return readTerm(objectAt(node, key));
}

function readTerm(node: Json): MlTerm {
  switch (node.what) {
    case 'expr:rel':
      return { kind: 'local', name: nameOf(node) };
    case 'expr:global':
      return { kind: 'global', name: nameOf(node) };
    case 'expr:apply':
      return {
        kind: 'apply',
        callee: termAt(node, 'func'),
        args: objectsAt(node, 'args').map(readTerm),
      };
    case 'expr:lambda': {
      const [parameters, body] = [argumentNames(node), termAt(node, 'body')];
      return parameters.length > 0 ? { kind: 'lambda', parameters, body } : body;
    }
    case 'expr:let':
      return {
        kind: 'let',
        name: nameOf(node),
        value: termAt(node, 'nameval'),
        body: termAt(node, 'body'),
      };
    case 'expr:constructor':
      return readConstruction(node);
    case 'expr:case':
      return {
        kind: 'match',
        subject: termAt(node, 'expr'),
        arms: objectsAt(node, 'cases').map(readArm),
      };
    case 'expr:fix': {
      const functions = objectsAt(node, 'funcs').map((item) => ({
        name: nameOf(item),
        value: termAt(item, 'body'),
      }));
      // Old versions of Coq do not say which one is meant.
      const chosen = Number(node.for ?? (functions.length === 1 ? 0 : NaN));
      if (!functions[chosen]) malformed(node, 'for', 'the position of one of its functions');
      return { kind: 'fix', functions, chosen };
    }
    case 'expr:coerce':
      return termAt(node, 'value');
    case 'expr:dummy':
      return { kind: 'erased' };
    case 'expr:exception':
      if (node.msg === 'absurd case') return { kind: 'absurd' };
      return { kind: 'unsupported', what: 'something that Coq did not extract' };
    default: {
      const what = UNSUPPORTED.get(node.what as string);
      return { kind: 'unsupported', what: what ?? malformed(node, 'what', 'a kind of expression') };
    }
  }
}

function readInductive(node: Json): MlInductive {
  const parameters = argumentNames(node);
  const constructors = objectsAt(node, 'constructors').map((item) => ({
    name: nameOf(item),
    fields: objectsAt(item, 'argtypes').map((field) => readType(field, parameters)),
  }));
  const custom = constructors.find(({ name }) => /^[a-z]/.test(name));
  if (custom) throw new Customised(custom.name);
  return { name: nameOf(node), parameters, constructors };
}

function readDefinition(node: Json): MlDefinition {
  return {
    name: nameOf(node),
    type: readType(objectAt(node, 'type'), []),
    value: termAt(node, 'value'),
  };
}

function textsAt(node: Json, key: string): string[] {
  const items = node[key];
  return Array.isArray(items) && items.every((item) => typeof item === 'string')
    ? items
    : malformed(node, key, 'a list of strings');
}

/** `coqToJson` adds these to what Coq writes. */
function readAnnotations(node: Json): Annotations {
  const defined = objectsAt(node, 'defined').map((item) => ({
    coqName: typeof item.coqName === 'string' ? item.coqName : malformed(item, 'coqName', 'a name'),
    comments: textsAt(item, 'comments'),
    parameters: textsAt(item, 'parameters'),
  }));
  return { comments: textsAt(node, 'comments'), defined };
}

function readModule(root: unknown): MiniMl {
  if (!isObject(root)) throw new Malformed('it should be an object with "declarations"');
  const inductives = [];
  const aliases = new Map<string, MlType>();
  const definitions = [];
  const isSingle = typeof root.what === 'string' && root.what.startsWith('decl:');
  for (const node of isSingle ? [root] : objectsAt(root, 'declarations')) {
    if (node.what === 'decl:ind') inductives.push(readInductive(node));
    else if (node.what === 'decl:term') definitions.push(readDefinition(node));
    else if (node.what === 'decl:fixgroup') {
      definitions.push(...objectsAt(node, 'fixlist').map(readDefinition));
    } else if (node.what === 'decl:type') {
      aliases.set(nameOf(node), readType(objectAt(node, 'value'), argumentNames(node)));
    } else malformed(node, 'what', 'a kind of declaration');
  }
  if (!root.annotations) return { inductives, aliases, definitions };
  const annotations = readAnnotations(objectAt(root, 'annotations'));
  return { inductives, aliases, definitions, annotations };
}

/** Coq may open with a comment, and writes the comma of a declaration that it has erased. */
function mended(text: string): string {
  return text
    .replace(/^\ufeff?\s*(\/\*.*?\*\/)?/s, '')
    .replace(/("(?:[^"\\]|\\.)*")|,(?=\s*[,\]])/g, '$1')
    .replace(/("(?:[^"\\]|\\.)*")|(\[)\s*,/g, '$1$2');
}

export function readMiniMl(json: string | Source): MiniMl {
  const { name, text } = asSource(json, 'the text');
  try {
    return withoutMarkers(readModule(JSON.parse(mended(text))));
  } catch (error) {
    if (error instanceof Customised) {
      fail(
        undefined,
        `${name} has ${JSON.stringify(error.message)} in place of a Coq name`,
        'extract it without Extract commands and ExtrOcaml libraries, or give the .v file',
      );
    }
    if (error instanceof RangeError) fail(undefined, `${name} is nested too deeply`);
    if (!(error instanceof Malformed || error instanceof SyntaxError)) throw error;
    return fail(
      undefined,
      `${name} is not Coq's JSON extraction: ${error.message.replace(/\s+/g, ' ')}`,
      'write it without ExtrOcaml libraries, by: Extraction Language JSON. Extraction "file" your_function.',
    );
  }
}
