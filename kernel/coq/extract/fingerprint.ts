// A digest of a definition's type and body and of all that it calls, whatever they are named.
// Two definitions with one fingerprint are the same function.
import { createHash } from 'node:crypto';
import { remembered } from '../../core/remembered.ts';
import { childrenOf, type Constructor, type Definition, type Term } from './core.ts';
import { type DataTypes, stemOf } from './data-types.ts';
import type { Global } from './lower.ts';
import type { MlType } from './miniml.ts';

/** No function of the library that is replaced reaches more definitions. */
const MOST_REACHED = 80;

export function fingerprintOf(global: Global, types: DataTypes): string | undefined {
  const variables = new Map<Term, number>();
  const reached = new Map<Definition, number>([[global, 0]]);
  const numbered = <Key>(known: Map<Key, number>, key: Key): number =>
    remembered(known, key, () => known.size);

  function typeText(type: MlType): string {
    if (type.kind === 'arrow') return `(${typeText(type.from)}>${typeText(type.to)})`;
    if (type.kind !== 'named') return type.kind === 'parameter' ? `${type.index}` : type.kind;
    const { native, classes } = types.byName.get(type.name)!;
    return `${native ?? classes.length}(${type.args.map(typeText).join()})`;
  }

  function tagText(tag: Constructor | undefined): string {
    if (tag?.form !== 'class') return tag?.form ?? '_';
    return `${stemOf(tag.name)}.${types.byTag.get(tag.name)!.index}`;
  }

  function labelOf(term: Term): unknown {
    const bound = (all: readonly Term[]): number[] => all.map((each) => numbered(variables, each));
    if (term.kind === 'variable') return bound([term]);
    if (term.kind === 'let') return bound([term.variable]);
    if (term.kind === 'match') {
      return term.arms.map((arm) => [tagText(arm.tag), bound(arm.variables)]);
    }
    if (term.kind === 'local') return term.functions.map((each) => numbered(reached, each));
    if (term.kind === 'call') return numbered(reached, term.callee);
    if (term.kind === 'construct') return tagText(term.tag);
    if (term.kind === 'literal') return `${typeof term.value} ${term.value}`;
    return term.kind === 'primitive' ? term.name : '';
  }

  function shapeOf(term: Term): unknown {
    return [term.kind, labelOf(term), ...childrenOf(term).map(shapeOf)];
  }

  const hash = createHash('sha256').update(typeText(global.type));
  for (const definition of reached.keys()) {
    if (reached.size > MOST_REACHED || 'obstacle' in definition) return undefined;
    hash.update(JSON.stringify([...definition.parameters, definition.body].map(shapeOf)));
  }
  return hash.digest('base64url').slice(0, 16);
}
