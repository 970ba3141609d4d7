// Statements without switches, as one action.
//
// A branch or a loop gives back the locals that it changes, and the rest of the block follows it once,
// so nothing is written twice. A jump ends each construct that it leaves with a result that says so.
import { countingOf } from '../../core/bounds/counting.ts';
import { branch, isPlainBlock, negated } from '../../core/build.ts';
import type { Effect, If, Loop, Routine, Statement, Variable } from '../../core/core.ts';
import { hasJump, leaves, variablesAssignedIn, variablesDeclaredIn } from '../../core/queries.ts';
import { atom, type Printed } from '../../core/text/printed.ts';
import { nodesIn, variableOf } from '../../core/walk.ts';
import { ActionWriter, type Context } from './context.ts';
import { addDeclaration, addEffect } from './effects.ts';
import { truthOf, valueOf } from './expressions.ts';
import {
  applied,
  enclosed,
  inset,
  LONGEST_RUN,
  operation,
  remarks,
  runsOf,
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
  return nodesIn(statements).flatMap((node) =>
    node.kind === 'declare' ? [] : (variableOf(node) ?? []),
  );
}

/** As a tuple, with those of their own that are `kept`. */
function localsChangedBy(
  { names, memory }: Context,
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
  const bound = [...changed, ...kept].filter((variable) => !memory.holdsLocal(variable));
  return tuple(bound.map((variable) => names.of(variable)));
}

