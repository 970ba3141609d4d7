// Each target's instructions compute what they say they mean, on the processor and in any registers.
import { expect, test } from '@jest/globals';
import { describeProcessors, runNative } from '../../../../test/support/exports.ts';
import { INT_MAX, INT_MIN, UNARY } from '../../../core/operators.ts';
import { INT } from '../../../core/types.ts';
import { printAssembly } from '../assembly.ts';
import * as terms from '../languages/terms.ts';
import { RISCV64 } from '../riscv64/architecture.ts';
import { X86_64 } from '../x86-64/architecture.ts';
import { RELATIONS } from './patterns.ts';

const { binary, choice, constant, element, evaluate, leaf, substitute, symbol, unary } = terms;

const VALUES = [0, 1, -1, 3, 31, 32, -33, 2047, 2048, -2048, -2049, INT_MAX, INT_MIN];
const INPUTS = VALUES.flatMap((first, at) =>
  VALUES.map((second, other) => [first, second, at + 100, -other]),
);

const [a, b, c, d] = [0, 1, 2, 3].map(leaf);
const CONSTANTS = VALUES.map(constant);
const SIDES = [[a, b], ...CONSTANTS.map((each) => [a, each]), [constant(3), b]];
const TESTS = [
  a,
  unary('!', binary(a, '<', b)),
  ...RELATIONS.flatMap((relation) =>
    [
      [a, b],
      [a, constant(0)],
      [a, constant(-33)],
      [constant(3), b],
      [binary(a, '&', b), constant(0)],
      [binary(constant(INT_MIN + 1), '&', a), constant(0)],
    ].map(([left, right]) => binary(left, relation, right)),
  ),
];
const TERMS = [
  ...CONSTANTS,
  ...Object.keys(UNARY).map((operator) => unary(operator, a)),
  ...Object.keys(terms.WORD).flatMap((operator) =>
    SIDES.map(([left, right]) => binary(left, operator, right)),
  ),
  ...TESTS.flatMap((each) => [unary('!', each), choice(each, c, d)]),
  ...[1, 3, 4].flatMap((count) => {
    const scaled = binary(a, '<<', constant(count));
    return [binary(scaled, '+', b), binary(scaled, '-', constant(INT_MAX))];
  }),
  binary(binary(a, '+', b), '+', constant(INT_MIN)),
  binary(binary(a, 'high', constant(-1840700269)), '>>', constant(2)),
  binary(a, '>>', binary(b, '&', constant(31))),
];

/** Of a term's values on all inputs, but those on which it divides by zero. */
function digestOf(term) {
  const values = INPUTS.map((input) => {
    try {
      return evaluate(term, { leaf: (at) => input[at] });
    } catch {
      return 0;
    }
  });
  return values.reduce((digest, value) => (Math.imul(digest, 1_000_003) + value) | 0, 0);
}

function driverFor(cases) {
  const names = cases.map(({ name }) => name);
  return `#include <stdio.h>
    int input[4], inputs[][4] = {${INPUTS.map((input) => `{${input}}`)}};
    int ${names.map((name) => `${name}(void)`)}, (*cases[])(void) = {${names}};
    char divides[] = {${cases.map(({ form }) => +!!terms.WORD[form.meaning.operator]?.divides)}};
    int main(void) {
      for (int at = 0; at < ${cases.length}; at++) {
        unsigned digest = 0;
        for (int row = 0; row < ${INPUTS.length}; row++) {
          for (int k = 0; k < 4; k++) input[k] = inputs[row][k];
          digest = digest * 1000003 + (divides[at] && !input[1] ? 0 : cases[at]());
        }
        printf("%d\\n", digest);
      }
    }`;
}

describeProcessors('an instruction', (to) => {
  const architecture = { riscv64: RISCV64, 'x86-64': X86_64 }[to];
  const { selector, conventions } = architecture;
  const free = conventions.allocatable.filter((each) => !conventions.calleeSaved.includes(each));
  const operation = (form, result, operands = []) => ({
    kind: 'operation',
    operation: form,
    result,
    operands,
  });
  const returned = (value) => [
    operation(selector.operation(constant(value)).form, conventions.result),
    { kind: 'return' },
  ];

  /** Each case's `code` runs once its `registers` hold the input, and returns its form's meaning. */
  async function expectMeanings(unnamed) {
    const cases = unnamed.map((each, at) => ({ ...each, name: `case${at}` }));
    const functions = cases.map(({ name, registers, code }) => {
      const loads = registers.map((result, at) => {
        const { form } = selector.addressing(element(symbol('input'), constant(at)), INT);
        return { kind: 'load', addressing: form, operands: [], result };
      });
      const frame = { size: 0, saved: [], arrays: 0 };
      return { name, line: 0, linkage: 'global', frame, code: [...loads, ...code] };
    });
    const origin = { source: { name: 'cases', text: '' }, heading: [] };
    const text = `${printAssembly({ data: [], functions }, architecture, origin).join('\n')}\n`;
    const { printed } = await runNative(to, { 'cases.s': text, 'driver.c': driverFor(cases) });
    const digests = printed.split('\n').map(Number);
    const wrong = cases.filter(({ digest }, at) => digests[at] !== digest);
    expect(wrong.map(({ form, code }) => [form.meaning, code[0]])).toEqual([]);
  }

  test('means the term that it was selected for', () => {
    const selected = [
      ...TERMS.map((term) => [term, selector.operation(term)]),
      ...TESTS.map((term) => [binary(term, '!=', constant(0)), selector.condition(term)]),
    ];
    for (const [term, { form, operands }] of selected) {
      const covered = substitute(form.meaning, (at) => operands[at]);
      expect([term, digestOf(covered)]).toEqual([term, digestOf(term)]);
    }
  });

  test('computes its meaning, whichever register takes the result', () =>
    expectMeanings(
      TERMS.flatMap((term) => {
        const { form, operands } = selector.operation(term);
        const { clobbers = [], meaning } = form;
        const others = free.filter((each) => !clobbers.includes(each));
        const registers = others.slice(0, operands.length);
        const digest = digestOf(meaning);
        return [...registers, ...clobbers, others.at(-1)].map((result) => {
          const move = { kind: 'move', result: conventions.result, operands: [result] };
          const code = [operation(form, result, registers), move, { kind: 'return' }];
          return { form, digest, registers, code };
        });
      }),
    ));

  test('branches where its meaning holds, and negated where it does not', () =>
    expectMeanings(
      TESTS.flatMap((term) => {
        const { form, operands } = selector.condition(term);
        const registers = free.slice(0, operands.length);
        return [form, form.negated()].map((condition, isNegated) => {
          const code = [
            { kind: 'branch', condition, operands: registers, label: 1 },
            ...returned(isNegated),
            { kind: 'label', label: 1 },
            ...returned(1 - isNegated),
          ];
          return { form, digest: digestOf(form.meaning), registers, code };
        });
      }),
    ));
});
