// A sketch's text beside its syntax tree, with the replacements from which edits are made.
import type { Syntax } from '../../../kernel/internal.ts';
import {
  descendantsOf,
  type Node,
  type Replacement,
  type Stretch,
  treeOf,
} from '../syntax-tree.ts';
import { startOf } from './layout.ts';

export class Sketch {
  readonly top: Syntax.Statement[];
  /** The largest first. */
  readonly nodes: Node[];

  constructor(readonly text: string) {
    const sizeOf = ({ span }: Node): number => span.end - span.start;
    this.top = treeOf(text);
    this.nodes = this.top.flatMap(descendantsOf).sort((a, b) => sizeOf(b) - sizeOf(a));
  }

  all<Kind extends Node['kind']>(kind: Kind): (Node & { kind: Kind })[] {
    return this.nodes.filter((node): node is Node & { kind: Kind } => node.kind === kind);
  }

  textOf({ span }: { span: Stretch }): string {
    return this.text.slice(span.start, span.end);
  }

  /** So that it may stand wherever an expression does. */
  operandOf(node: Node): string {
    const isTight = ['name', 'number', 'string', 'macro', 'index', 'call', 'short hole'].includes(
      node.kind,
    );
    return isTight ? this.textOf(node) : `(${this.textOf(node)})`;
  }

  matches(pattern: RegExp): (Stretch & { groups: string[] })[] {
    return [...this.text.matchAll(pattern)].map((groups) => {
      return { start: groups.index, end: groups.index + groups[0].length, groups };
    });
  }

  /** Takes out an item of a list with its comma, if it has one. */
  withoutItem({ start, end }: Stretch): Replacement {
    const after = /^\s*,\s*/.exec(this.text.slice(end))?.[0].length;
    const before = after ? 0 : (/,\s*$/.exec(this.text.slice(0, start))?.[0].length ?? 0);
    return [{ start: start - before, end: end + (after ?? 0) }, ''];
  }

  without(node: Node): Replacement {
    const isDeclarator = node.kind === 'variable' || (node.kind === 'function' && !node.body);
    if (!isDeclarator) return [node.span, ''];
    const [{ start, end }] = this.withoutItem(node.span);
    const isAlone = start === node.span.start && end === node.span.end;
    return [isAlone ? { start: startOf(node), end: end + 1 } : { start, end }, ''];
  }

  /** Puts `value` for each use of `name` within `scope`. */
  substituting(name: string, value: string, scope: Stretch): Replacement[] {
    return this.all('name')
      .filter(
        (use) => use.name === name && use.span.start >= scope.start && use.span.end <= scope.end,
      )
      .map(({ span }) => [span, value]);
  }
}
