// Statements in the syntax that C and HNCP share. A dialect writes the parts in which they differ.
import { statementsOf } from '../build.ts';
import type { Case, Declaration, Effect, Expression, If, Statement, Variable } from '../core.ts';
import { flatMapped } from '../flat-mapped.ts';
import { comments, indented } from './lines.ts';

export interface Dialect {
  readonly value: (node: Expression) => string;
  /** A value that is returned, if it is written otherwise. */
  readonly result?: (node: Expression) => string;
  /** Whole statements, with their semicolons. */
  readonly effect: (node: Effect) => string[];
  readonly declaration: (node: Declaration) => string[];
  /** The words with which a variable's declaration begins, and which several may share. None if it stands alone. */
  readonly typeOf: (variable: Variable) => string;
  /** The labels of a switch that it writes, each with its text. */
  readonly labels: (cases: readonly Case[]) => Map<Case, string>;
}

/** A body that is one short statement, of none of these kinds, stays on the line of its `if` or loop. */
const BRACED = ['declare', 'block', 'case', 'remark', 'if', 'while', 'do', 'for', 'switch'];
const LONGEST_UNBRACED = 80;

export function printBraced(statements: readonly Statement[], dialect: Dialect): string[] {
  const labels = new Map<Case, string>();
  const printAll = (nodes: readonly Statement[]): string[] => {
    // Before C23 a label needs a statement after it, and a declaration is none.
    const printed = nodes.map(print);
    let needsStatement = true;
    for (let at = nodes.length - 1; at >= 0; at--) {
      const { kind } = nodes[at];
      if (kind === 'remark' || printed[at].length === 0) continue;
      if (kind === 'case' && needsStatement) printed[at] = [`${printed[at][0]};`];
      needsStatement = kind === 'declare';
    }
    return flatMapped(printed, (lines) => lines);
  };
  const inside = (body: Statement): string[] => indented(printAll(statementsOf(body)));
  const clause = (lines: readonly string[]): string =>
    lines.map((line) => line.slice(0, -1)).join(', ');

  function headed(head: string, body: Statement): string[] {
    const [only, extra] = statementsOf(body);
    const lines = printAll(statementsOf(body));
    const line = `${head} ${lines[0]}`;
    const isSimple = !extra && lines.length === 1 && !BRACED.includes(only.kind);
    if (isSimple && line.length <= LONGEST_UNBRACED) return [line];
    return [`${head} {`, ...indented(lines), '}'];
  }

  function printIf({ arms, otherwise }: If): string[] {
    const heads = arms.map(({ test }) => `if (${dialect.value(test)})`);
    if (arms.length === 1 && !otherwise) return headed(heads[0], arms[0].body);
    return [
      ...arms.flatMap(({ body }, at) => [`${at ? '} else ' : ''}${heads[at]} {`, ...inside(body)]),
      ...(otherwise ? ['} else {', ...inside(otherwise)] : []),
      '}',
    ];
  }

  function printFor({ start, test, step, body }: Statement & { kind: 'for' }): string[] {
    const first = printAll(start);
    const types = start.map((node) => node.kind === 'declare' && dialect.typeOf(node.variable));
    const areEffects = start.every(({ kind }) => !BRACED.includes(kind));
    const fits =
      first.every((line) => /^\S.*;$/.test(line)) &&
      (areEffects || types.every((type) => type && type === types[0]));
    const opening = fits
      ? clause(first.map((line, at) => (at && types[0] ? line.slice(types[0].length + 1) : line)))
      : '';
    const rest = [test && dialect.value(test), clause(printAll(step))];
    const loop = headed(
      `for (${opening}${rest.map((part) => (part ? `; ${part}` : ';')).join('')})`,
      body,
    );
    return fits ? loop : ['{', ...indented([...first, ...loop]), '}'];
  }

  function print(node: Statement): string[] {
    switch (node.kind) {
      case 'remark':
        return comments('//', node.lines);
      case 'declare':
        return dialect.declaration(node);
      case 'block': {
        const declares = node.body.some(({ kind }) => kind === 'declare');
        return declares ? ['{', ...indented(printAll(node.body)), '}'] : printAll(node.body);
      }
      case 'if':
        return printIf(node);
      case 'while':
        return headed(`while (${dialect.value(node.test)})`, node.body);
      case 'do':
        return ['do {', ...inside(node.body), `} while (${dialect.value(node.test)});`];
      case 'for':
        return printFor(node);
      case 'switch':
        for (const [label, text] of dialect.labels(node.cases)) labels.set(label, text);
        return [`switch (${dialect.value(node.subject)}) {`, ...inside(node.body), '}'];
      case 'case':
        return labels.has(node) ? [labels.get(node)!] : [];
      case 'break':
      case 'continue':
        return [`${node.kind};`];
      case 'return':
        return [
          node.value ? `return ${(dialect.result ?? dialect.value)(node.value)};` : 'return;',
        ];
      default:
        return dialect.effect(node);
    }
  }

  return withLabelsSetOff(printAll(statements));
}

/** A label stands a level to the left. */
function withLabelsSetOff(lines: readonly string[]): string[] {
  return lines.map((line) =>
    /^\s+(case .*|default):;?$/.test(line) ? line.replace(/^ {4}/, '') : line,
  );
}
