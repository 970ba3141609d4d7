// Statements → stack code. Every jump but a loop's own goes forward, so paths that part at a branch
// can be brought together again by always running the one that is furthest behind.
import type { Case, Declaration, Hole, Statement } from '../../core/core.ts';
import { asCountedLoop } from './counted-loops.ts';
import type { Emitter } from './emitter.ts';
import {
  compileAddress,
  compileEffect,
  compileJump,
  compileKept,
  compileValue,
} from './expressions.ts';

export interface Targets {
  /** The number of each hole's first decision. */
  readonly decisions: ReadonlyMap<Hole, number>;
  /** HALT in the first routine, and RET in the others. */
  readonly exit: 'HALT' | 'RET';
  /** Where `continue` and `break` go. */
  readonly next?: string;
  readonly done?: string;
  readonly cases?: ReadonlyMap<Case, string>;
}

export function compileStatement(out: Emitter, node: Statement, targets: Targets): void {
  const { span } = node;
  switch (node.kind) {
    case 'expression':
      return compileEffect(out, node.expression);
    case 'declare':
      return compileDeclaration(out, node);
    case 'hole':
      return compileHole(out, node, targets.decisions.get(node)!);
    case 'block':
      return node.body.forEach((inner) => compileStatement(out, inner, targets));
    case 'if':
      return compileIf(out, node, targets);
    case 'while':
    case 'do':
    case 'for':
      return compileLoop(out, node, targets);
    case 'switch':
      return compileSwitch(out, node, targets);
    case 'case':
      return out.place(span, targets.cases!.get(node)!);
    case 'break':
    case 'continue':
      return out.emit(span, 'GOTO', node.kind === 'break' ? targets.done! : targets.next!);
    case 'return':
      if (node.value) compileValue(out, node.value);
      else if (targets.exit === 'RET') out.emit(span, 'PUSH', 0);
      return out.emitAll(span, ...out.counters.map(() => 'ENDLOOP' as const), targets.exit);
  }
}

function compileDeclaration(out: Emitter, { variable, cells, span }: Declaration): void {
  const name = out.names.of(variable);
  // An input takes the place of a global's initialiser.
  const given = variable.storage === 'global' ? out.newLabel('given') : undefined;
  if (given) {
    out.emit(span, 'GIVEN', name);
    out.emit(span, 'NOT');
    out.emit(span, 'GOTOF', given);
  }
  const isSetWhole = variable.dimensions.length === 0 && cells.length > 0;
  if (variable.storage === 'local' && !isSetWhole) out.emit(span, 'CLEAR', name);
  for (const { indexes, value } of cells) {
    compileValue(out, value);
    for (const index of indexes) out.emit(value.span, 'PUSH', index);
    out.saveInto(value.span, variable);
  }
  if (given) out.place(span, given);
}

function compileIf(
  out: Emitter,
  { arms, otherwise, span }: Statement & { kind: 'if' },
  targets: Targets,
): void {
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

function compileLoop(
  out: Emitter,
  node: Statement & { kind: 'while' | 'do' | 'for' },
  targets: Targets,
): void {
  const { span, test, body } = node;
  const counted = node.kind === 'for' && asCountedLoop(node);
  if (counted) {
    compileValue(out, counted.first);
    compileValue(out, counted.limit);
    return out.countedLoop(span, counted.counter, (exits) =>
      compileStatement(out, body, { ...targets, ...exits }),
    );
  }
  const [turn, next, done] = ['turn', 'next', 'done'].map((purpose) => out.newLabel(purpose));
  if (node.kind === 'for') node.start.forEach((first) => compileStatement(out, first, targets));
  out.place(span, turn);
  if (test && node.kind !== 'do') compileJump(out, test, false, done);
  compileStatement(out, body, { ...targets, next, done });
  out.place(span, next);
  if (node.kind === 'for' && node.step) compileEffect(out, node.step);
  if (node.kind === 'do') compileJump(out, node.test, false, done);
  out.emit(test?.span ?? span, 'GOTO', turn);
  out.place(span, done);
}

function compileSwitch(out: Emitter, node: Statement & { kind: 'switch' }, targets: Targets): void {
  const { span } = node.subject;
  const cases = new Map(node.cases.map((label) => [label, out.newLabel('case')]));
  const done = out.newLabel('done');
  out.withTemporaries(() => {
    const left = compileKept(out, node.subject);
    for (const [{ value: right }, label] of cases) {
      if (right) {
        compileJump(out, { kind: 'binary', operator: '!=', left, right, span }, false, label);
      }
    }
  });
  const fallback = node.cases.find(({ value }) => !value);
  out.emit(span, 'GOTO', fallback ? cases.get(fallback)! : done);
  compileStatement(out, node.body, { ...targets, done, cases });
  out.place(span, done);
}

function compileHole(out: Emitter, { observed, decisions, span }: Hole, first: number): void {
  decisions.forEach((decision, index) => {
    for (const value of observed) compileValue(out, value);
    if (decision.kind === 'value') {
      out.emit(span, 'HOLE', first + index);
      compileAddress(out, decision.target);
      return out.emit(span, 'SAVE');
    }
    const end = out.newLabel('end');
    const labels = decision.actions.map((effects) =>
      effects.length > 0 ? out.newLabel('action') : end,
    );
    out.emit(span, 'CHOOSE', first + index, labels);
    decision.actions.forEach((effects, action) => {
      if (effects.length === 0) return;
      out.place(span, labels[action]);
      for (const effect of effects) compileEffect(out, effect);
      out.emit(span, 'GOTO', end);
    });
    out.place(span, end);
  });
}
