// Puts a filled sketch's effects in sequence, so that a target need not mind the order of evaluation.
//
// Afterwards an assignment, an increment, `swap`, `print`, `putchar` and `assert` are only ever whole
// statements or steps of a `for`, and commas join nothing but such steps. The operands within a
// statement, calls included, may be evaluated in any order, and a place that is both read and written
// may be found twice. Only local variables are declared. Every routine that gives a value ends in a
// `return` with one. No declaration may be jumped over.
import { annotated, annotationsOf } from '../../core/annotations.ts';
import {
  assignment,
  assignmentsOf,
  binary,
  block,
  branch,
  literal,
  local,
  negated,
  statementsOf,
} from '../../core/build.ts';
import type { Declaration, Expression, Routine, Sketch, Statement } from '../../core/core.ts';
import { namerFor } from '../../core/free-names.ts';
import { hasJump, leaves, type Loop } from '../../core/queries.ts';
import { rewriteStatements, withBodies } from '../../core/rewrite.ts';
import { ExpressionSequencer } from './expressions.ts';

export interface SequenceOptions {
  /** Without this, assertions go, and so does what is evaluated only because it may fault. */
  readonly checked: boolean;
  /** Whether the target can write this local array's values in its declaration. */
  readonly canWrite: (declaration: Declaration) => boolean;
}

type If = Statement & { kind: 'if' };

interface Arm {
  /** The effects of its test. */
  readonly before: Statement[];
  readonly value: Expression;
  readonly body: Statement;
}

/** A chain of `else if` may be of any length, so its tests cannot all become levels of the tree. */
const MOST_NESTED_TESTS = 4;

/** The statements as the step of a `for`, if they are simple enough. */
function asStep(statements: readonly Statement[]): Expression | undefined {
  const effects = statements.flatMap((node) => (node.kind === 'expression' ? node.expression : []));
  const isSimple = ({ kind }: Expression): boolean =>
    ['assign', 'increment', 'call'].includes(kind);
  if (statements.length === 0 || effects.filter(isSimple).length < statements.length) {
    return undefined;
  }
  return effects.reduce((left, right) => ({ kind: 'sequence', left, right, span: left.span }));
}

export function sequenceEffects(sketch: Sketch, { checked, canWrite }: SequenceOptions): Sketch {
  const nameFor = namerFor(sketch);
  const sequencer = new ExpressionSequencer(nameFor, checked);

  function evaluated(node: Expression): { before: Statement[]; value: Expression } {
    const before: Statement[] = [];
    return { before, value: sequencer.value(node, before) };
  }

  function effectsOf(node: Expression): Statement[] {
    const out: Statement[] = [];
    sequencer.effect(node, out);
    return out;
  }

  function declare(node: Declaration, routine: Routine): Statement[] {
    const { variable, cells, span } = node;
    const assignments = (): Statement[] =>
      assignmentsOf(node).flatMap((each) => sequence(each, routine));
    if (variable.storage === 'static') return assignments();
    if (variable.storage === 'global') {
      return [annotated(block(assignments(), span), { initialises: variable })];
    }
    if (variable.dimensions.length > 0 || cells.length === 0) {
      return canWrite(node) ? [node] : [{ ...node, cells: [] }, ...assignments()];
    }
    const [first, increments] = sequencer.withoutIncrements(cells[0].value);
    const { before, value } = evaluated(first);
    return [...before, { ...node, cells: [{ indexes: [], value }] }, ...increments];
  }

  /** The tests, one after another, find the number of an arm, and then that arm runs. */
  function chooseByNumber(node: If, arms: readonly Arm[]): Statement[] {
    const { place, declaration } = local(nameFor('arm'), literal(0, node.span));
    const finding = arms.map(({ before, value }, at) =>
      branch(negated(place), [...before, branch(value, [assignment(place, at + 1)])]),
    );
    const numbered = arms.map(({ body }, at) => ({ test: binary(place, '==', at + 1), body }));
    return [declaration, ...finding, { ...node, arms: numbered }];
  }

  /** A test with effects starts a new `if`, inside the `else` of those before it. */
  function choose(node: If): Statement[] {
    const arms = node.arms.map(({ test, body }): Arm => ({ ...evaluated(test), body }));
    if (arms.filter(({ before }) => before.length > 0).length > MOST_NESTED_TESTS) {
      return chooseByNumber(node, arms);
    }
    let { otherwise } = node;
    for (;;) {
      const from = arms.findLastIndex(({ before }, at) => at === 0 || before.length > 0);
      const chain = arms.splice(from);
      const tested = chain.map(({ value, body }) => ({ test: value, body }));
      const statements = [...chain[0].before, { ...node, arms: tested, otherwise }];
      if (from === 0) return statements;
      otherwise = block(statements, node.span);
    }
  }

  /** Effects that do not fit into the loop's head move into its body. */
  function repeat(node: Loop): Statement[] {
    const { span } = node;
    const { before = [], value: test } = node.test ? evaluated(node.test) : {};
    const moved =
      before.length > 0 ? [...before, branch(negated(test!), [{ kind: 'break', span }])] : [];
    if (node.kind !== 'for' && moved.length === 0) return [{ ...node, test: test! }];

    const start = node.kind === 'for' ? node.start : [];
    const stepping = node.kind === 'for' && node.step ? effectsOf(node.step) : [];
    const [opening, closing] = node.kind === 'do' ? [[], moved] : [moved, stepping];
    const body = statementsOf(node.body);
    const loop = (head: Partial<Loop & { kind: 'for' }>, inside: Statement[]): Statement[] => [
      { kind: 'for', start, ...head, body: block(inside, span), span },
    ];
    const kept = moved.length === 0 ? test : undefined;
    const step = asStep(closing);
    if (step) return loop({ test: kept, step }, [...opening, ...body]);
    if (closing.length === 0 || !hasJump(body, 'continue')) {
      return loop({ test: kept }, [...opening, ...body, ...closing]);
    }
    // A `continue` would skip the end of the body, so every turn but the first begins with it.
    const { place, declaration } = local(nameFor('again'), literal(0, span));
    const testing = kept ? [branch(negated(kept), [{ kind: 'break', span }])] : opening;
    return loop(
      {
        start: [...start, declaration],
        step: { kind: 'assign', place, value: literal(1, span), span },
      },
      [branch(place, closing), ...testing, ...body],
    );
  }

  /** The statements inside `node` are in sequence already. */
  function sequence(node: Statement, routine: Routine): Statement[] {
    switch (node.kind) {
      case 'expression':
        return effectsOf(node.expression);
      case 'declare':
        return declare(node, routine);
      case 'if':
        return choose(node);
      case 'while':
      case 'do':
      case 'for':
        return repeat(node);
      case 'switch': {
        const { before, value } = evaluated(node.subject);
        return [...before, { ...node, subject: value }];
      }
      case 'return': {
        if (!routine.returnsValue) return [node];
        const { before, value } = evaluated(node.value ?? literal(0, node.span));
        return [...before, { ...node, value }];
      }
      default:
        return [node];
    }
  }

  return withBodies(sketch, (routine) => {
    const { body, returnsValue, span } = routine;
    if (annotationsOf(routine).network) return body;
    const ending: Statement[] = returnsValue && !leaves(body) ? [{ kind: 'return', span }] : [];
    return rewriteStatements([...body, ...ending], (node) => sequence(node, routine));
  });
}
