// Statements → stack code. Every jump but a loop's own goes forward, so paths that part at a branch
// can be brought together again by always running the one that is furthest behind.
import { binary } from '../../core/build.ts';
import type {
  Case,
  Declaration,
  Expression,
  If,
  Loop,
  Statement,
  Switch,
  Variable,
} from '../../core/core.ts';
import { actionsOf, type Asking, type DecisionShape, isAsking } from '../../core/holes.ts';
import type { Span } from '../../diagnostics/source.ts';
import { asCountedLoop } from './counted-loops.ts';
import { compileEffect } from './effects.ts';
import type { Emitter } from './emitter.ts';
import { compileJump, compileKept, compileValue } from './expressions.ts';
import type { Releases } from './temporaries.ts';

export interface Targets {
  /** Of all decisions. */
  readonly shapes: readonly DecisionShape[];
  /** Found when first asked for, since most routines have no temporaries. */
  readonly releases: () => Releases;
  /** HALT in the first routine, and RET in the others. */
  readonly exit: 'HALT' | 'RET';
  /** Where `continue` and `break` go. */
  readonly next?: string;
  readonly done?: string;
  readonly cases?: ReadonlyMap<Case, string>;
}

export function compileStatements(
  out: Emitter,
  nodes: readonly Statement[],
  targets: Targets,
): void {
  let releases: Releases | undefined;
  for (const node of nodes) {
    if (node.kind === 'declare' && node.variable.isTemporary) releases = targets.releases();
    compileStatement(out, node, targets);
    releases?.get(node)?.forEach((temporary) => out.names.release(temporary));
  }
}

function compileStatement(out: Emitter, node: Statement, targets: Targets): void {
  const { span } = node;
  switch (node.kind) {
    case 'remark':
      return;
    case 'declare':
      return unlessGiven(out, node.variable, span, () => compileDeclaration(out, node));
    case 'block':
      return unlessGiven(out, node.initialises, span, () =>
        compileStatements(out, node.body, targets),
      );
    case 'if':
      return compileIf(out, node, targets);
    case 'while':
    case 'do':
    case 'for':
      return compileLoop(out, node, targets);
    case 'switch':
      return isAsking(node.subject) &&
        targets.shapes[node.subject.callee.decision].kind === 'action'
        ? compileChoice(out, node.subject, actionsOf(node), targets)
        : compileSwitch(out, node, targets);
    case 'case':
      return out.place(span, targets.cases!.get(node)!);
    case 'break':
    case 'continue':
      return out.emit(span, 'GOTO', node.kind === 'break' ? targets.done! : targets.next!);
    case 'return':
      return compileReturn(out, node, targets.exit);
    default:
      return compileEffect(out, node);
  }
}

export function compileReturn(
  out: Emitter,
  { value, span }: { value?: Expression; span: Span },
  exit: Targets['exit'],
): void {
  if (value) compileValue(out, value);
  else if (exit === 'RET') out.emit(span, 'PUSH', 0);
  out.emitAll(span, ...out.counters.map(() => 'ENDLOOP' as const), exit);
}

/** An input takes the place of a global's initialiser. */
function unlessGiven(
  out: Emitter,
  variable: Variable | undefined,
  span: Span,
  compile: () => void,
): void {
  if (variable?.storage !== 'global') return compile();
  const given = out.newLabel('given');
  out.emit(span, 'GIVEN', out.names.of(variable));
  out.emit(span, 'NOT');
  out.emit(span, 'GOTOF', given);
  compile();
  out.place(span, given);
}

function compileDeclaration(out: Emitter, { variable, cells, target, span }: Declaration): void {
  const name = out.names.of(variable);
  if (target) return out.emit(span, 'REFER', name, out.referent(target));
  const isSetWhole = variable.dimensions.length === 0 && cells.length > 0;
  if (variable.storage === 'local' && !isSetWhole) out.emit(span, 'CLEAR', name);
  for (const { indexes, value } of cells) {
    compileValue(out, value);
    for (const index of indexes) out.emit(value.span, 'PUSH', index);
    out.saveInto(value.span, variable);
  }
}

function compileIf(out: Emitter, { arms, otherwise, span }: If, targets: Targets): void {
  const end = out.newLabel('end');
  arms.forEach(({ test, body }, index) => {
    const next = otherwise || index < arms.length - 1 ? out.newLabel('else') : end;
    compileJump(out, test, false, next);
    compileStatement(out, body, targets);
    if (next === end) return;
    out.emit(test.span, 'GOTO', end);
    out.place(test.span, next);
  });
  if (otherwise) compileStatement(out, otherwise, targets);
  out.place(span, end);
}

function inLoop(
  { shapes, releases, exit, cases }: Targets,
  { next, done }: Pick<Targets, 'next' | 'done'>,
): Targets {
  return { shapes, releases, exit, cases, next, done };
}

function compileLoop(out: Emitter, node: Loop, targets: Targets): void {
  const { span, test, body } = node;
  const counted = node.kind === 'for' && asCountedLoop(node);
  if (counted) {
    compileValue(out, counted.first);
    compileValue(out, counted.limit);
    return out.countedLoop(span, counted.counter, (exits) =>
      compileStatement(out, body, inLoop(targets, exits)),
    );
  }
  const [turn, next, done] = ['turn', 'next', 'done'].map((purpose) => out.newLabel(purpose));
  if (node.kind === 'for') node.start.forEach((first) => compileStatement(out, first, targets));
  out.place(span, turn);
  if (test && node.kind !== 'do') compileJump(out, test, false, done);
  compileStatement(out, body, inLoop(targets, { next, done }));
  out.place(span, next);
  if (node.kind === 'for') node.step.forEach((effect) => compileEffect(out, effect));
  if (node.kind === 'do') compileJump(out, node.test, false, done);
  out.emit(test?.span ?? span, 'GOTO', turn);
  out.place(span, done);
}

function compileSwitch(out: Emitter, node: Switch, targets: Targets): void {
  const { span } = node.subject;
  const cases = new Map(node.cases.map((label) => [label, out.newLabel('case')]));
  const done = out.newLabel('done');
  const left = compileKept(out, node.subject);
  for (const [{ value: right }, label] of cases) {
    if (right) {
      compileJump(out, { ...binary(left, '!=', right), span }, false, label);
    }
  }
  out.names.release(left.variable);
  const fallback = node.cases.find(({ value }) => !value);
  out.emit(span, 'GOTO', fallback ? cases.get(fallback)! : done);
  compileStatement(out, node.body, { ...targets, done, cases });
  out.place(span, done);
}

function compileChoice(
  out: Emitter,
  { callee, operands, span }: Asking,
  actions: readonly Statement[][],
  targets: Targets,
): void {
  for (const value of operands) compileValue(out, value);
  const end = out.newLabel('end');
  const labels = actions.map((action) => (action.length > 0 ? out.newLabel('action') : end));
  out.emit(span, 'CHOOSE', callee.decision!, labels);
  actions.forEach((action, at) => {
    if (action.length === 0) return;
    out.place(span, labels[at]);
    compileStatements(out, action, targets);
    out.emit(span, 'GOTO', end);
  });
  out.place(span, end);
}
