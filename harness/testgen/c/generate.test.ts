import { expect, test } from '@jest/globals';
import { range } from 'd3-array';
import { Random } from '../../../kernel/index.ts';
import { describeWith } from '../../../test/support/programs.ts';
import { runAllC } from '../../difftest/outside/c.ts';
import { execute, inFolder } from '../../difftest/outside/process.ts';
import { interfaceOf, linesOf } from '../../difftest/tool/answers.ts';
import { drawSpecification } from '../draw-specification.ts';
import { readSpecification } from '../read-specification.ts';
import { drawCProgram, filesOf } from './generate.ts';
import { CUTS, pruned } from './smaller.ts';

const SANITIZED = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all'];
const MINUTE = 60_000;

const asked = (text: string, seed = 1) =>
  drawCProgram(readSpecification({ name: 'spec', text }), seed);
const drawn = range(1, 13).map((seed) => drawCProgram(drawSpecification(new Random(seed)), seed));
const demanding = asked(`(program
  (struct (name point) (int 1) (double 1)) (global (int 1) (point 1))
  (option large-ints cancelling-calls count)
  (func (name deep) (input (int 2) (point* 1)) (output (double 1) (int 1)) (const (for 8 (while 6 (do 6)))))
  (func (name even) (type int) (input (int* 1) (point 1)) (output (int 2)) (call odd) (recursion 100))
  (func (name odd) (type void) (input (double 1) (int 1)) (output (int 2)) (call even) (recursion 100)))`);

/** What derivative.c prints, once both files have run clean and agreed on every value. */
async function runClean(programs) {
  const exits = await runAllC(
    programs.flatMap((it) => [...filesOf(it).values()]),
    SANITIZED,
  );
  for (const exit of exits) expect(exit).toMatchObject({ status: 0, stderr: '' });
  return programs.map((_, at) => {
    const [values, all] = [exits[2 * at].stdout, exits[2 * at + 1].stdout];
    expect(all.replace(/^d .*\n/gm, '')).toBe(values);
    expect(all).not.toMatch(/= -?(nan|inf)/);
    return linesOf(all);
  });
}

test('calls cancel out even if nobody was asked to call the function', () => {
  const program = asked('(program (func (input (double* 1))) (option cancelling-calls))');
  expect(filesOf(program).get('program.c')).toContain('= f1(x1) - f1(x1);');
});

describeWith('gcc', 'generated C', () => {
  test(
    'runs clean, and its doubles have derivatives of a sensible size',
    async () => {
      const printed = await runClean(drawn);
      const sizes = drawn.flatMap((program, at) =>
        interfaceOf(program).flatMap(({ inputs, outputs }) =>
          outputs
            .filter(({ type }) => type === 'double')
            .map(({ name }) =>
              inputs.map((by) => Math.abs(printed[at].get(`d ${name} / d ${by.name}`))),
            )
            .map((slopes) => Math.max(...slopes)),
        ),
      );
      expect(sizes.filter((size) => size > 1e-3 && size < 1e3).length).toBeGreaterThan(
        0.95 * sizes.length,
      );
    },
    MINUTE,
  );

  test(
    'runs clean when it is deep and its ints are large, and also after any cuts',
    async () => {
      const random = new Random(1);
      const cut = (program) => {
        const choices = random.pick(CUTS.slice(2))(program);
        return choices.length > 0 ? pruned(random.pick(choices)) : program;
      };
      const smaller = [5, 15, 30].map((cuts) => range(cuts).reduce(cut, demanding));
      const [lines] = await runClean([demanding, ...smaller]);
      expect(Number(lines.get('turns_deep_i20'))).toBeGreaterThan(100);
      const slopes = [...lines].filter(([name]) => name.startsWith('d deep.y2 '));
      expect(slopes.some(([, slope]) => Math.abs(slope) > 2 ** 31)).toBe(true);
    },
    MINUTE,
  );

  test(
    'gives no warning as C99',
    async () => {
      const texts = [demanding, ...drawn].flatMap((program) => [...filesOf(program).values()]);
      const files = Object.fromEntries(texts.map((text, at) => [`${at}.c`, text]));
      const flags = ['-std=c99', '-pedantic', '-Wall', '-Wextra', '-fsyntax-only'];
      const exit = await inFolder(files, (cwd) =>
        execute('gcc', [...flags, ...Object.keys(files)], cwd),
      );
      expect(exit).toMatchObject({ status: 0, stderr: '' });
    },
    MINUTE,
  );
});
