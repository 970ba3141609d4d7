// From a prefix tree that has been merged into a machine, to a table for each decision.
import { group, groups, least, sum } from 'd3-array';
import type { Filling } from '../../dvm/model/model.ts';
import { compareTuples } from '../../dvm/model/tuples.ts';
import type { Problem } from '../problem.ts';
import { type TableEntry, tableOf } from '../tables/tables.ts';
import type { Labels } from './labels.ts';
import type { PrefixTree } from './prefix-tree.ts';
import type { Letter } from './traces.ts';

/** Its `tuple` may still have a letter in place of that letter's label. */
type Entry = TableEntry & Pick<Letter, 'labelAt'>;

/** States that have no value yet take the free ones breadth first, so a counter's are in their natural order. */
function entriesOf(
  tree: PrefixTree,
  { stateAt, states }: Labels,
  letters: readonly Letter[],
  classes: readonly number[],
): Entry[] {
  const members = group(letters, (_, letter) => classes[letter]);
  const free = states.filter((value) => !tree.named.has(value));
  const values = new Map(tree.values);
  const entries: Entry[] = [];
  const nodes = tree.roots;
  for (const node of nodes) {
    const edges = tree
      .edgesOf(node)
      .flatMap(({ letter, to }) => members.get(letter)!.map((member) => ({ ...member, to })))
      .sort(
        (first, second) =>
          first.decision - second.decision || compareTuples(first.tuple, second.tuple),
      );
    for (const { decision, tuple, labelAt, to } of edges) {
      if (!values.has(to)) {
        values.set(to, free.shift()!);
        nodes.push(to);
      }
      const observed = tuple.map((value, at) =>
        at === stateAt[decision] ? values.get(node)! : value,
      );
      entries.push({ decision, tuple: observed, labelAt, outcome: values.get(to)! });
    }
  }
  return entries;
}

/** Where a hole sorts letters into kinds for the machine, each gets the label whose entries suit it best. */
function labelled(
  entries: readonly Entry[],
  letters: readonly Letter[],
  { outcomes }: Problem,
): TableEntry[] {
  const known = new Map<string, TableEntry>();
  const keyOf = ({ decision, tuple }: TableEntry): string => `${decision} ${tuple.join()}`;
  const add = (entry: TableEntry): unknown =>
    known.has(keyOf(entry)) || known.set(keyOf(entry), entry);
  // One conflict outweighs all agreements.
  const costOf = (entry: TableEntry): number => {
    const other = known.get(keyOf(entry));
    return !other ? 0 : other.outcome === entry.outcome ? -1 : entries.length;
  };
  entries.filter(({ labelAt }) => labelAt < 0).forEach(add);
  const unlabelled = entries.filter(({ labelAt }) => labelAt >= 0);
  const columns = groups(unlabelled, ({ tuple, labelAt }) => tuple[labelAt]);
  for (const [letter, column] of columns.sort(
    (first, second) => second[1].length - first[1].length,
  )) {
    const under = (label: number): TableEntry[] =>
      column.map((entry) => ({ ...entry, tuple: entry.tuple.with(entry.labelAt, label) }));
    const { decision, tuple } = letters[letter];
    const outcome = least(outcomes[decision], (label) => sum(under(label), costOf))!;
    [{ decision, tuple, outcome }, ...under(outcome)].forEach(add);
  }
  return [...known.values()];
}

/** `classes` gives for each letter the one that stands for it in the tree. */
export function tablesOf(
  problem: Problem,
  tree: PrefixTree,
  labels: Labels,
  letters: readonly Letter[],
  classes: readonly number[],
): Filling[] {
  const entries = labelled(entriesOf(tree, labels, letters, classes), letters, problem);
  return problem.outcomes.map((_, at) =>
    tableOf(entries.filter(({ decision }) => decision === at)),
  );
}
