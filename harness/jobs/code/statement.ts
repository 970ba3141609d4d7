// What a statement at the top of a module says, which names it uses, and what it does when it runs.
import type { AnyNode } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import { digest } from '../digest.ts';

interface Facts {
  /** In order. Local names are among them, since following a name too many is safe. */
  readonly names: Set<string>;
  /** Those that it calls or passes to a call. Making an object does not run its methods, so they are left out. */
  readonly called: Set<string>;
  /** Those that it assigns to, or whose contents it changes, again outside such methods. */
  readonly changed: Set<string>;
  /** What it gives to `import()` and `require()`, by the node that spells it. */
  readonly loads: Map<unknown, string>;
  /** Whether it is a function that changes the contents of a parameter. */
  changesArgument: boolean;
}

/** The methods by which the language changes an array, a map, a set or an iterator. */
const CHANGES_ITS_OBJECT =
  /^(push|pop|shift|unshift|splice|sort|reverse|fill|copyWithin|set|add|delete|clear|next)$/;
/** Those of `Object` and `Reflect` that change their first argument. */
const CHANGES_ITS_ARGUMENT = /^(assign|definePropert(y|ies)|setPrototypeOf)$/;
const CALL = /^(Call|New|TaggedTemplate)Expression$/;
const FUNCTION = /^(ArrowFunction|Function)(Expression|Declaration)$/;

function changedBy(node: AnyNode): AnyNode | undefined {
  if (node.type === 'AssignmentExpression') return node.left;
  if (node.type === 'UpdateExpression') return node.argument;
  if (node.type === 'UnaryExpression' && node.operator === 'delete') return node.argument;
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return undefined;
  const { property } = node.callee;
  if (property.type !== 'Identifier') return undefined;
  if (CHANGES_ITS_ARGUMENT.test(property.name)) return node.arguments[0];
  return CHANGES_ITS_OBJECT.test(property.name) ? node.callee : undefined;
}

/** The `table` of `table.get(key).cells[0]`. */
function rootOf(node: AnyNode | undefined): string | undefined {
  if (node?.type === 'MemberExpression') return rootOf(node.object);
  if (node?.type === 'CallExpression') return rootOf(node.callee);
  return node?.type === 'Identifier' ? node.name : undefined;
}

function isConstant(node: AnyNode): boolean {
  if (node.type === 'VariableDeclaration') {
    return node.kind === 'const' && node.declarations.every(({ init }) => isConstant(init!));
  }
  if (node.type === 'ClassDeclaration') {
    return node.body.body.every(
      (member) =>
        member.type === 'MethodDefinition' || (member.type !== 'StaticBlock' && !member.static),
    );
  }
  if (node.type === 'UnaryExpression') return isConstant(node.argument);
  if (node.type === 'BinaryExpression') return isConstant(node.left) && isConstant(node.right);
  return node.type === 'Literal' ? !node.regex : FUNCTION.test(node.type);
}

function loadedBy(node: AnyNode): AnyNode | undefined {
  if (node.type === 'ImportExpression') return node.source;
  if (node.type !== 'CallExpression' || node.callee.type !== 'Identifier') return undefined;
  return node.callee.name === 'require' ? node.arguments[0] : undefined;
}

function factsOf(tree: AnyNode): Facts {
  const facts: Facts = {
    names: new Set(),
    called: new Set(),
    changed: new Set(),
    loads: new Map(),
    changesArgument: false,
  };
  fullAncestor(tree, (node, _, ancestors) => {
    const path = loadedBy(node);
    if (path?.type === 'Literal') facts.loads.set(path, String(path.value));
    if (node.type === 'Identifier') facts.names.add(node.name);
    const isInMethod = ancestors.some(
      (each, depth) => each.type === 'Property' && FUNCTION.test(ancestors[depth + 1]?.type ?? ''),
    );
    if (isInMethod) return;
    if (node.type === 'Identifier' && CALL.test(ancestors.at(-2)?.type ?? '')) {
      facts.called.add(node.name);
    }
    const changed = rootOf(changedBy(node));
    if (!changed) return;
    facts.changed.add(changed);
    const parameters = ancestors.find((each) => 'params' in each)?.params ?? [];
    facts.changesArgument ||= parameters.some((each) => rootOf(each) === changed);
  });
  return facts;
}

/** Most statements are never reached, so each is looked into only when asked. */
export class Statement {
  /**
   * A `constant` is a function, a class or a primitive, and declaring it runs nothing. A `variable` is any
   * other declaration. An `action` declares nothing, so it is there only for its effects.
   */
  readonly kind: 'constant' | 'variable' | 'action';
  private knownFacts?: Facts;
  private knownHash?: string;

  constructor(
    private readonly tree: AnyNode,
    declares: boolean,
  ) {
    this.kind = !declares ? 'action' : isConstant(tree) ? 'constant' : 'variable';
  }

  get facts(): Facts {
    return (this.knownFacts ??= factsOf(this.tree));
  }

  /** Of its syntax tree, without the paths that it loads. */
  get hash(): string {
    const { loads } = this.facts;
    const replacer = (key: string, value: AnyNode | null): unknown => {
      if (key === 'start' || key === 'end' || loads.has(value)) return undefined;
      // Its spelling does not count, and JSON has no form for some values.
      return value?.type === 'Literal' ? [typeof value.value, String(value.value)] : value;
    };
    return (this.knownHash ??= digest(JSON.stringify(this.tree, replacer)));
  }
}
