// Syntax tree → checked tree.
import { typeOf } from '../../core/build.ts';
import type { Expression, Sketch, Statement } from '../../core/checked.ts';
import type { Core, Routine } from '../../core/core.ts';
import { INT, promoted } from '../../core/types.ts';
import { contains } from '../../core/walk.ts';
import { fail } from '../../diagnostics/diagnostics.ts';
import type { Span } from '../../diagnostics/source.ts';
import type * as Syntax from '../syntax.ts';
import { recordedCallOfMain } from './calls.ts';
import { Context } from './context.ts';
import { checkResult, hasValue } from './expressions.ts';
import { checkDefinition, noteDefinition, withTemporaries } from './functions.ts';
import { withNotations } from './notations.ts';
import { checkProperty, noteProperty } from './properties.ts';
import { checkStatements } from './statements.ts';

export interface CheckOptions {
  /** Whether `main` runs after the top-level statements. By default it does. */
  readonly runsMain?: boolean;
  /** A fresh one, for a caller who will ask it what the program's names stand for. */
  readonly context?: Context;
}

/** `span` is the whole program's text. */
export function check(tree: Syntax.SyntaxTree, span: Span, options: CheckOptions = {}): Sketch {
  const { context = new Context(tree) } = options;
  // A function may be called before its definition, and an array declared before its length is.
  for (const node of tree.statements) {
    if (node.kind === 'function' && node.body) noteDefinition(context, node);
    if (node.kind === 'property') noteProperty(context, node);
    if (node.kind === 'variable' && (node.dimensions[0] || node.initialiser)) {
      context.completions.set(node.name.name, node);
    }
  }
  let result: Expression | undefined;
  const topLevel = tree.statements.flatMap((node): Statement[] => {
    if (node.kind === 'result') result = checkResult(context, node.expression);
    else if (node.kind === 'function' && node.body) checkDefinition(context, node);
    else if (node.kind !== 'property') return checkStatements(context, [node], {});
    return [];
  });
  const main = options.runsMain === false ? undefined : context.routines.get('main');
  const last = main ? runOfMain(context, main, result) : result;
  const ending: Statement[] = [];
  if (last && hasValue(last)) ending.push({ kind: 'return', value: last, span: last.span });
  else if (last) ending.push({ kind: 'evaluate', operand: last, span: last.span });
  const type = last && hasValue(last) ? promoted(typeOf(last)) : undefined;
  const start: Routine = { name: 'start', span, parameters: [], result: type, body: [] };
  context.bodies.set(start, [...context.prelude, ...withTemporaries(context, topLevel), ...ending]);
  const holes = withNotations(context);
  const collected = (first: Routine): Core => ({
    types: [...context.types],
    macros: context.constants.macrosAmong(tree.macros),
    globals: [...context.lasting],
    routines: [
      ...[...context.definitions.keys()].map((name) => context.routines.get(name)!),
      ...(context.library?.bodies.keys() ?? []),
    ],
    holes,
    shortHoles: context.askings,
    start: first,
  });
  let core = collected(start);

  // Properties come last, so that what only they need stays out of the sketch's own Core.
  const initialisers = topLevel.filter(({ kind }) => kind === 'declare');
  const list = [...context.properties.values()].map((node) => ({
    ...checkProperty(context, node),
    skipsStatements: initialisers.length < topLevel.length,
  }));
  if (list.length > 0) {
    const preparation: Routine = { ...start, result: undefined, body: [] };
    context.bodies.set(preparation, [
      ...context.prelude,
      ...withTemporaries(context, initialisers),
    ]);
    const setting = collected(preparation);
    core = { ...core, macros: setting.macros, properties: { list, setting } };
  }
  for (const { variable, defined } of context.globals.values()) {
    const use = context.used.get(variable);
    if (use && !defined) fail(use, `'${variable.name}' is declared extern but never defined`);
  }
  return { ...core, bodies: new Map([...context.bodies, ...(context.library?.bodies ?? [])]) };
}

/** Calls `main` unless the program has, and gives `result` if there is one, or else main's. */
function runOfMain(context: Context, main: Routine, result: Expression | undefined): Expression {
  const { span } = main;
  const record = context.mainRecord;
  if (main.result && main.result.name !== 'int') fail(span, 'main gives an int or nothing');
  if (main.parameters.length > 0) {
    fail(span, 'main takes no parameters', 'pass input through globals');
  }
  const run: Expression = record
    ? {
        kind: 'conditional',
        type: INT,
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
