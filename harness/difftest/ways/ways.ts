// Everything that is compared with the exact engine, and every check beside that.
import type { Check, Way } from '../case.ts';
import { SOFT_CHECKS } from '../soft/checks.ts';
import { COQ } from './coq.ts';
import { DENSE, FILLED, IR, WASM } from './engines.ts';
import { GCC } from './gcc.ts';
import { exported, gccWith, PYTHON } from './whole-programs.ts';

export const WAYS: readonly Way[] = [
  WASM,
  IR,
  FILLED,
  DENSE,
  exported('c', { to: 'c' }, gccWith('-Wall', '-Werror')),
  exported('c-unchecked', { to: 'c', unchecked: true }, gccWith('-Wall', '-Werror')),
  exported('python', { to: 'python' }, PYTHON),
  COQ,
  GCC,
];

export const CHECKS: readonly Check[] = [...SOFT_CHECKS];
