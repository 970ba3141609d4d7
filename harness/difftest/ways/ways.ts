// Everything that is compared with the exact engine, and every check beside that.
import type { Check, Way } from '../case.ts';
import { SOFT_CHECKS } from '../soft/checks.ts';
import { COQ } from './coq.ts';
import { DENSE, FILLED, INTERPRETER, IR, WASM } from './engines.ts';
import { FORMULAS } from './formulas.ts';
import { GCC } from './gcc.ts';
import { PROPERTIES } from './properties.ts';
import { assemblerFor, exported, gccWith, PYTHON } from './whole-programs.ts';

export const WAYS: readonly Way[] = [
  INTERPRETER,
  { ...WASM, sharesIr: true },
  { ...IR, sharesIr: true },
  FILLED,
  FORMULAS,
  { ...DENSE, sharesIr: true },
  exported('c', { to: 'c' }, gccWith('-Wall', '-Werror')),
  exported('c-unchecked', { to: 'c', unchecked: true }, gccWith('-Wall', '-Werror')),
  exported('python', { to: 'python' }, PYTHON),
  exported('riscv64', { to: 'riscv64' }, assemblerFor('riscv64')),
  exported('riscv64-unchecked', { to: 'riscv64', unchecked: true }, assemblerFor('riscv64')),
  exported('x86-64', { to: 'x86-64' }, assemblerFor('x86-64')),
  exported('x86-64-unchecked', { to: 'x86-64', unchecked: true }, assemblerFor('x86-64')),
  COQ,
  GCC,
];

export const CHECKS: readonly Check[] = [...SOFT_CHECKS, PROPERTIES];
