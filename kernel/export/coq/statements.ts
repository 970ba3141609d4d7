// Sequenced statements without switches, as one action.
//
// A branch or a loop gives back the locals that it changes, and the rest of the block follows it once,
// so nothing is written twice. A jump ends each construct that it leaves with a result that says so.
import type { Routine, Statement, Variable } from '../../language/sketch.ts';
import { countingOf } from '../bounds/counting.ts';
import { atom, type Printed } from '../text/printed.ts';
import { annotationsOf } from '../tree/annotations.ts';
import { branch, evaluation, negated } from '../tree/build.ts';
import {
  hasJump,
  leaves,
  type Loop,
  nodesIn,
  variablesAssignedIn,
  variablesDeclaredIn,
} from '../tree/queries.ts';
import { type Context, Steps } from './context.ts';
import { addDeclaration, addEffect } from './effects.ts';
import { truthOf, valueOf } from './expressions.ts';
import {
  applied,
  enclosed,
  inset,
  operation,
  LONGEST_RUN,
  runsOf,
  remarks,
  tuple,
  WIDTH,
} from './terms.ts';

/** The result that an action ends with, for each way to end. */
interface Exits {
  readonly end: Printed;
  readonly break?: Printed;
  readonly continue?: Printed;
  readonly return: (value: Printed) => Printed;
}

/** The exits from within a construct that hands a jump's result on in `constructor`. */
function through(constructor: string, exits: Exits, end: Printed): Exits {
  return {
    end,
    break: exits.break && applied(constructor, exits.break),
    continue: exits.continue && applied(constructor, exits.continue),
    return: (value) => applied(constructor, exits.return(value)),
  };
}

function jumpsOut(statements: readonly Statement[]): boolean {
  const returns = nodesIn(statements).some(({ kind }) => kind === 'return');
  return returns || hasJump(statements, 'break') || hasJump(statements, 'continue');
}

function variablesUsedIn(statements: readonly Statement[]): Variable[] {
  return nodesIn(statements).flatMap((node) => (node.kind === 'place' ? node.variable : []));
}

/** As a tuple, with those of their own that are `kept`. */
function localsChangedBy(
  { names }: Context,
  statements: readonly Statement[],
  kept: readonly Variable[] = [],
): string {
  const nodes = nodesIn(statements);
  const own = new Set(variablesDeclaredIn(nodes));
  const changed = [...variablesAssignedIn(nodes)].filter(
    (variable) => variable.storage === 'local' && !own.has(variable),
  );
  // In the order of their declarations, so that a proof can tell it from the sketch.
  changed.sort((first, second) => first.span.start - second.span.start);
  return tuple([...changed, ...kept].map((variable) => names.of(variable)));
}

/** Without plain blocks, and without what comes after a jump. */
function flattened(statements: readonly Statement[]): Statement[] {
  const flat = statements.flatMap((node): Statement[] => {
    if (node.kind === 'for') return [...flattened(node.start), node];
    const { remark, initialises } = annotationsOf(node);
    return node.kind === 'block' && !remark && !initialises ? flattened(node.body) : [node];
  });
  const last = flat.findIndex((node) => leaves([node]));
  return last < 0 ? flat : flat.slice(0, last + 1);
}

/** A loop's first clause has been taken out before it. */
function withoutStart(node: Statement): Statement {
  return node.kind === 'for' ? { ...node, start: [] } : node;
}

/** Adds `print`'s action for `statements`, after which the locals that they change are bound anew. */
function addJoined(
  steps: Steps,
  statements: readonly Statement[],
  exits: Exits,
  print: (inner: Steps, exits: Exits) => string[],
  kept: readonly Variable[] = [],
): void {
  const locals = localsChangedBy(steps.context, statements, kept);
  const jumps = jumpsOut(statements);
  const inner = jumps
    ? through('Jump', exits, applied('Next', locals))
    : { ...exits, end: atom(locals) };
  const action = print(steps.inner(), inner);
  if (jumps) steps.add(enclosed(`let+ ${patternOf(locals)} :=`, action, 'in'));
  else steps.bind(patternOf(locals), action);
  steps.knowsGlobals = false;
}

function patternOf(locals: string): string {
  return locals === 'tt' ? '_' : locals;
}

/** The tests and their arms, up to the last `else`. */
function addArms(steps: Steps, { arms }: Statement & { kind: 'if' }, exits: Exits): void {
  for (const { test, body } of arms) {
    steps.beginStatement();
    const { text } = truthOf(steps, test);
    steps.add(enclosed(`if ${text} then`, printBlock(steps.inner(), [body], exits), 'else'));
  }
}

function printIf(steps: Steps, node: Statement & { kind: 'if' }, exits: Exits): string[] {
  addArms(steps, node, exits);
  const otherwise = printBlock(steps.inner(), node.otherwise ? [node.otherwise] : [], exits);
  const last = `${steps.lines.at(-1)} ${otherwise[0]}`;
  const isShort = otherwise.length === 1 && last.length <= WIDTH;
  return isShort ? steps.lines.with(-1, last) : [...steps.lines, ...inset(otherwise)];
}

