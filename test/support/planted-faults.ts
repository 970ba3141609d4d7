// Faults such as a slip of the hand would make, each as a change to one built module of the kernel.
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_FOLDER } from '../../kernel/index.ts';

/** `way` is one that can see it. The quick ones are planted in every run of the tests. */
export const PLANTED_FAULTS = [
  {
    name: 'the compiler does not clear a local array that has initial values',
    module: 'dvm/ir/statements.js',
    change: ['variable.dimensions.length === 0 && cells.length > 0', 'cells.length > 0'],
    way: 'python',
  },
  {
    name: 'the compiler takes i <= n for a counted loop, which stops at n',
    module: 'dvm/ir/counted-loops.js',
    change: ["test.operator !== '<'", "test.operator[0] !== '<'"],
    way: 'gcc',
  },
  {
    name: 'JavaScript multiplies in doubles, and loses the low bits',
    module: 'core/operators.js',
    change: ['apply: Math.imul', 'apply: (left, right) => (left * right) | 0'],
    way: 'wasm',
  },
  {
    name: "WebAssembly's select lets one arm see what the other wrote",
    module: 'dvm/exact/wasm/simplify.js',
    change: ['flow.assign(target, before[index])', 'before[index]'],
    way: 'wasm',
    isQuick: true,
  },
  {
    name: 'the soft engine does not condition a value on the test that it passed',
    module: 'dvm/soft/states.js',
    change: ['cells[address] = softOrCertain(posterior, values);', ''],
    way: 'gradient-sum',
  },
  {
    name: "the dense engine steps between rows by an array's height",
    module: 'dvm/dense/machine.js',
    change: ['row * lengths[1]', 'row * lengths[0]'],
    way: 'dense',
  },
  {
    name: "the slope of the circuit's reciprocal lacks a factor",
    module: 'dvm/soft/circuit.js',
    change: ['slope * values[out] * values[out]', 'slope * values[out]'],
    way: 'gradient-merged',
    isQuick: true,
  },
  {
    name: "a wave's gradient does not count from its centre",
    module: 'dvm/model/encoders.js',
    change: ['byPhase * (tuple[at] - centres[at])', 'byPhase * tuple[at]'],
    way: 'gradient-network',
    isQuick: true,
  },
  {
    name: 'exported C lets an index be the length of its array',
    module: 'targets/c/support.js',
    change: ['index >= length', 'index > length'],
    way: 'c',
  },
  {
    name: 'exported Python wraps a signed char as a short',
    module: 'targets/python/arithmetic.js',
    change: ['${8 * bytes}', '16'],
    way: 'python',
  },
  {
    name: 'WebAssembly compares unsigned values as signed ones',
    module: 'dvm/exact/wasm/operators.js',
    change: ["'u<': OP.ltUnsigned", "'u<': OP.lt"],
    way: 'wasm',
  },
  {
    name: 'pointers into two arrays are equal if their offsets are',
    module: 'core/passes/references.js',
    change: [
      'if (left.variable === right.variable)',
      "if (operator === '==' || left.variable === right.variable)",
    ],
    way: 'core',
  },
  {
    name: 'printf does not count the sign in a width',
    module: 'language/checker/standard.js',
    change: ['1 + (sign != 0)', '1'],
    way: 'gcc',
  },
];

/** The module's text with the fault in it. Throws unless the change applies in just one place. */
export function withFault({ module, change: [right, wrong] }) {
  const pieces = readFileSync(join(PACKAGE_FOLDER, 'dist/kernel', module), 'utf8').split(right);
  if (pieces.length !== 2) throw new Error(`${module} has '${right}' ${pieces.length - 1} times`);
  return pieces.join(wrong);
}

/** Copies the build into `folder` with the fault in it, and gives the copy's `harness`. */
export function plant(fault, folder: string) {
  for (const name of ['dist', 'package.json']) {
    const filter = (path) => !path.endsWith('.d.ts');
    cpSync(join(PACKAGE_FOLDER, name), join(folder, name), { recursive: true, filter });
  }
  for (const name of ['node_modules', 'datasets', 'harness']) {
    symlinkSync(join(PACKAGE_FOLDER, name), join(folder, name));
  }
  writeFileSync(join(folder, 'dist/kernel', fault.module), withFault(fault));
  return join(folder, 'dist/harness/bin.js');
}
