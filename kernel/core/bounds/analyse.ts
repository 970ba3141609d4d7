// Follows the bounds of variables through every routine, so that an export spends a wrapper or a check
// only where it might be needed.
import { evaluation, placeOf, storedBy } from '../build.ts';
import type { Core, Effect, Expression, Loop, Statement } from '../core.ts';
import type { Footprints } from '../footprints.ts';
import { isScalar } from '../queries.ts';
import { everyRoutine } from '../rewrite.ts';
import { union, variablesOf } from '../variables.ts';
import { variablesAssignedBy } from '../walk.ts';
import { exactly } from './bounds.ts';
import { Estimator, type Sizing } from './estimator.ts';
import {
  type Facts,
  forgetting,
  isSettled,
  learning,
  meeting,
  NO_FACTS,
  widening,
} from './facts.ts';

/** Each loop goes through those inside it several times, so deeper ones start from knowing nothing. */
const DEEPEST_FOLLOWED = 4;

/** The loops and switches around a statement. */
interface Surroundings {
  readonly loops: number;
  /** Where the facts at each `break` and `continue` are gathered. */
  readonly break?: { facts: Facts };
  readonly continue?: { facts: Facts };
  /** The facts with which the innermost switch jumps to a label. */
  readonly atSwitch?: Facts;
}

export function analyse(core: Core, footprints: Footprints, sizing: Sizing): Estimator {
  const estimator = new Estimator(sizing);

  function withoutCalls(node: Expression, facts: Facts): Facts {
    return forgetting(facts, footprints.ofCallsIn(node).writes);
  }

  function past(node: Expression, facts: Facts): Facts {
    return withoutCalls(node, estimator.pastIndexesOf(node, facts));
  }

  function split(test: Expression, facts: Facts): Facts[] {
    return estimator.split(test, withoutCalls(test, facts)).map((each) => past(test, each));
  }

  function evaluate(node: Effect, before: Facts): Facts {
    if (node.kind === 'assert') {
      const [holds, fails] = split(node.operand, before);
      for (const value of node.refusal?.values ?? []) estimator.estimate(value, fails);
      return holds;
    }
    const called = footprints.ofCallsIn(node).writes;
    const facts = forgetting(before, called);
    estimator.estimateOperands(node, facts);
    const stored = node.kind === 'assign' && estimator.estimate(storedBy(node), facts);
    const assigned = variablesOf(variablesAssignedBy(node));
    const after = forgetting(estimator.pastIndexesOf(node, facts), union(called, assigned));
    return stored && isScalar(node.place) ? learning(after, node.place.variable, stored) : after;
  }

  function followLoop(node: Loop, before: Facts, around: Surroundings): Facts {
    const entry = node.kind === 'for' ? followAll(node.start, before, around) : before;
    let head = around.loops < DEEPEST_FOLLOWED ? entry : NO_FACTS;
    for (;;) {
      const jumps = { break: { facts: undefined }, continue: { facts: undefined } };
      let [facts, done] = node.kind !== 'do' && node.test ? split(node.test, head) : [head];
      facts = follow(node.body, facts, { ...around, ...jumps, loops: around.loops + 1 });
      facts = meeting(facts, jumps.continue.facts);
      if (node.kind === 'for') facts = followAll(node.step, facts, around);
      if (node.kind === 'do') [facts, done] = split(node.test, facts);
      const widened = widening(head, facts);
      if (isSettled(head, widened)) return meeting(done, jumps.break.facts);
      head = widened;
    }
  }

  function follow(node: Statement, facts: Facts, around: Surroundings): Facts {
    switch (node.kind) {
      case 'remark':
        return facts;
      case 'declare': {
        const { variable, cells, target, span } = node;
        if (target) return evaluate({ kind: 'point', variable, value: target, span }, facts);
        const before = cells.reduce((known, { value }) => withoutCalls(value, known), facts);
        const [first = exactly(0)] = cells.map(({ value }) => estimator.estimate(value, before));
        const after = cells.reduce((known, { value }) => past(value, known), before);
        return isScalar(placeOf(variable)) ? learning(after, variable, first) : after;
      }
      case 'block': {
        const after = followAll(node.body, facts, around);
        return node.initialises ? meeting(facts, after) : after;
      }
      case 'if': {
        let [rest, ends]: Facts[] = [facts, undefined];
        for (const { test, body } of node.arms) {
          const [holds, fails] = split(test, rest);
          [rest, ends] = [fails, meeting(ends, follow(body, holds, around))];
        }
        return meeting(ends, node.otherwise ? follow(node.otherwise, rest, around) : rest);
      }
      case 'while':
      case 'do':
      case 'for':
        return followLoop(node, facts, around);
      case 'switch': {
        const atSwitch = evaluate(evaluation(node.subject), facts);
        const exit = { facts: atSwitch };
        const end = follow(node.body, undefined, { ...around, break: exit, atSwitch });
        return meeting(end, exit.facts);
      }
      case 'case':
        return meeting(facts, around.atSwitch);
      case 'break':
      case 'continue':
        around[node.kind]!.facts = meeting(around[node.kind]!.facts, facts);
        return undefined;
      case 'return':
        if (node.value) evaluate(evaluation(node.value), facts);
        return undefined;
      default:
        return evaluate(node, facts);
    }
  }

  function followAll(body: readonly Statement[], facts: Facts, around: Surroundings): Facts {
    return body.reduce((known, node) => follow(node, known, around), facts);
  }

  for (const { body } of everyRoutine(core)) followAll(body, NO_FACTS, { loops: 0 });
  return estimator;
}