/** A counted loop has as much fuel as it has turns. */
function fuelFor(steps: Steps, node: Loop): Printed {
  const counting = countingOf(steps.context, node);
  if (!counting) return atom(steps.context.names.add('fuel'));
  const ends = [
    atom(steps.context.names.of(counting.first.variable)),
    valueOf(steps, counting.limit),
  ];
  const distance = operation('-', ...(counting.by > 0 ? ends.toReversed() : ends));
  return counting.isInclusive ? operation('+', distance, atom('1')) : distance;
}

function addLoop(steps: Steps, node: Loop, around: Exits): void {
  const { context } = steps;
  const { span, test, body } = node;
  const locals = localsChangedBy(context, [withoutStart(node)]);
  const again = applied('Continue', locals);
  const exits = {
    ...through('Leave', around, again),
    break: applied('Break', locals),
    continue: again,
  };
  const testing = test ? [branch(negated(test), [{ kind: 'break', span }])] : [];
  const stepping = node.kind === 'for' && node.step ? [evaluation(node.step)] : [];
  const [opening, closing] = node.kind === 'do' ? [[], testing] : [testing, stepping];

  const turn = new Steps(context);
  let inside: string[];
  if (closing.length > 0 && hasJump([body], 'continue')) {
    addAll(turn, opening, exits);
    addJoined(turn, [body], exits, (inner, joined) =>
      printBlock(inner, [body], { ...joined, continue: joined.end }),
    );
    inside = printBlock(turn, closing, exits);
  } else inside = printBlock(turn, [...opening, body, ...closing], exits);

  const pattern = patternOf(locals);
  const head = applied('loop', fuelFor(steps, node), locals).text;
  steps.add([
    `let+ ${pattern} := ${head} (fun ${pattern.startsWith('(') ? "'" : ''}${pattern} =>`,
    ...inset(inside),
    ') in',
  ]);
  steps.knowsGlobals = false;
}

/** The run may go on after `node`. */
function addStatement(steps: Steps, node: Statement, exits: Exits): void {
  steps.beginStatement();
  switch (node.kind) {
    case 'expression':
      return addEffect(steps, node.expression);
    case 'declare':
      return addDeclaration(steps, node);
    case 'while':
    case 'do':
    case 'for':
      return addLoop(steps, node, exits);
    case 'if':
      if (node.otherwise || !node.arms.every(({ body }) => leaves([body]))) {
        return addJoined(steps, [node], exits, (inner, joined) => printIf(inner, node, joined));
      }
      return addArms(steps, node, exits);
    case 'block': {
      const { remark, initialises } = annotationsOf(node);
      if (remark) return steps.add(remarks(remark));
      const input = steps.context.names.add('input');
      return addJoined(steps, node.body, exits, (inner, joined) => [
        `if is_given ${input} "${initialises!.name}" then ${applied('ret', joined.end).text} else`,
        ...inset(printBlock(inner, node.body, joined)),
      ]);
    }
    default:
      throw new Error(`a ${node.kind} was left in the tree`);
  }
}

/** Of what `statements` declare, only the variables that are `needed` later stay in scope for sure. */
function addAll(
  steps: Steps,
  statements: readonly Statement[],
  exits: Exits,
  needed: readonly Variable[] = [],
): void {
  if (statements.length <= LONGEST_RUN) {
    for (const node of statements) addStatement(steps, node, exits);
    return;
  }
  const groups = runsOf(statements);
  const lastUses = new Map([
    ...groups.flatMap((group, at) => variablesUsedIn(group).map((each) => [each, at] as const)),
    ...needed.map((each) => [each, Infinity] as const),
  ]);
  groups.forEach((group, at) => {
    const kept = variablesDeclaredIn(group).filter((each) => (lastUses.get(each) ?? 0) > at);
    const print = (inner: Steps, joined: Exits): string[] => {
      addAll(inner, group, joined, kept);
      return inner.giving(joined.end);
    };
    addJoined(steps, group.map(withoutStart), exits, print, kept);
  });
}

function printBlock(steps: Steps, statements: readonly Statement[], exits: Exits): string[] {
  const all = flattened(statements);
  const last = all.at(-1);
  const ends = last && (last.kind === 'if' || leaves([last]));
  addAll(steps, ends ? all.slice(0, -1) : all, exits, ends ? variablesUsedIn([last]) : []);
  steps.beginStatement();
  if (last?.kind === 'if') return printIf(steps, last, exits);
  let result = exits.end;
  if (last?.kind === 'break' || last?.kind === 'continue') result = exits[last.kind]!;
  if (last?.kind === 'return') {
    result = exits.return(last.value ? valueOf(steps, last.value) : atom('tt'));
  }
  return steps.giving(result);
}

export function printBody(context: Context, { body, returnsValue }: Routine): string[] {
  const end = atom(returnsValue ? '0' : 'tt');
  return printBlock(new Steps(context), body, { end, return: (value) => value });
}
