// The part of the generator that every language shares: a function's constructs, loops that end by
// construction, and calls. A language fills in the statements and the tests.
import type { Random } from '../../kernel/index.ts';
import { type Func, type Loop, LOOPS, type Nest, type Specification } from './specification.ts';

/** The last parameter of a function that recurses. Each call within the cycle passes one less. */
export const DEPTH = 'depth';

export interface Arm<Step, Test> {
  /** None for `default`. */
  readonly label?: number;
  readonly body: Part<Step, Test>[];
  readonly fallsThrough: boolean;
}

export interface LoopPart<Step, Test> {
  readonly kind: Loop;
  /** It belongs to this loop alone. */
  readonly counter: string;
  readonly turns: number;
  /** With one, the loop may end early. */
  readonly test?: Test;
  readonly body: Part<Step, Test>[];
}

export type Part<Step, Test> =
  | { kind: 'step'; step: Step }
  /** A call that is made only while `DEPTH` is positive. */
  | { kind: 'recursion'; step: Step }
  | LoopPart<Step, Test>
  | { kind: 'if'; test: Test; ifTrue: Part<Step, Test>[]; ifFalse: Part<Step, Test>[] }
  | { kind: 'switch'; test: Test; arms: Arm<Step, Test>[] };

/** What is around a statement. */
export interface Surroundings {
  /** Of the loops, outermost first. In its loop's body a counter is between 0 and the number of turns. */
  readonly counters: readonly string[];
  /** The most times that the statement runs in one call. */
  readonly runs: number;
}

export interface Filler<Step, Test> {
  /** Loops take fewer turns, down to one, so that no statement runs more often than this in one call. */
  readonly mostRuns: number;
  work(around: Surroundings): Step;
  /** `depth` is the text of the last argument, if the callee recurses. */
  call(callee: Func, depth: string | undefined, around: Surroundings): Step;
  condition(around: Surroundings): Test;
  /** What a switch with the labels 0 up to `labels` - 1 and a default looks at. */
  selector(labels: number, around: Surroundings): Test;
  /** A second reason for a loop to go on, if it is to have one. */
  loopTest?(around: Surroundings, counter: string): Test | undefined;
}

/** The most times that one call stands to be made in one call of its caller. */
export const MOST_RUNS_OF_A_CALL = 4;

const TOP: Surroundings = { counters: [], runs: 1 };

function isLoop(construct: string): construct is Loop {
  return LOOPS.includes(construct as Loop);
}

function loopDepthOf(nests: readonly Nest[]): number {
  return Math.max(0, ...nests.map((nest) => +isLoop(nest.construct) + loopDepthOf(nest.inside)));
}

/** The body of `func`. Each list of parts in it begins with work, so that no construct is empty. */
export function drawOutline<Step, Test>(
  { functions }: Specification,
  func: Func,
  filler: Filler<Step, Test>,
  random: Random,
): Part<Step, Test>[] {
  type Parts = Part<Step, Test>[];
  const bodies: { parts: Parts; around: Surroundings }[] = [];
  let loops = 0;

  function body(nests: readonly Nest[], around: Surroundings): Parts {
    const work = (): Parts => [{ kind: 'step', step: filler.work(around) }];
    const parts = work();
    for (const nest of nests) {
      parts.push(construct(nest, around), ...(random.below(2) ? work() : []));
    }
    bodies.push({ parts, around });
    return parts;
  }

  function loop(kind: Loop, inside: readonly Nest[], around: Surroundings): Part<Step, Test> {
    const room = Math.floor(filler.mostRuns / around.runs / 2 ** loopDepthOf(inside));
    const turns = Math.min(2 + random.below(3), Math.max(1, room));
    const counter = `i${++loops}`;
    const within = { counters: [...around.counters, counter], runs: around.runs * turns };
    return {
      kind,
      counter,
      turns,
      test: filler.loopTest?.(around, counter),
      body: body(inside, within),
    };
  }

  function construct({ construct: kind, inside }: Nest, around: Surroundings): Part<Step, Test> {
    if (isLoop(kind)) return loop(kind, inside, around);
    if (kind === 'if') {
      const [test, ifTrue] = [filler.condition(around), body(inside, around)];
      return { kind, test, ifTrue, ifFalse: random.below(3) ? body([], around) : [] };
    }
    const count = 2 + random.below(2);
    const test = filler.selector(count, around);
    const labels = random.shuffled([...new Array(count).keys(), undefined]);
    const arms = labels.map((label, at) => ({
      label,
      body: body(at === 0 ? inside : [], around),
      fallsThrough: random.below(4) === 0,
    }));
    return { kind, test, arms };
  }

  const outline = body(func.nests, TOP);
  for (const callee of functions.filter(({ name }) => func.calls.includes(name))) {
    // Only a function that calls nothing is called from inside a construct, so work does not multiply.
    const isLeaf = callee.calls.length === 0;
    const fit = bodies.filter(({ around }) => isLeaf && around.runs <= MOST_RUNS_OF_A_CALL);
    const { parts, around } = fit.length > 0 ? random.pick(fit) : { parts: outline, around: TOP };
    const isRecursive = func.recursion > 0 && callee.recursion > 0;
    const depth = isRecursive
      ? `${DEPTH} - 1`
      : callee.recursion
        ? `${callee.recursion}`
        : undefined;
    parts.splice(1 + random.below(parts.length), 0, {
      kind: isRecursive ? 'recursion' : 'step',
      step: filler.call(callee, depth, around),
    });
  }
  return outline;
}

/** The counters of all the loops, in the order of the text. */
export function countersOf(parts: readonly Part<unknown, unknown>[]): string[] {
  return parts.flatMap((part) => {
    if ('step' in part) return [];
    if (part.kind === 'if') return countersOf([...part.ifTrue, ...part.ifFalse]);
    if (part.kind === 'switch') return countersOf(part.arms.flatMap(({ body }) => body));
    return [part.counter, ...countersOf(part.body)];
  });
}
