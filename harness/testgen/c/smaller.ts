// The programs that are one cut smaller than a given one. Each keeps the invariants of formulas.ts.
import { printOutline } from '../print-outline.ts';
import { wordsIn } from './print-file.ts';
import { printStatement } from './print-program.ts';
import type { Body, CProgram, Expression, Routine, Statement } from './program.ts';

type Cuts<Whole> = (whole: Whole) => Whole[];

/** Without a half of it, or without one item. */
function shorter<Item>(items: readonly Item[]): Item[][] {
  const half = items.length >> 1;
  const halves = half > 1 ? [items.slice(0, half), items.slice(half)] : [];
  return [...halves, ...items.map((_, at) => items.toSpliced(at, 1))];
}

function withOneCut<Item>(items: readonly Item[], cuts: Cuts<Item>): Item[][] {
  return items.flatMap((item, at) => cuts(item).map((smaller) => items.with(at, smaller)));
}

function isInRange(expression: Expression): boolean {
  return expression.kind !== 'binary' || expression.isInRange === true;
}

/** The outermost parts of an expression that could stand for the whole. */
function standInsFor(whole: Expression, within = whole): Expression[] {
  const operands =
    within.kind === 'binary'
      ? [within.left, within.right]
      : within.kind === 'wrap'
        ? [within.operand]
        : [];
  return operands.flatMap((operand) =>
    operand.type === whole.type && operand.kind !== 'constant' && isInRange(operand)
      ? [operand]
      : standInsFor(whole, operand),
  );
}

function smallerExpressions(whole: Expression): Expression[] {
  const standIns = isInRange(whole) ? standInsFor(whole) : [];
  if (whole.kind === 'wrap') {
    return [
      ...standIns,
      ...smallerExpressions(whole.operand).map((operand) => ({ ...whole, operand })),
    ];
  }
  if (whole.kind !== 'binary') return [];
  const pairs = withOneCut([whole.left, whole.right], smallerExpressions);
  return [...standIns, ...pairs.map(([left, right]) => ({ ...whole, left, right }))];
}

/** `inStep` cuts the statements of a step. Without it, parts go, and constructs give way to their bodies. */
function smallerBodies(body: Body, inStep?: Cuts<readonly Statement[]>): Body[] {
  const inside: Cuts<Body> = (inner) => smallerBodies(inner, inStep);
  const cuts: Cuts<Body[number]> = (part) => {
    if ('step' in part) return (inStep?.(part.step) ?? []).map((step) => ({ ...part, step }));
    if (part.kind === 'if') {
      const pairs = withOneCut([part.ifTrue, part.ifFalse], inside);
      return pairs.map(([ifTrue, ifFalse]) => ({ ...part, ifTrue, ifFalse }));
    }
    if (part.kind !== 'switch') return inside(part.body).map((body) => ({ ...part, body }));
    // A label needs a statement after it, and `break` is one.
    const choices = withOneCut(part.arms, (arm) =>
      inside(arm.body).map((body) => ({ ...arm, body, fallsThrough: false })),
    );
    return choices.map((arms) => ({ ...part, arms }));
  };
  if (inStep) return withOneCut(body, cuts);
  const unwrapped = body.flatMap((part, at) => {
    if ('step' in part) return [];
    if (part.kind === 'if') {
      return [part.ifTrue, part.ifFalse].map((it) => body.toSpliced(at, 1, ...it));
    }
    const bodies = part.kind === 'switch' ? part.arms.map((arm) => arm.body) : [part.body];
    return bodies.map((inner) => body.toSpliced(at, 1, ...inner));
  });
  return [...shorter(body), ...unwrapped, ...withOneCut(body, cuts)];
}

function wordsOf({ body }: Routine, program: CProgram): Set<string> {
  const step = (statements: readonly Statement[]): string[] =>
    statements.map((statement) => printStatement(statement, program));
  return wordsIn(printOutline(body, { step, test: (text) => text, turn: () => [] }));
}

/** Without the functions that no test reaches, and the structs that nothing uses. */
export function pruned(program: CProgram): CProgram {
  const reached = new Set(program.routines.filter(({ isTested }) => isTested));
  const types = new Set<unknown>();
  for (const routine of reached) {
    const words = wordsOf(routine, program);
    for (const callee of program.routines) if (words.has(callee.name)) reached.add(callee);
    const used = [...routine.locals, ...program.globals].filter(({ name }) => words.has(name));
    for (const { type } of [...routine.inputs, ...routine.outputs, ...used]) types.add(type);
  }
  const routines = program.routines.filter((routine) => reached.has(routine));
  return { ...program, routines, structs: program.structs.filter((struct) => types.has(struct)) };
}

function inRoutines(cuts: (routine: Routine, program: CProgram) => Routine[]): Cuts<CProgram> {
  return (program) =>
    withOneCut(program.routines, (routine) => cuts(routine, program)).map((routines) => ({
      ...program,
      routines,
    }));
}

function inBodies(inStep?: Cuts<readonly Statement[]>): Cuts<CProgram> {
  return inRoutines((routine) =>
    smallerBodies(routine.body, inStep).map((body) => ({ ...routine, body })),
  );
}

function withOneTest(program: CProgram): CProgram[] {
  const tested = program.routines.filter(({ isTested }) => isTested);
  return (tested.length > 1 ? tested : []).map((kept) => ({
    ...program,
    routines: program.routines.map((routine) => ({ ...routine, isTested: routine === kept })),
  }));
}

/** A tested function keeps an input and an output. */
function withFewerParameters(routine: Routine, program: CProgram): Routine[] {
  const words = wordsOf(routine, program);
  return (['inputs', 'outputs'] as const).flatMap((role) =>
    routine[role]
      .filter(({ name, isPointer }) => !words.has(name) && (role === 'inputs' || isPointer))
      .map((unused) => ({ ...routine, [role]: routine[role].filter((it) => it !== unused) }))
      .filter((smaller) => smaller[role].length > 0 || !routine.isTested),
  );
}

/** The largest come first. What they leave has yet to be `pruned`. */
export const CUTS: Cuts<CProgram>[] = [
  withOneTest,
  (program) => (program.options.size > 0 ? [{ ...program, options: new Set() }] : []),
  inBodies(),
  inBodies(shorter),
  inBodies((step) =>
    withOneCut(step, (it) => smallerExpressions(it.value).map((value) => ({ ...it, value }))),
  ),
  inRoutines(withFewerParameters),
];
