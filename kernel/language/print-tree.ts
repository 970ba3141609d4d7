// The syntax tree as indented text, one node a line.
import type { SyntaxTree } from './syntax.ts';

function isNode(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

/** A node's plain fields go on its line, and its children on the lines below. */
function linesOf(role: string, node: object, indent: string): string[] {
  const fields = Object.entries(node).filter(
    ([key, value]) => key !== 'span' && value !== undefined,
  ) as [string, unknown][];
  const plain = fields.flatMap(([key, value]) => {
    if (key === 'definition') return (value as { name: string }).name;
    if (typeof value === 'boolean') return value ? key : [];
    return isNode(value) ? [] : String(value);
  });
  const children = fields.flatMap(([key, value]) =>
    key === 'definition'
      ? []
      : [value]
          .flat()
          .filter(isNode)
          .flatMap((child) => linesOf(`${key}:`, child, `${indent}  `)),
  );
  return [indent + [role, ...plain].join(' ').trim(), ...children];
}

export function printTree({ statements }: SyntaxTree): string {
  return statements
    .flatMap((statement) => linesOf('', statement, '').map((line) => `${line}\n`))
    .join('');
}
