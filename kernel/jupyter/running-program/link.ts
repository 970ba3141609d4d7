// A cell and the kept definitions → one whole program.
//
// Only the definitions that the cell mentions, directly or through others, are linked in. So a cell
// costs the same however long the notebook is, and a function that a later definition has broken
// troubles only the cells that use it.
import type { Span } from '../../diagnostics/source.ts';
import { isBuiltIn } from '../../language/checker/calls.ts';
import { parseSyntax } from '../../language/parse.ts';
import type { MacroDefinition } from '../../language/preprocessor.ts';
import type {
  Expression,
  FunctionDeclaration,
  Statement,
  SyntaxTree,
  VariableDeclaration,
} from '../../language/syntax.ts';
import { tokenize } from '../../language/tokens.ts';
import type { Definition, Definitions, KeptVariable } from './definitions.ts';

type Defining = VariableDeclaration | FunctionDeclaration;

export interface Linked {
  readonly tree: SyntaxTree;
  /** The variables and functions that the cell itself defines. */
  readonly defined: readonly Defining[];
  /** Those that it defines, uses or revokes. */
  readonly macros: readonly MacroDefinition[];
  /** The kept definitions that it needs and does not replace. */
  readonly used: Definitions;
  /** The prototypes, its own or kept, whose functions a later cell has yet to define. */
  readonly promised: readonly FunctionDeclaration[];
}

export function link(cell: Span, kept: Definitions): Linked {
  // The cell is parsed apart from the kept functions, so that its mistakes cannot run on into them.
  const visible = reachedFrom(cell, kept, namesAfterTypes(cell));
  const own = parseSyntax([...spansOf('macro', visible), cell], true);
  const defined = own.statements.filter(isDefining);
  const macros = own.macros.filter(({ isRevoked }) => !isRevoked);

  const replaced = [
    ...defined.map(({ name }) => name),
    ...macros.filter(({ name }) => kept.get(name)?.kind !== 'macro'),
  ];
  const used = reachedFrom(cell, kept, new Set(replaced.map(({ name }) => name)));
  const variables = [...used.values()].filter((definition) => definition.kind === 'variable');
  const pieces = [...macros.map(({ span }) => span), ...spansOf('function', used)];
  const functions = pieces.length > 0 ? parseSyntax(pieces).statements : [];
  const statements = [...variables.map(declarationOf), ...own.statements, ...functions];
  const promised = promisesAmong(statements, used);
  const tree = {
    statements: [...statements, ...promised.map(standInFor)],
    macros: own.macros,
    includes: own.includes,
  };
  return { tree, defined, macros: own.macros, used, promised };
}

export function isDefining(node: Statement): node is Defining {
  if (node.kind === 'function') return node.body !== undefined;
  return node.kind === 'variable' && (node.specifiers.storage !== 'extern' || !!node.initialiser);
}

/** It goes by words alone, so it may find more than is needed, but never less. */
function reachedFrom(cell: Span, kept: Definitions, except: ReadonlySet<string>): Definitions {
  const reached = new Map<string, Definition>();
  const texts = [cell];
  for (const span of texts) {
    for (const { text: word } of tokenize(span)) {
      const definition = kept.get(word);
      if (!definition || reached.has(word) || except.has(word)) continue;
      reached.set(word, definition);
      if (definition.kind !== 'variable') texts.push(definition.span);
    }
  }
  return reached;
}

/** For `int N` at the top level to replace a macro `N`, the macro must not expand there. */
function namesAfterTypes(cell: Span): Set<string> {
  const names = new Set<string>();
  let [depth, previous] = [0, ''];
  for (const { text } of tokenize(cell)) {
    if (depth === 0 && ['int', 'void'].includes(previous)) names.add(text);
    if (['(', '{'].includes(text)) depth++;
    if ([')', '}'].includes(text)) depth--;
    previous = text;
  }
  return names;
}

function spansOf(kind: 'macro' | 'function', definitions: Definitions): Span[] {
  return [...definitions.values()].flatMap((definition) =>
    definition.kind === kind ? definition.span : [],
  );
}

/** An array keeps the lengths that it was made with, whatever becomes of the macros in its size. */
function declarationOf({ declaration, value }: KeptVariable): VariableDeclaration {
  const { span, specifiers } = declaration;
  return {
    ...declaration,
    specifiers: { ...specifiers, storage: undefined },
    dimensions: value.lengths.map((length) => ({ kind: 'number', value: length, span })),
    initialiser: undefined,
  };
}

function promisesAmong(statements: readonly Statement[], used: Definitions): FunctionDeclaration[] {
  const prototypes = [
    ...[...used.values()].flatMap((kept) => (kept.kind === 'prototype' ? kept.declaration : [])),
    ...statements.filter((node) => node.kind === 'function'),
  ];
  const latest = new Map(prototypes.map((node) => [node.name.name, node]));
  for (const { name } of statements.filter(isDefining)) latest.delete(name.name);
  return [...latest.values()].filter(({ name }) => !isBuiltIn(name.name));
}

/** A function that divides by zero, at the very span of its name, as soon as it is called. */
function standInFor(prototype: FunctionDeclaration): FunctionDeclaration {
  const { span } = prototype.name;
  const zero: Expression = { kind: 'number', value: 0, span };
  const expression: Expression = { kind: 'binary', operator: '/', left: zero, right: zero, span };
  const parameters = prototype.parameters?.map((parameter, index) => ({
    ...parameter,
    name: { kind: 'name', name: `unused${index}`, span } as const,
  }));
  return { ...prototype, parameters, body: [{ kind: 'expression', expression, span }] };
}
