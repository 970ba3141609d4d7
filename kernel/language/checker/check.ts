// Syntax tree → checked tree.
import type { Expression, Sketch, Statement } from '../../core/checked.ts';
import type { Routine, Variable } from '../../core/core.ts';
import { contains } from '../../core/walk.ts';
import { counted, fail } from '../../diagnostics/diagnostics.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import type { Span } from '../../diagnostics/source.ts';
import type * as Syntax from '../syntax.ts';
import { recordedCallOfMain } from './calls.ts';
import { conflict, Context } from './context.ts';
import { declareFunction } from './declarations.ts';
import { checkEffect, hasValue } from './expressions.ts';
import { checkStatements } from './statements.ts';

export interface CheckOptions {
  /** Whether `main` runs after the top-level statements. By default it does. */
  readonly runsMain?: boolean;
}

/** `span` is the whole program's text. */
export function check(tree: Syntax.SyntaxTree, span: Span, options: CheckOptions = {}): Sketch {
  const context = new Context(tree.macros.map(({ name }) => name));
  // A function may be called before its definition.
  for (const node of tree.statements) {
    if (node.kind === 'function' && node.body) addRoutine(context, node);
  }
  let result: Expression | undefined;
  const topLevel = tree.statements.flatMap((node): Statement[] => {
    if (node.kind === 'result') result = checkEffect(context, node.expression);
    else if (node.kind === 'function' && node.body) checkRoutine(context, node, node.body);
    else return checkStatements(context, [node], {});
    return [];
  });
  for (const { variable, defined } of context.globals.values()) {
    const use = context.used.get(variable);
    if (use && !defined) fail(use, `'${variable.name}' is declared extern but never defined`);
  }
  const main = options.runsMain === false ? undefined : context.routines.get('main');
  const last = main ? runOfMain(context, main, result) : result;
  const ending: Statement[] = [];
  if (last && hasValue(last)) ending.push({ kind: 'return', value: last, span: last.span });
  else if (last) ending.push({ kind: 'evaluate', operand: last, span: last.span });
  const returnsValue = ending[0]?.kind === 'return';
  const start: Routine = { name: 'start', span, parameters: [], returnsValue, body: [] };
  context.bodies.set(start, [...context.prelude, ...topLevel, ...ending]);
  return {
    macros: context.constants.macrosAmong(tree.macros),
    globals: context.lasting,
    routines: [...context.routines.values()],
    holes: context.holes,
    start,
    bodies: context.bodies,
  };
}

function addRoutine(
  context: Context,
  { name, specifiers, parameters = [] }: Syntax.FunctionDeclaration,
): void {
  const earlier = context.routines.get(name.name);
  if (earlier) conflict(name.span, `'${name.name}' is defined twice`, earlier.span);
  if (parameters.length > LIMITS.parameters) {
    fail(name.span, `a function has at most ${counted(LIMITS.parameters, 'parameter')}`);
  }
  context.routines.set(name.name, {
    name: name.name,
    span: name.span,
    returnsValue: specifiers.type === 'int',
    parameters: parameters.map(({ name: given, readOnly, span }): Variable => {
      if (!given) fail(span, 'this parameter needs a name');
      return { name: given.name, span: given.span, storage: 'local', dimensions: [], readOnly };
    }),
    body: [],
  });
}

function checkRoutine(
  context: Context,
  node: Syntax.FunctionDeclaration,
  body: Syntax.Statement[],
): void {
  declareFunction(context, node);
  const routine = context.routines.get(node.name.name)!;
  context.inScope(() => {
    for (const parameter of routine.parameters) {
      context.bind({ kind: 'name', ...parameter }, parameter);
    }
    context.bodies.set(routine, checkStatements(context, body, { routine }));
  });
}

/** Calls `main` unless the program has, and gives `result` if there is one, or else main's. */
function runOfMain(context: Context, main: Routine, result: Expression | undefined): Expression {
  const { span } = main;
  const record = context.mainRecord;
  if (main.parameters.length > 0) {
    fail(span, 'main takes no parameters', 'pass input through globals');
  }
  const run: Expression = record
    ? {
        kind: 'conditional',
        test: record.called,
        ifTrue: record.result,
        ifFalse: recordedCallOfMain(context, main, [], span),
        span,
      }
    : { kind: 'call', callee: main, operands: [], span };
  if (!result) return run;
  const callsMain = contains(result, (node) => node.kind === 'call' && node.callee === main);
  return callsMain ? result : { kind: 'sequence', left: run, right: result, span };
}
