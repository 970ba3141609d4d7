// A file of built JavaScript, as its statements and the meaning of each name at its top level.
import { readFileSync } from 'node:fs';
import { type AnyNode, type Identifier, type Literal, parse } from 'acorn';
import { full } from 'acorn-walk';
import { Statement } from './statement.ts';

/** A name of this module, or one that another exports. */
export interface Reference {
  readonly from?: string;
  /** Absent for all that the other exports. */
  readonly name?: string;
}

export interface Module {
  /** The modules that are loaded before it, in order. */
  readonly imports: string[];
  readonly statements: Statement[];
  readonly declared: Map<string, Statement>;
  readonly imported: Map<string, Reference>;
  readonly exported: Map<string, Reference>;
  /** The modules of its `export * from`. */
  readonly passedOn: string[];
  /** The names in each array that is declared as a plain list of names. */
  readonly lists: Map<string, string[]>;
  /** All of a CommonJS module, whose exports cannot be told apart. */
  readonly whole?: Statement;
}

const nameOf = (node: Identifier | Literal): string =>
  node.type === 'Identifier' ? node.name : String(node.value);

function namesDeclaredBy(node: AnyNode): string[] {
  if (node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') {
    return node.id ? [node.id.name] : [];
  }
  if (node.type !== 'VariableDeclaration') return [];
  const names: string[] = [];
  const patterns = node.declarations.map((declarator) => ({ ...declarator, init: null }));
  // The walker gives this type to a name that is bound, and not to one in a default value.
  full({ ...node, declarations: patterns } as AnyNode, (found, _, type) => {
    if (type === 'VariablePattern') names.push((found as Identifier).name);
  });
  return names;
}

function addStatement(module: Module, node: AnyNode, names = namesDeclaredBy(node)): string[] {
  const statement = new Statement(node, names.length > 0);
  module.statements.push(statement);
  for (const name of names) module.declared.set(name, statement);
  for (const { id, init } of node.type === 'VariableDeclaration' ? node.declarations : []) {
    if (id.type !== 'Identifier' || init?.type !== 'ArrayExpression') continue;
    const items = init.elements.filter((item) => item?.type === 'Identifier');
    if (items.length === init.elements.length) module.lists.set(id.name, items.map(nameOf));
  }
  return names;
}

function add(module: Module, node: AnyNode): void {
  const from = 'source' in node && node.source ? nameOf(node.source as Literal) : undefined;
  if (from) module.imports.push(from);
  if (node.type === 'ImportDeclaration') {
    for (const each of node.specifiers) {
      const name = each.type === 'ImportSpecifier' ? nameOf(each.imported) : 'default';
      const isAll = each.type === 'ImportNamespaceSpecifier';
      module.imported.set(each.local.name, isAll ? { from } : { from, name });
    }
    if (node.specifiers.length > 0) return;
    // An import of no name is there for its effects, as a call of `import()` would be.
    addStatement(module, { ...node, type: 'ImportExpression', options: null });
  } else if (node.type === 'ExportAllDeclaration') {
    if (node.exported) module.exported.set(nameOf(node.exported), { from });
    else module.passedOn.push(from!);
  } else if (node.type === 'ExportNamedDeclaration') {
    const names = node.declaration ? addStatement(module, node.declaration) : [];
    for (const name of names) module.exported.set(name, { name });
    for (const { local, exported } of node.specifiers) {
      module.exported.set(nameOf(exported), { from, name: nameOf(local) });
    }
  } else if (node.type === 'ExportDefaultDeclaration') {
    addStatement(module, node.declaration, ['default', ...namesDeclaredBy(node.declaration)]);
    module.exported.set('default', { name: 'default' });
  } else if (node.type !== 'EmptyStatement') addStatement(module, node);
}

export function readModule(path: string): Module {
  const sourceType = path.endsWith('.cjs') ? 'script' : 'module';
  const tree = parse(readFileSync(path, 'utf8'), { ecmaVersion: 'latest', sourceType });
  const module: Module = {
    imports: [],
    statements: [],
    declared: new Map(),
    imported: new Map(),
    exported: new Map(),
    passedOn: [],
    lists: new Map(),
  };
  if (sourceType === 'script') return { ...module, whole: new Statement(tree, true) };
  for (const node of tree.body) add(module, node);
  return module;
}
