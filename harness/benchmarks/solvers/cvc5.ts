// An installed cvc5, given the examples of a sketch that is one hole, and a SyGuS grammar of our operators.
import { spawnSync } from 'node:child_process';
import type { Example } from '../../../kernel/index.ts';
import { observedTypes } from '../../../kernel/internal.ts';
import type { Solver } from './contest.ts';

const WORD = '(_ BitVec 32)';

/**
 * Plain enumeration, its default of building decision trees, and that with any number as a leaf. Otherwise
 * the numbers are 0 and 1: four more made it up to twenty times slower.
 */
const SETTINGS = [
  {
    words: ['--no-sygus-pbe', '--sygus-enum=fast', '--sygus-eval-unfold=none'],
    hasAnyNumber: false,
  },
  { words: [], hasAnyNumber: false },
  { words: ['--sygus-repair-const'], hasAnyNumber: true },
];

function literal(value: number): string {
  return `#x${(value >>> 0).toString(16).padStart(8, '0')}`;
}

/** What SMT-LIB lacks. Values are compared with or without a sign, as in the sketch. */
function definitionsFor(sign: 's' | 'u'): string {
  const define = (name: string, parameters: string[], body: string): string =>
    `(define-fun ${name} (${parameters.map((each) => `(${each} ${WORD})`).join(' ')}) ${WORD} ${body})`;
  return [
    '(set-logic BV)',
    define('least', ['p', 'q'], `(ite (bv${sign}lt p q) p q)`),
    define('greatest', ['p', 'q'], `(ite (bv${sign}lt p q) q p)`),
    define('magnitude', ['p'], `(ite (bv${sign}lt p ${literal(0)}) (bvneg p) p)`),
  ].join('\n');
}

/** `Value` and `Test` are its two kinds of expression. The other comparisons are these, swapped or denied. */
function grammarFor(names: readonly string[], sign: 's' | 'u', hasAnyNumber: boolean): string {
  const binary = [
    ...['bvadd', 'bvsub', 'bvmul', `bv${sign}div`, `bv${sign}rem`, 'bvand', 'bvor', 'bvxor'],
    ...['bvshl', sign === 's' ? 'bvashr' : 'bvlshr', 'least', 'greatest'],
  ];
  const values = [
    ...names,
    ...[0, 1].map(literal),
    ...(hasAnyNumber ? [`(Constant ${WORD})`] : []),
    ...['bvneg', 'bvnot', ...(sign === 's' ? ['magnitude'] : [])].map((name) => `(${name} Value)`),
    ...binary.map((name) => `(${name} Value Value)`),
    '(ite Test Value Value)',
  ];
  const tests = [
    ...['=', `bv${sign}lt`, `bv${sign}le`].map((name) => `(${name} Value Value)`),
    ...['(not Test)', '(and Test Test)', '(or Test Test)'],
  ];
  const rules = `(Value ${WORD} (${values.join(' ')})) (Test Bool (${tests.join(' ')}))`;
  return `((Value ${WORD}) (Test Bool)) (${rules})`;
}

export const CVC5: Solver = {
  name: 'cvc5',
  attempts({ executable }, examples) {
    const [{ hole }] = executable.decisions;
    const names = hole.observed;
    const sign = observedTypes(hole)[0].low < 0 ? 's' : 'u';
    const definitions = definitionsFor(sign);
    const equationOf = ({ input, output }: Example): string => {
      const operands = names.map((name) => literal(input[name] as number));
      return `(= (f ${operands.join(' ')}) ${literal(Object.values(output)[0] as number)})`;
    };
    const parameters = names.map((name) => `(${name} ${WORD})`).join(' ');
    return SETTINGS.map(({ words, hasAnyNumber }) => ({
      words: ['--lang=sygus2', ...words],
      text: [
        definitions,
        `(synth-fun f (${parameters}) ${WORD} ${grammarFor(names, sign, hasAnyNumber)})`,
        ...examples.map((example) => `(constraint ${equationOf(example)})`),
        '(check-synth)\n',
      ].join('\n'),
      // cvc5 runs its own answer, so that a shift by 32 or a division by zero means what it meant to it.
      isRight(output, tests) {
        const answer = /\(define-fun f .*/.exec(output)?.[0];
        if (!answer) return false;
        const claim = `(assert (and true ${tests.map(equationOf).join(' ')}))`;
        const input = [definitions, answer, claim, '(check-sat)'].join('\n');
        return spawnSync('cvc5', ['--lang=smt2'], { input, encoding: 'utf8' }).stdout === 'sat\n';
      },
    }));
  },
};
