// What a file of built JavaScript says, and what it takes from other modules.
import { readFileSync } from 'node:fs';
import { type Identifier, type ImportDeclaration, type Literal, parse } from 'acorn';
import { simple } from 'acorn-walk';
import { digest } from './digest.ts';

export interface Import {
  readonly from: string;
  /** Absent when it may take any name. */
  readonly names?: readonly string[];
}

export interface Module {
  /** Of its tokens, so comments and layout do not count. */
  readonly hash: string;
  readonly imports: readonly Import[];
  /** Where each name of an `export { … } from` comes from. */
  readonly origins: ReadonlyMap<string, string>;
}

const nameOf = (node: Identifier | Literal): string =>
  node.type === 'Identifier' ? node.name : String(node.value);

function namesOf({ specifiers }: ImportDeclaration): string[] | undefined {
  const named = specifiers.filter((specifier) => specifier.type === 'ImportSpecifier');
  if (named.length < specifiers.length) return undefined;
  return named.map(({ imported }) => nameOf(imported));
}

export function readModule(path: string): Module {
  const text = readFileSync(path, 'utf8');
  const tokens: string[] = [];
  const imports: Import[] = [];
  const origins = new Map<string, string>();
  const tree = parse(text, {
    ecmaVersion: 'latest',
    sourceType: 'module',
    onToken: ({ start, end }) => tokens.push(text.slice(start, end)),
  });
  simple(tree, {
    ImportDeclaration: (node) => imports.push({ from: nameOf(node.source), names: namesOf(node) }),
    ExportAllDeclaration: ({ source }) => imports.push({ from: nameOf(source) }),
    ExportNamedDeclaration({ source, specifiers }) {
      if (!source) return;
      imports.push({ from: nameOf(source), names: specifiers.map(({ local }) => nameOf(local)) });
      for (const { exported } of specifiers) origins.set(nameOf(exported), nameOf(source));
    },
    ImportExpression({ source }) {
      if (source.type === 'Literal') imports.push({ from: nameOf(source) });
    },
  });
  return { hash: digest(tokens), imports, origins };
}
