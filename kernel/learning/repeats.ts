// Examples that ask what another has asked: they either repeat it or contradict it.
import type { BoundExample } from '../dvm/binding.ts';
import { rangeOf } from '../dvm/model/tuples.ts';

function areEqual(first: readonly number[], second: readonly number[]): boolean {
  return (
    first === second ||
    (first.length === second.length && first.every((value, index) => value === second[index]))
  );
}

/** Whether they start alike and ask for the same cells. */
function askTheSame(first: BoundExample, second: BoundExample): boolean {
  return (
    first.layout === second.layout &&
    areEqual(first.input.values, second.input.values) &&
    areEqual(first.expected.addresses, second.expected.addresses)
  );
}

function hashOf(values: ArrayLike<number>, hash: number): number {
  for (let index = 0; index < values.length; index++) {
    hash = Math.imul(hash ^ (hash >>> 15) ^ values[index], 0x9e3779b1) + 1;
  }
  return hash >> 2;
}

/** Each example once, except where examples with one input disagree: there, each copy is a vote. */
export function withoutRepeats(all: BoundExample[]): {
  examples: BoundExample[];
  contradictions: number;
  /** How often an example was given, where that is more than once and it is kept once. */
  copies: Map<BoundExample, number>;
} {
  const groups = new Map<number, BoundExample[]>();
  all.forEach((each) => {
    // Different questions with one hash take the next free keys.
    let key = hashOf(
      each.input.values,
      hashOf(each.layout.sizes, hashOf(each.expected.addresses, 0)),
    );
    let group = groups.get(key);
    while (group && !askTheSame(group[0], each)) group = groups.get(++key);
    if (group) group.push(each);
    else groups.set(key, [each]);
  });
  const examples: BoundExample[] = [];
  const copies = new Map<BoundExample, number>();
  let contradictions = 0;
  groups.forEach((group) => {
    const { values } = group[0].expected;
    if (group.length === 1 || group.every(({ expected }) => areEqual(expected.values, values))) {
      if (group.length > 1) copies.set(group[0], group.length);
      return void examples.push(group[0]);
    }
    const votes = new Map<string, number>();
    for (const each of group) {
      const output = each.expected.values.join();
      votes.set(output, (votes.get(output) ?? 0) + 1);
      examples.push(each);
    }
    contradictions += group.length - rangeOf([...votes.values()]).high;
  });
  return { examples, contradictions, copies };
}
