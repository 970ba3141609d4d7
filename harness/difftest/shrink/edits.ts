// The ways to make a sketch's text smaller, boldest first. Many give a text that does not compile.
import { INTEGER_TYPES } from '../../../kernel/internal.ts';
import {
  descendantsOf,
  isExpression,
  type Node,
  partsOf,
  type Replacement,
  type Stretch,
} from '../syntax-tree.ts';
import { Sketch } from './sketch.ts';

export type Edit = readonly Replacement[];

/** A function goes with its calls, or its body takes the place of their statements, or of `main`. */
function* functions(sketch: Sketch): Iterable<Edit> {
  const dropping = (name: string): Replacement[] =>
    sketch
      .all('function')
      .flatMap((each) => (each.name.name === name ? [sketch.without(each)] : []));
  for (const definition of sketch.all('function')) {
    const { name, parameters = [], body } = definition;
    if (!body) {
      yield [sketch.without(definition)];
      continue;
    }
    const calls = sketch.all('call').filter(({ callee }) => callee.name === name.name);
    const gone = dropping(name.name);
    yield [...gone, ...calls.map((call): Replacement => [call.span, '0'])];

    const bodyFor = (operands: readonly Node[]): string => {
      const locals = parameters.map(
        (parameter, at) =>
          `${sketch.textOf(parameter)} = ${operands[at] ? sketch.textOf(operands[at]) : 1};`,
      );
      return sketch.textOf(definition).replace(/^[^{]*\{/, `{ ${locals.join(' ')}`);
    };
    const inlined = [...sketch.all('expression'), ...sketch.all('return')].flatMap((statement) => {
      const call = calls.find((each) => descendantsOf(statement).includes(each));
      if (!call) return [];
      // What it returned goes where the call was.
      const returning = (_: string, value: string): string =>
        sketch.textOf(statement).replace(sketch.textOf(call), `(${value || 0})`);
      return [
        [
          statement.span,
          bodyFor(call.operands).replace(/\breturn\b ?([^;]*);/g, returning),
        ] as const,
      ];
    });
    yield [...gone, ...inlined];

    const end = { start: sketch.text.length, end: sketch.text.length };
    for (const operands of [...calls.map((call) => call.operands), []]) {
      yield [...gone, ...dropping('main'), [end, `int main(void) ${bodyFor(operands)}`]];
    }
  }
}

/** Runs of statements that stand together: all of them, then halves, and so on down to single ones. */
function* statements(sketch: Sketch): Iterable<Edit> {
  const braced = sketch.nodes.filter(({ kind }) => kind === 'block' || kind === 'function');
  const lists = [...braced.map(partsOf), sketch.top];
  for (const list of lists) {
    const actions = list.filter(({ kind }) => kind !== 'variable' && kind !== 'function');
    for (let size = actions.length; size > 0; size >>= 1) {
      for (let end = actions.length; end > 0; end -= size) {
        yield actions.slice(Math.max(0, end - size), end).map((node) => sketch.without(node));
      }
    }
  }
}

/** A variable, a parameter or a macro goes, and a value stands where it was used. */
function* declarations(sketch: Sketch): Iterable<Edit> {
  const owners = sketch.all('function');
  for (const variable of sketch.all('variable').toSorted((a, b) => b.span.start - a.span.start)) {
    const { name, initialiser, span } = variable;
    const owner = owners.find((each) => each.span.start < span.start && span.end < each.span.end);
    const scope = { start: span.end, end: owner?.span.end ?? Infinity };
    const value = initialiser ? sketch.operandOf(initialiser) : '0';
    yield [sketch.without(variable), ...sketch.substituting(name.name, value, scope)];
    yield [sketch.without(variable)];
    // Variables that are written cannot become values, but two of them can become one.
    const others = sketch.all('variable').filter((other) => other.span.start < span.start);
    for (const other of others.length < 6 ? others : []) {
      yield [sketch.without(variable), ...sketch.substituting(name.name, other.name.name, scope)];
    }
    if (initialiser) {
      yield [[{ start: sketch.text.indexOf('=', span.start) - 1, end: span.end }, '']];
    }
  }
  for (const { name, parameters = [], span } of owners.filter(({ body }) => body)) {
    const heads = owners
      .filter((each) => each.name.name === name.name)
      .map((each) => each.parameters);
    const calls = sketch.all('call').filter(({ callee }) => callee.name === name.name);
    for (const [at, parameter] of parameters.entries()) {
      const given = calls.flatMap(({ operands }) => operands[at] ?? []);
      const items = [...heads.flatMap((head) => head?.[at] ?? []), ...given];
      const dropped = items.map((item) => sketch.withoutItem(item.span));
      for (const value of [...given.map((operand) => sketch.operandOf(operand)), '1']) {
        yield [...dropped, ...sketch.substituting(parameter.name?.name ?? '', value, span)];
      }
    }
  }
  for (const line of sketch.matches(/^#(?:define (\w+) (.*)|.*)/gm)) {
    const [, name, value] = line.groups;
    const uses = name ? sketch.matches(new RegExp(`\\b${name}\\b`, 'g')) : [];
    yield [[line, ''], ...uses.map((use): Replacement => [use, value])];
  }
}

/** A type becomes `int`, a name for one gives way to keywords, and so a header can go. */
function* types(sketch: Sketch): Iterable<Edit> {
  const renaming = (name: string, by: string): Replacement[] =>
    sketch.matches(new RegExp(`\\b${name}\\b`, 'g')).map((use) => [use, by]);
  const inKeywords = INTEGER_TYPES.flatMap(({ name, bytes, low, spelling }) => {
    const sized = name === 'bool' ? name : `${low === 0 ? 'u' : ''}int${8 * bytes}_t`;
    return name === 'char' ? [] : renaming(sized, spelling);
  });
  const headers = sketch.matches(/^#include <std(int|bool).*/gm);
  yield [...headers.map((line): Replacement => [line, '']), ...inKeywords];
  for (const node of sketch.nodes) {
    if (node.kind === 'variable' && node.specifiers.storage === 'typedef') {
      const meaning = sketch.textOf(node.specifiers).replace('typedef', '');
      yield [sketch.without(node), ...renaming(node.name.name, meaning)];
    }
    for (const typed of [node, ...(node.kind === 'function' ? (node.parameters ?? []) : [])]) {
      if (!('specifiers' in typed)) continue;
      for (const type of ['int', 'unsigned']) yield [[typed.specifiers.span, type]];
    }
  }
}

/** A construct gives way to something inside it. */
function* constructs(sketch: Sketch): Iterable<Edit> {
  const unbraced = (node: Node): string => sketch.textOf(node).replace(/^\{([^]*)\}$/, '$1');
  for (const node of sketch.nodes) {
    if (isExpression(node) || node.kind === 'function' || node.kind === 'variable') continue;
    const start = node.kind === 'for' ? node.start : [];
    const bodies = partsOf(node).filter((part) => !isExpression(part) && !start.includes(part));
    const first = start.map((part) =>
      part.kind === 'variable' ? `${sketch.textOf(part.specifiers)} ${sketch.textOf(part)};` : '',
    );
    if (node.kind === 'block') yield [[node.span, unbraced(node)]];
    for (const body of node.kind === 'block' ? [] : bodies) {
      const unlabelled = unbraced(body).replace(
        /\b(case [^:]*|default):|\b(break|continue)\b/g,
        '',
      );
      yield [[node.span, first.join('') + unbraced(body)]];
      yield [[node.span, first.join('') + unlabelled]];
      yield [[body.span, ';']];
      if (node.kind === 'if') yield [[{ start: body.span.end, end: node.span.end }, '']];
    }
    for (const part of partsOf(node).filter(isExpression)) {
      yield [[node.span, `${sketch.textOf(part)};`]];
    }
    if (node.kind === 'hole' && node.target) {
      for (const value of ['0', '1', ...node.observed.map((part) => sketch.operandOf(part))]) {
        yield [[node.span, `${sketch.textOf(node.target)} = ${value};`]];
      }
    }
  }
}

function itemsOf(node: Node): readonly { span: Stretch }[] {
  if (node.kind === 'call') return node.operands;
  if (node.kind === 'list') return node.items.map(({ value }) => value);
  if (node.kind === 'short hole') return node.observed;
  return node.kind === 'hole' ? [...node.observed, ...node.decoder.operands] : [];
}

/** A `printf` keeps one field, or gives way to `print`. */
function* formats(sketch: Sketch): Iterable<Edit> {
  for (const { span, operands } of sketch.all('call').filter((it) => it.callee.name === 'printf')) {
    const [format, ...values] = operands.map((operand) => sketch.textOf(operand));
    for (const value of values) yield [[span, `print(${value})`]];
    for (const field of format.replaceAll('%%', '').match(/%.*?[diuoxXcs]/g) ?? []) {
      const own = values.splice(0, field.includes('*') ? 2 : 1);
      yield [[span, `printf("${field}", ${own.join(', ')})`]];
    }
  }
}

function* expressions(sketch: Sketch): Iterable<Edit> {
  for (const node of sketch.nodes) {
    for (const item of itemsOf(node)) yield [sketch.withoutItem(item.span)];
    if (!isExpression(node)) continue;
    const halved = node.kind === 'number' ? [`${Math.trunc(node.value / 2)}`] : [];
    if (node.kind === 'string') for (const text of ['""', '"a"']) yield [[node.span, text]];
    const parts = partsOf(node).map((part) => sketch.operandOf(part));
    for (const value of ['0', '1', ...halved, ...parts]) yield [[node.span, value]];
    if (/^\(.*\)$/.test(sketch.textOf(node))) yield [[node.span, sketch.textOf(node).slice(1, -1)]];
  }
  for (const extra of sketch.matches(/\b(transform\(.*?\); |static |const )/g)) yield [[extra, '']];
}

export const PASSES = [
  functions,
  statements,
  declarations,
  types,
  constructs,
  formats,
  expressions,
].map((pass) => (text: string) => [...pass(new Sketch(text))]);
