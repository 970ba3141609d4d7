// An installed z3, given the formulas that say which tables for a sketch's holes explain its examples.
import { evaluate, type Model } from '../../../kernel/index.ts';
import {
  Binder,
  evaluator,
  Formulas,
  partsInOrder,
  printGetValues,
  printSmtLib,
  readValues,
  runOnExample,
  shapeOfHole,
  UnknownTable,
} from '../../../kernel/internal.ts';
import type { Solver } from './contest.ts';

/** Its default for bit-vectors, plain bit-blasting, and its general core. Each is best at some task. */
const CHECKS = [
  '(check-sat)',
  '(check-sat-using (then simplify propagate-values solve-eqs simplify bit-blast sat))',
  '(check-sat-using (then simplify smt))',
];

export const Z3: Solver = {
  name: 'z3',
  attempts(program, examples) {
    const { executable } = program;
    const formulas = new Formulas();
    const tables = executable.decisions.map((site) => new UnknownTable(formulas, site));
    // Every loop of these sketches has a bound, so all its turns are followed.
    const options = { deciders: tables.map(({ decide }) => decide), unroll: Infinity };
    const conditions = new Binder(executable).bindAll(examples).map((example) => {
      const { explains, isCutShort } = runOnExample(program, formulas, example, options);
      if (isCutShort === formulas.FALSE) return explains;
      throw new Error('an example is too long to be put to z3');
    });
    const parts = partsInOrder(conditions);
    const script = printSmtLib(conditions, parts);
    return CHECKS.map((check) => ({
      words: ['-smt2'],
      text: `${script}${check}\n${printGetValues(parts)}\n`,
      isRight(output, tests) {
        if (!output.startsWith('sat')) return false;
        const valueOf = evaluator(readValues(output));
        const model: Model = {
          learner: 'z3',
          seed: 0,
          examples: examples.length,
          explained: examples.length,
          holes: executable.ir.holes.map(shapeOfHole),
          fillings: tables.map((table) => table.filling(valueOf)),
        };
        return evaluate(program, tests, { model }).accuracy === 1;
      },
    }));
  },
};
