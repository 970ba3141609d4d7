// The random values that examples are made of. Every range includes both its ends.
import type { Random } from '../../kernel/index.ts';

export function between(random: Random, low: number, high: number): number {
  return low + random.below(high - low + 1);
}

export function integers(random: Random, length: number, low: number, high: number): number[] {
  return Array.from({ length }, () => between(random, low, high));
}

export function digits(random: Random, length: number): number[] {
  return integers(random, length, 0, 9);
}

export function bits(random: Random, length: number): number[] {
  return integers(random, length, 0, 1);
}

export function shuffled(random: Random, values: readonly number[]): number[] {
  const left = [...values];
  return values.flatMap(() => left.splice(random.below(left.length), 1));
}

/** 0, 1, … `count` − 1. */
export function naturals(count: number): number[] {
  return [...Array(count).keys()];
}
