// Immutable sets of small numbers. A changed set shares all that it can with the old one, and is the old one
// if nothing changed, so thousands of blocks can each have a set of thousands.

/** A tree of 32-bit words. Word 0 is the root's, and word n is word (n - 1) >> 1 of `odd` or `even`. */
export type NumberSet =
  { readonly bits: number; readonly odd: NumberSet; readonly even: NumberSet } | undefined;

function rebuilt(old: NumberSet, bits: number, odd: NumberSet, even: NumberSet): NumberSet {
  if (old?.bits === bits && old.odd === odd && old.even === even) return old;
  return bits !== 0 || odd || even ? { bits, odd, even } : undefined;
}

export function has(set: NumberSet, member: number): boolean {
  for (let word = member >> 5; set && word > 0; word = (word - 1) >> 1) {
    set = word & 1 ? set.odd : set.even;
  }
  return set !== undefined && (set.bits & (1 << member)) !== 0;
}

export function withMember(set: NumberSet, member: number, isIn: boolean): NumberSet {
  return has(set, member) === isIn ? set : flipped(set, member >> 5, 1 << member);
}

function flipped(set: NumberSet, word: number, bit: number): NumberSet {
  const bits = set?.bits ?? 0;
  if (word === 0) return rebuilt(set, bits ^ bit, set?.odd, set?.even);
  return word & 1
    ? rebuilt(set, bits, flipped(set?.odd, (word - 1) >> 1, bit), set?.even)
    : rebuilt(set, bits, set?.odd, flipped(set?.even, (word - 1) >> 1, bit));
}

/** It is `first` itself if `second` adds nothing. */
export function union(first: NumberSet, second: NumberSet): NumberSet {
  if (!first || !second || first === second) return first ?? second;
  const odd = union(first.odd, second.odd);
  return rebuilt(first, first.bits | second.bits, odd, union(first.even, second.even));
}

export function members(set: NumberSet): number[] {
  const found: number[] = [];
  const collect = (tree: NumberSet, word: number, stride: number): void => {
    if (!tree) return;
    for (let { bits } = tree; bits !== 0; bits &= bits - 1) {
      found.push(32 * word + 31 - Math.clz32(bits & -bits));
    }
    collect(tree.odd, word + stride, 2 * stride);
    collect(tree.even, word + 2 * stride, 2 * stride);
  };
  collect(set, 0, 1);
  return found;
}
