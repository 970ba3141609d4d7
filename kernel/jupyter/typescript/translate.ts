// A TypeScript cell → JavaScript that assigns to a lasting scope whatever the cell declares.
//
//     import { a } from 'm';    [a] = await $import('m', ['a'], …);
//     function f() {}           f = function f() {};
//     const x: number = f();    void (x = f());
//     x + 1                     return x + 1
//
// Everything stays on its line, so the lines in an error's stack are the cell's own.
import type * as acorn from 'acorn';
import { simple as visit } from 'acorn-walk';
import MagicString from 'magic-string';
import { fail } from '../../diagnostics/diagnostics.ts';
import type { Source } from '../../diagnostics/source.ts';
import { spanOfLine } from './faults.ts';
import { withFinalObject } from './final-object.ts';
import { readScript, type Script } from './syntax.ts';

export interface Translation {
  readonly declared: readonly string[];
  /** Bodies of async functions, to run in order: each import and function, and then the rest. */
  readonly bodies: readonly string[];
}

type TopLevel = acorn.Program['body'][number];

export function translate(source: Source): Translation {
  const { code, tree } = readCell(source);
  const text = new MagicString(code);
  guardAwaits(tree, text);

  const declared: string[] = [];
  const hoisted: string[] = [];
  const hoist = (node: TopLevel, statement: string): void => {
    hoisted.push('\n'.repeat(node.loc!.start.line - 1) + statement);
    text.overwrite(node.start, node.end, `;${code.slice(node.start, node.end).replace(/./g, '')}`);
  };

  for (const outer of tree.body) {
    const node = (outer.type === 'ExportNamedDeclaration' && outer.declaration) || outer;
    text.remove(outer.start, node.start);
    switch (node.type) {
      case 'ImportDeclaration':
        declared.push(...node.specifiers.map(({ local }) => local.name));
        hoist(node, importing(node, code));
        break;
      case 'FunctionDeclaration':
        declared.push(node.id.name);
        hoist(node, `${node.id.name} = ${text.slice(node.start, node.end)};`);
        break;
      case 'ClassDeclaration':
        declared.push(node.id.name);
        text.prependRight(node.start, `${node.id.name} = `).appendLeft(node.end, ';');
        break;
      case 'VariableDeclaration':
        text.update(node.start, node.start + node.kind.length, 'void (');
        for (const { id, init } of node.declarations) {
          declared.push(...namesIn(id));
          if (!init) text.appendLeft(id.end, ' = undefined');
        }
        text.appendLeft(node.declarations.at(-1)!.end, ');');
        break;
      case 'ExportNamedDeclaration':
      case 'ExportDefaultDeclaration':
      case 'ExportAllDeclaration':
        return fail(spanOfLine(source, node.loc!.start.line), 'a cell has nothing to export to');
      default:
    }
  }

  const last = tree.body.findLast(({ type }) => type !== 'EmptyStatement');
  if (last?.type === 'ExpressionStatement' && last.expression.type !== 'AssignmentExpression') {
    text.prependRight(last.start, 'return ');
  }
  return { declared, bodies: [...hoisted, text.toString()] };
}

function readCell(source: Source): Script {
  try {
    return readScript(withFinalObject(source.text));
  } catch (error) {
    const { message, loc } = error as SyntaxError & { loc?: { line: number } };
    const cause = message[0].toLowerCase() + message.slice(1).replace(/ \(\d+:\d+\)$/, '');
    return fail(loc && spanOfLine(source, loc.line), cause);
  }
}

/** Every wait goes through `$wait`, so that an interrupted cell does not wake up again. */
function guardAwaits(tree: acorn.Program, text: MagicString): void {
  visit(tree, {
    AwaitExpression({ start, end }) {
      text.appendLeft(start + 'await'.length, ' $wait(').appendLeft(end, ')');
    },
    ForOfStatement({ await: waits, body }) {
      if (waits) text.prependRight(body.start, '{ await $wait(); ').appendLeft(body.end, '}');
    },
  });
}

function importing(
  { source, specifiers, attributes }: acorn.ImportDeclaration,
  code: string,
): string {
  const locals = specifiers.map(({ local }) => local.name);
  const wanted = specifiers.map((specifier) => {
    if (specifier.type === 'ImportNamespaceSpecifier') return '*';
    if (specifier.type === 'ImportDefaultSpecifier') return 'default';
    return 'name' in specifier.imported ? specifier.imported.name : specifier.imported.value;
  });
  const options = attributes.map(({ start, end }) => code.slice(start, end)).join();
  const load = `() => import(${source.raw}, { with: { ${options} } })`;
  return `[${locals.join()}] = await $wait($import(${source.raw}, ${JSON.stringify(wanted)}, ${load}));`;
}

function namesIn(pattern: acorn.Pattern | acorn.AssignmentProperty | null): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ObjectPattern':
      return pattern.properties.flatMap(namesIn);
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'Property':
      return namesIn(pattern.value);
    case 'RestElement':
      return namesIn(pattern.argument);
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    default:
      return [];
  }
}
