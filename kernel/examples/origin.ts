// A table's cell `12` is a number or a text, as its variable's type decides. So the input and the output
// of a row each keep a hidden link to it, through which it is read again once the types are known.
import type { Example } from './example.ts';
import type { Side } from './names.ts';
import type { Fault } from './rules.ts';

export interface Origin {
  /**
   * One side's values, as JSON would give them. `charRank` counts the dimensions of a variable of plain
   * `char`, and gives nothing for any other. A value that was changed since it was read is kept.
   */
  reread(
    side: Side,
    values: Example['output'],
    charRank: (name: string) => number | undefined,
  ): Example['output'];
  refuse(fault: Fault): never;
}

/** Its constructor returns the object that it is given, so a subclass adds its fields to that object. */

class Existing {
  constructor(object: object) {
    return object;
  }
}

/** A private field shows in no listing or comparison, and is far quicker to add than a hidden property. */
class Linked extends Existing {
  readonly #origin: Origin;

  constructor(values: object, origin: Origin) {
    super(values);
    this.#origin = origin;
  }

  static originOf(values: object): Origin | undefined {
    return #origin in values ? values.#origin : undefined;
  }
}

export function originOf(values: object): Origin | undefined {
  return Linked.originOf(values);
}

export function withOrigin<Values extends object>(values: Values, origin?: Origin): Values {
  if (origin) new Linked(values, origin);
  return values;
}