/** Without plain blocks, and without what comes after a jump. */
function flattened(statements: readonly Statement[]): Statement[] {
  const flat = statements.flatMap((node): Statement[] => {
    if (node.kind === 'for') return [...flattened(node.start), node];
    return isPlainBlock(node) ? flattened(node.body) : [node];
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
  out: ActionWriter,
  statements: readonly Statement[],
  exits: Exits,
  print: (inner: ActionWriter, exits: Exits) => string[],
  kept: readonly Variable[] = [],
): void {
  const locals = localsChangedBy(out.context, statements, kept);
  const jumps = jumpsOut(statements);
  const inner = jumps
    ? through('Jump', exits, applied('Next', locals))
    : { ...exits, end: atom(locals) };
  const action = print(out.inner(), inner);
  if (jumps) out.add(enclosed(`let+ ${patternOf(locals)} :=`, action, 'in'));
  else out.bind(patternOf(locals), action);
  out.knowsGlobals = false;
}

function patternOf(locals: string): string {
  return locals === 'tt' ? '_' : locals;
}

/** The tests and their arms, up to the last `else`. */
function addArms(out: ActionWriter, { arms }: If, exits: Exits): void {
  for (const { test, body } of arms) {
    out.beginStatement();
    const { text } = truthOf(out, test);
    out.add(enclosed(`if ${text} then`, printBlock(out.inner(), [body], exits), 'else'));
  }
}

function printIf(out: ActionWriter, node: If, exits: Exits): string[] {
  addArms(out, node, exits);
  const otherwise = printBlock(out.inner(), node.otherwise ? [node.otherwise] : [], exits);
  const last = `${out.lines.at(-1)} ${otherwise[0]}`;
  const isShort = otherwise.length === 1 && last.length <= WIDTH;
  return isShort ? out.lines.with(-1, last) : [...out.lines, ...inset(otherwise)];
}

/** A counted loop has as much fuel as it has turns. */
function fuelFor(out: ActionWriter, node: Loop): Printed {
  const counting = countingOf(out.context, node);
  if (!counting) return atom(out.context.names.add('fuel'));
  const ends = [atom(out.context.names.of(counting.first.variable)), valueOf(out, counting.limit)];
  const distance = operation('-', ...(counting.by > 0 ? ends.toReversed() : ends));
  return counting.isInclusive ? operation('+', distance, atom('1')) : distance;
}

function addLoop(out: ActionWriter, node: Loop, around: Exits): void {
  const { context } = out;
  const { span, test, body } = node;
  const locals = localsChangedBy(context, [withoutStart(node)]);
  const again = applied('Continue', locals);
  const exits = {
    ...through('Leave', around, again),
    break: applied('Break', locals),
    continue: again,
  };
  const testing = test ? [branch(negated(test), [{ kind: 'break', span }])] : [];
  const stepping = node.kind === 'for' ? node.step : [];
  const [opening, closing] = node.kind === 'do' ? [[], testing] : [testing, stepping];

  const turn = new ActionWriter(context);
  let inside: string[];
  if (closing.length > 0 && hasJump([body], 'continue')) {
    addAll(turn, opening, exits);
    addJoined(turn, [body], exits, (inner, joined) =>
      printBlock(inner, [body], { ...joined, continue: joined.end }),
    );
    inside = printBlock(turn, closing, exits);
  } else inside = printBlock(turn, [...opening, body, ...closing], exits);

  const pattern = patternOf(locals);
  const head = applied('loop', fuelFor(out, node), locals).text;
  out.add([
    `let+ ${pattern} := ${head} (fun ${pattern.startsWith('(') ? "'" : ''}${pattern} =>`,
    ...inset(inside),
    ') in',
  ]);
  out.knowsGlobals = false;
}

/** The run may go on after `node`. */
function addStatement(out: ActionWriter, node: Statement, exits: Exits): void {
  out.beginStatement();
  switch (node.kind) {
    case 'remark':
      return out.add(remarks(node.lines));
    case 'declare':
      return addDeclaration(out, node);
    case 'while':
    case 'do':
    case 'for':
      return addLoop(out, node, exits);
    case 'if':
      if (node.otherwise || !node.arms.every(({ body }) => leaves([body]))) {
        return addJoined(out, [node], exits, (inner, joined) => printIf(inner, node, joined));
      }
      return addArms(out, node, exits);
    case 'block': {
      const { initialises } = node;
      const input = out.context.names.add('input');
      return addJoined(out, node.body, exits, (inner, joined) => [
        `if is_given ${input} "${initialises!.name}" then ${applied('ret', joined.end).text} else`,
        ...inset(printBlock(inner, node.body, joined)),
      ]);
    }
    default:
      return addEffect(out, node as Effect);
  }
}

/** Of what `statements` declare, only the variables that are `needed` later stay in scope for sure. */
function addAll(
  out: ActionWriter,
  statements: readonly Statement[],
  exits: Exits,
  needed: readonly Variable[] = [],
): void {
  if (statements.length <= LONGEST_RUN) {
    for (const node of statements) addStatement(out, node, exits);
    return;
  }
  const groups = runsOf(statements);
  const lastUses = new Map([
    ...groups.flatMap((group, at) => variablesUsedIn(group).map((each) => [each, at] as const)),
    ...needed.map((each) => [each, Infinity] as const),
  ]);
  groups.forEach((group, at) => {
    const kept = variablesDeclaredIn(group).filter((each) => (lastUses.get(each) ?? 0) > at);
    const print = (inner: ActionWriter, joined: Exits): string[] => {
      addAll(inner, group, joined, kept);
      return inner.giving(joined.end);
    };
    addJoined(out, group.map(withoutStart), exits, print, kept);
  });
}

function printBlock(out: ActionWriter, statements: readonly Statement[], exits: Exits): string[] {
  const all = flattened(statements);
  const last = all.at(-1);
  const ends = last && (last.kind === 'if' || leaves([last]));
  addAll(out, ends ? all.slice(0, -1) : all, exits, ends ? variablesUsedIn([last]) : []);
  out.beginStatement();
  if (last?.kind === 'if') return printIf(out, last, exits);
  let result = exits.end;
  if (last?.kind === 'break' || last?.kind === 'continue') result = exits[last.kind]!;
  if (last?.kind === 'return') {
    result = exits.return(last.value ? valueOf(out, last.value) : atom('tt'));
  }
  return out.giving(result);
}

export function printBody(context: Context, { body, result }: Routine): string[] {
  const end = atom(result ? '0' : 'tt');
  const action = printBlock(new ActionWriter(context), body, { end, return: (value) => value });
  // Locals of one name are never in scope together, so they can share a row.
  const { names, memory } = context;
  const held = variablesDeclaredIn(nodesIn(body)).filter((each) => memory.holdsLocal(each));
  const rows = [...new Set(held.map((each) => memory.rowOf(each).text))];
  if (rows.length === 0) return action;
  const openings = rows.map((row) => `${names.add('with_row')} (fun ${row} =>`);
  return [...openings, ...inset(action), ')'.repeat(rows.length)];
}
