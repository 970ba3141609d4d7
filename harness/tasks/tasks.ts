import { add } from './add.ts';
import { autokey } from './autokey.ts';
import { automaton } from './automaton.ts';
import { cellular } from './cellular.ts';
import { convolutional } from './convolutional.ts';
import { diff } from './diff.ts';
import { editDistance } from './edit-distance.ts';
import { euclid } from './euclid.ts';
import { hull } from './hull.ts';
import { insertion } from './insertion.ts';
import { josephus } from './josephus.ts';
import { life } from './life.ts';
import { luhn } from './luhn.ts';
import { majority } from './majority.ts';
import { parity } from './parity.ts';
import { postfix } from './postfix.ts';
import { remainder } from './remainder.ts';
import { scrabble } from './scrabble.ts';
import { sort } from './sort.ts';
import { subarray } from './subarray.ts';
import type { Task } from './task.ts';
import { turtle } from './turtle.ts';
import { windows } from './windows.ts';

/** One for each folder of `datasets/`, in the order of its README. */
export const TASKS: readonly Task[] = [
  sort,
  add,
  windows,
  insertion,
  parity,
  remainder,
  automaton,
  diff,
  cellular,
  subarray,
  editDistance,
  euclid,
  postfix,
  luhn,
  scrabble,
  convolutional,
  majority,
  life,
  josephus,
  autokey,
  turtle,
  hull,
];
