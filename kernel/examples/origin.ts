// A table's cell `12` is a number or a text, as its variable's type decides. So the input and the output
// of a row each keep a hidden link to it, through which it is read again once the types are known.
import type { Example } from './example.ts';
import type { Side } from './names.ts';
import type { Fault } from './rules.ts';

/** How a variable reads its cells: as integers, as real numbers, or as plain `char` with so many dimensions. */
export type Reading = 'integers' | 'reals' | number;

export interface Origin {
  /**
   * One side's values, as JSON would give them. A value that was changed since it was read is kept,
   * and so is one whose name has no reading, since the sketch does not know it.
   */
  reread(
    side: Side,
    values: Example['output'],
    readingOf: (name: string) => Reading | undefined,
  ): Example['output'];
  refuse(fault: Fault): never;
}

/** The cell that a list was read from. A list keeps its own link, since it may be put into another input. */
export interface ListOrigin {
  /** The cell's text, unless the list was changed since it was read. */
  textOf(list: object): string | undefined;
}

/** Its constructor returns the object that it is given, so a subclass adds its fields to that object. */
class Existing {
  constructor(object: object) {
    return object;
  }
}

/** A private field shows in no listing or comparison, and is far quicker to add than a hidden property. */
function hiddenLink<Target>(): [
  targetOf: (object: object) => Target | undefined,
  linked: <Given extends object>(object: Given, target?: Target) => Given,
] {
  class Linked extends Existing {
    readonly #target: Target;

    constructor(object: object, target: Target) {
      super(object);
      this.#target = target;
    }

    static targetOf = (object: object): Target | undefined =>
      #target in object ? object.#target : undefined;
  }
  return [
    Linked.targetOf,
    (object, target) => {
      if (target) new Linked(object, target);
      return object;
    },
  ];
}

export const [originOf, withOrigin] = hiddenLink<Origin>();
export const [originOfList, listWithOrigin] = hiddenLink<ListOrigin>();

/** The input of an example from a file keeps that file's folder, where its paths start. */
export const [folderOf, withFolder] = hiddenLink<string>();
