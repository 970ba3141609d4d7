// Core as text, in the notation of HNCP. A decision is a call of a routine that is not shown.
import { remark, stepOf } from '../build.ts';
import type { Core, Declaration, Effect, Routine, Statement, Variable } from '../core.ts';
import { type Namer, namersAvoiding, namesIn } from '../free-names.ts';
import { PRECEDENCE } from '../operators.ts';
import { everyRoutine, rewriteStatements } from '../rewrite.ts';
import { printBraced } from './braced.ts';
import { indented, spaced } from './lines.ts';
import { printExpression } from './print-expression.ts';

/** `int a[N][2]` */
export function printDeclarator(variable: Variable, nameOf: Namer): string {
  const sizes = variable.dimensions.map((size) => `[${printExpression(size)}]`);
  return `int ${nameOf(variable)}${sizes.join('')}`;
}

function printDeclaration({ variable, cells }: Declaration, nameOf: Namer): string {
  const values = cells.map(({ indexes, value }) => {
    const text = printExpression(value, PRECEDENCE.assignment, nameOf);
    return indexes.length > 0 ? `[${indexes.join('][')}] = ${text}` : text;
  });
  const given = variable.dimensions.length > 0 ? `{${values.join(', ')}}` : values[0];
  const head = variable.storage === 'local' ? printDeclarator(variable, nameOf) : nameOf(variable);
  return cells.length > 0 ? `${head} = ${given};` : `${head};`;
}

function printEffect(node: Effect, nameOf: Namer): string {
  const step = node.kind === 'assign' && stepOf(node);
  if (step) return printExpression(node.place, PRECEDENCE.postfix, nameOf) + step;
  if (node.kind !== 'evaluate') return printExpression(node, 0, nameOf);
  const text = printExpression(node.operand, PRECEDENCE.prefix, nameOf);
  return node.operand.kind === 'call' ? text : `(void) ${text}`;
}

export function printStatements(statements: readonly Statement[], nameOf: Namer): string[] {
  return printBraced(statements, {
    value: (node) => printExpression(node, 0, nameOf),
    effect: (node) => [`${printEffect(node, nameOf)};`],
    declaration: (node) => [printDeclaration(node, nameOf)],
    labels: (cases) =>
      new Map(
        cases.map((each) => [
          each,
          each.value ? `case ${printExpression(each.value)}:` : 'default:',
        ]),
      ),
  });
}

export function printSignature({ name, parameters, returnsValue }: Routine): string {
  const list = parameters.map((parameter) => printDeclarator(parameter, () => parameter.name));
  return `${returnsValue ? 'int' : 'void'} ${name}(${list.join(', ')})`;
}

function withRemarks(node: Statement): Statement[] {
  const global =
    node.kind === 'block' ? node.initialises : node.kind === 'declare' && node.variable;
  if (!global || global.storage !== 'global') return [node];
  return [remark([`Unless the input gives ${global.name}:`], node.span), node];
}

export function printCore(core: Core): string {
  const newNamer = namersAvoiding(namesIn(core));
  const routines = everyRoutine(core).map((routine) => [
    `${printSignature(routine)} {`,
    ...indented(printStatements(rewriteStatements(routine.body, withRemarks), newNamer())),
    '}',
  ]);
  const lines = spaced([
    core.macros.flatMap(({ name, value }) =>
      value ? `#define ${name} ${printExpression(value, PRECEDENCE.prefix)}` : [],
    ),
    core.globals.map(
      (variable) =>
        `${variable.storage === 'static' ? 'static ' : ''}${printDeclarator(variable, newNamer())};`,
    ),
    ...routines,
  ]);
  return `${lines.join('\n')}\n`;
}
