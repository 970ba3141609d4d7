// Core as text, in the notation of HNCP. A decision is a call of a routine that is not shown.
import { remark, stepOf } from '../build.ts';
import type { Core, Declaration, Effect, Routine, Statement, Variable } from '../core.ts';
import { namersAvoiding, namesIn } from '../free-names.ts';
import { PRECEDENCE } from '../operators.ts';
import { everyRoutine, rewriteStatements } from '../rewrite.ts';
import { isReal } from '../types.ts';
import { printBraced } from './braced.ts';
import { indented, spaced } from './lines.ts';
import { printExpression, type Style } from './print-expression.ts';

/** `int a[N][2]`, `const char *p` */
export function printDeclarator(
  variable: Variable,
  { nameOf = ({ name }) => name }: Style = {},
): string {
  const { type, dimensions, pointer, readOnly } = variable;
  const sizes = dimensions.slice(pointer ? 1 : 0).map((size) => `[${printExpression(size)}]`);
  const name = !pointer
    ? nameOf(variable)
    : sizes.length > 0
      ? `(*${nameOf(variable)})`
      : `*${nameOf(variable)}`;
  const isView = pointer ?? isReal(type);
  return `${isView && readOnly ? 'const ' : ''}${type.spelling} ${name}${sizes.join('')}`;
}

function printDeclaration({ variable, cells, target }: Declaration, style: Style): string {
  const values = cells.map(({ indexes, value }) => {
    const text = printExpression(value, PRECEDENCE.assignment, style);
    return indexes.length > 0 ? `[${indexes.join('][')}] = ${text}` : text;
  });
  const head =
    variable.storage === 'local' ? printDeclarator(variable, style) : style.nameOf!(variable);
  if (target) return `${head} = ${printExpression(target, 0, style)};`;
  const given = variable.dimensions.length > 0 ? `{${values.join(', ')}}` : values[0];
  return cells.length > 0 ? `${head} = ${given};` : `${head};`;
}

function printEffect(node: Effect, style: Style): string {
  const step = node.kind === 'assign' && stepOf(node);
  if (step) return printExpression(node.place, PRECEDENCE.postfix, style) + step;
  if (node.kind !== 'evaluate') return printExpression(node, 0, style);
  const text = printExpression(node.operand, PRECEDENCE.prefix, style);
  return node.operand.kind === 'call' ? text : `(void) ${text}`;
}

export function printStatements(statements: readonly Statement[], style: Style): string[] {
  return printBraced(statements, {
    value: (node) => printExpression(node, 0, style),
    effect: (node) => [`${printEffect(node, style)};`],
    declaration: (node) => [printDeclaration(node, style)],
    typeOf: ({ type, pointer, readOnly }) =>
      `${pointer && readOnly ? 'const ' : ''}${type.spelling}`,
    labels: (cases) =>
      new Map(
        cases.map((each) => [
          each,
          each.value ? `case ${printExpression(each.value)}:` : 'default:',
        ]),
      ),
  });
}

export function printSignature({ name, parameters, result }: Routine): string {
  const list = parameters.map((parameter) => printDeclarator(parameter));
  return `${result?.spelling ?? 'void'} ${name}(${list.join(', ')})`;
}

function withRemarks(node: Statement): Statement[] {
  if (node.kind === 'declare' && node.variable.literal) return [];
  const global =
    node.kind === 'block' ? node.initialises : node.kind === 'declare' && node.variable;
  if (!global || global.storage !== 'global') return [node];
  return [remark([`Unless the input gives ${global.name}:`], node.span), node];
}

export function printCore(core: Core): string {
  const newNamer = namersAvoiding(namesIn(core));
  const written = everyRoutine(core).filter(({ standard }) => !standard);
  const routines = written.map((routine) => [
    `${printSignature(routine)} {`,
    ...indented(
      printStatements(rewriteStatements(routine.body, withRemarks), {
        nameOf: newNamer(),
        showsConversions: true,
      }),
    ),
    '}',
  ]);
  const lines = spaced([
    core.macros.flatMap(({ name, value }) =>
      value ? `#define ${name} ${printExpression(value, PRECEDENCE.prefix)}` : [],
    ),
    core.globals
      .filter(({ literal }) => !literal)
      .map(
        (variable) =>
          `${variable.storage === 'static' ? 'static ' : ''}${printDeclarator(variable)};`,
      ),
    ...routines,
  ]);
  return `${lines.join('\n')}\n`;
}
