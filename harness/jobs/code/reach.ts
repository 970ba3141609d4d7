// The code that some names can reach, statement by statement, as a bundler's tree shaking finds it. A
// bundler would not do here, since its output changes with its version and with the order of the files.
import { digest } from '../digest.ts';
import { Linker, type Placed, type Target } from './linker.ts';
import type { Statement } from './statement.ts';

/** A name at the top level of a built module. */
export interface Root {
  readonly path: string;
  readonly name: string;
}

/** A list of which only one item is used. */
export interface Choice extends Root {
  readonly index: number;
}

export interface Reach {
  /** The same whatever the comments, the layout and the types, and whichever file holds each statement. */
  readonly hash: string;
  has(root: Root): boolean;
}

const linker = new Linker();
const changeable = new Map<Statement, Statement[]>();

function statementAt({ name, path }: Root): Statement {
  const [target] = linker.meaningOf(name, path);
  if (!target?.placed) throw new Error(`${path} does not declare ${name}`);
  return target.placed.statement;
}

function statementsNamed(names: ReadonlySet<string>, path: string): Placed[] {
  return [...names]
    .flatMap((name) => linker.meaningOf(name, path))
    .flatMap(({ placed }) => placed ?? []);
}

/** The variables that a declaration changes while its module loads, as one that fills a registry does. */
function changeableBy({ statement: first, path: home }: Placed): Statement[] {
  if (first.kind !== 'variable') return [];
  if (changeable.has(first)) return changeable.get(first)!;
  const named = statementsNamed(first.facts.called, home);
  const isPassedOn = named.some(({ statement }) => statement.facts.changesArgument);
  const changed = isPassedOn ? named : [];
  // A map's iterator also visits what is added on the way.
  const run = new Map([[first, home]]);
  for (const [{ facts }, path] of run) {
    changed.push(...statementsNamed(facts.changed, path));
    for (const next of statementsNamed(facts.called, path)) {
      run.set(next.statement, next.path);
    }
  }
  const variables = changed
    .map(({ statement }) => statement)
    .filter((statement) => statement.kind === 'variable' && statement !== first);
  changeable.set(first, variables);
  return variables;
}

/** A list that is not a plain one of names is taken whole. */
function chosenItems(choices: readonly Choice[]): Map<Statement, string> {
  return new Map(
    choices.flatMap((choice) => {
      const item = linker.moduleAt(choice.path).lists.get(choice.name)?.[choice.index];
      return item ? [[statementAt(choice), item] as const] : [];
    }),
  );
}

export function reachOf(roots: readonly Root[], choices: readonly Choice[] = []): Reach {
  const items = chosenItems(choices);
  const entries = roots.map(({ path }) => path);
  // Statements are known by the order in which they are met, so their files do not count.
  const numbers = new Map<Statement, number>();
  const reached: Placed[] = [];
  const link = ({ label, placed }: Target): unknown => {
    if (placed && !numbers.has(placed.statement)) {
      numbers.set(placed.statement, reached.push(placed));
    }
    return [label, placed && numbers.get(placed.statement)];
  };
  const describe = ({ statement, path }: Placed): unknown => {
    const item = items.get(statement);
    if (item) return linker.meaningOf(item, path).map(link);
    const loads = [...statement.facts.loads.values()];
    entries.push(...linker.ownAmong(loads, path));
    return [
      statement.hash,
      [...statement.facts.names].map((name) => linker.meaningOf(name, path).map(link)),
      loads.map((from) => linker.follow({ from }, path).map(link)),
    ];
  };
  // Nothing need name these for them to matter, and so may their order.
  const hasEffect = (placed: Placed): boolean =>
    placed.statement.kind === 'action' ||
    changeableBy(placed).some((variable) => numbers.has(variable));

  const starts = roots.map((root) =>
    link({ label: root.name, placed: { statement: statementAt(root), path: root.path } }),
  );
  const descriptions: unknown[] = [];
  let effects: unknown[] = [];
  while (descriptions.length < reached.length) {
    while (descriptions.length < reached.length) {
      descriptions.push(describe(reached[descriptions.length]));
    }
    const loaded = linker.loadedWith(entries);
    effects = loaded.filter(hasEffect).map((placed) => link({ label: '', placed }));
  }
  return {
    hash: digest([starts, descriptions, effects]),
    has: (root) => numbers.has(statementAt(root)),
  };
}
