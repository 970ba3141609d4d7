// MiniML → Core. A definition that cannot be translated is given the reason in place of a body.
import {
  apply,
  type Arm,
  bind,
  call,
  choose,
  construct,
  type Constructor,
  type Definition,
  NONE,
  type Term,
  type Variable,
  variable,
} from './core.ts';
import type { DataTypes } from './data-types.ts';
import type { MiniMl, MlArm, MlTerm, MlType } from './miniml.ts';
import { type Encoding, NATIVES } from './natives.ts';

export interface Global extends Definition {
  readonly type: MlType;
  /** What it has that is not supported, as a noun. */
  obstacle?: string;
}

type Scope = ReadonlyMap<string, Term>;

class Obstacle extends Error {}

function within(scope: Scope, names: readonly string[], values: readonly Term[]): Scope {
  return new Map([...scope, ...names.map((name, at) => [name, values[at]] as const)]);
}

function missing(name: string): never {
  throw new Obstacle(`'${name}', which the JSON does not define`);
}

export function lower(program: MiniMl, types: DataTypes): Global[] {
  const blank = (name: string): Definition => ({ name, parameters: [], body: { kind: 'absurd' } });
  const globals = new Map<string, Global>(
    program.definitions.map(({ name, type }) => [
      name,
      { ...blank(name), type: types.expanded(type) },
    ]),
  );
  let owner = '';

  function meaningOf(tag: string, arity: number): Constructor | Encoding {
    const { type, index } = types.byTag.get(tag) ?? missing(tag);
    if (type.isCoinductive) throw new Obstacle(`the coinductive type '${type.name}'`);
    if (type.classes[index].arity !== arity) {
      throw new Obstacle(`'${tag}' with the wrong number of fields`);
    }
    return (type.native ? NATIVES[type.native] : type.classes)[index];
  }

  function define(definition: Definition, value: MlTerm, scope: Scope): void {
    const { parameters, body } = value.kind === 'lambda' ? value : { parameters: [], body: value };
    definition.parameters = parameters.map(variable);
    definition.body = term(body, within(scope, parameters, definition.parameters));
  }

  /** A literal nests once for each unit or item, so its last arguments are followed by a loop. */
  function construction(outermost: MlTerm, scope: Scope): Term {
    const chain = [];
    let last: MlTerm | undefined = outermost;
    for (; last?.kind === 'construct'; last = last.args.at(-1)) chain.push(last);
    return chain.reduceRight<Term[]>(
      (inner, { tag, args }) => {
        const fields = [...args.slice(0, -1).map((each) => term(each, scope)), ...inner];
        const meaning = meaningOf(tag, args.length);
        return ['make' in meaning ? meaning.make(...fields) : construct(meaning, ...fields)];
      },
      last ? [term(last, scope)] : [],
    )[0];
  }

  function match(subject: Variable, cases: readonly MlArm[], scope: Scope): Term {
    const arms: Arm[] = [];
    const tests: Term[] = [];
    for (const { tag, variables: names, body: source } of cases) {
      const meaning = tag === undefined ? undefined : meaningOf(tag, names.length);
      const variables = meaning ? names.map(variable) : [];
      const body = term(source, within(scope, names, meaning ? variables : [subject]));
      if (meaning && 'test' in meaning) {
        tests.push(meaning.test(subject));
        arms.push({ variables: [], body: bind(variables, meaning.fields(subject), body) });
      } else arms.push({ tag: meaning, variables, body });
    }
    if (arms.length === 0) return { kind: 'absurd' };
    if (arms[0].tag) return { kind: 'match', subject, arms };
    return arms
      .map(({ body }) => body)
      .reduceRight((no, yes, at) => choose(tests[at] ?? missing('_'), yes, no));
  }

  function term(node: MlTerm, scope: Scope): Term {
    switch (node.kind) {
      case 'local':
        return scope.get(node.name) ?? missing(node.name);
      case 'global':
        return call(globals.get(node.name) ?? missing(node.name), []);
      case 'apply':
        return apply(
          term(node.callee, scope),
          node.args.map((each) => term(each, scope)),
        );
      case 'lambda': {
        const lambda = blank(`${owner}_fun`);
        define(lambda, node, scope);
        return { kind: 'local', functions: [lambda], body: call(lambda, []) };
      }
      case 'fix': {
        const functions = node.functions.map(({ name }) => blank(`${owner}_${name}`));
        const names = node.functions.map(({ name }) => name);
        const inner = within(
          scope,
          names,
          functions.map((each) => call(each, [])),
        );
        node.functions.forEach(({ value }, at) => define(functions[at], value, inner));
        return { kind: 'local', functions, body: call(functions[node.chosen], []) };
      }
      case 'let': {
        const bound = variable(node.name);
        const body = term(node.body, within(scope, [node.name], [bound]));
        return bind([bound], [term(node.value, scope)], body);
      }
      case 'construct':
        return construction(node, scope);
      case 'match': {
        const subject = variable('value');
        return bind([subject], [term(node.subject, scope)], match(subject, node.arms, scope));
      }
      case 'erased':
        return NONE;
      case 'absurd':
        return { kind: 'absurd' };
      case 'unsupported':
        throw new Obstacle(node.what);
    }
  }

  for (const { name, value } of program.definitions) {
    const global = globals.get(name)!;
    owner = name;
    try {
      define(global, value, new Map());
    } catch (error) {
      if (!(error instanceof Obstacle || error instanceof RangeError)) throw error;
      global.obstacle =
        error instanceof Obstacle ? error.message : 'a term that is nested too deeply';
    }
  }
  return [...globals.values()];
}
