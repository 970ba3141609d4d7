import { expect, test } from '@jest/globals';
import { behaviourOf } from '../../../test/support/behaviour.ts';
import { parse } from '../../language/parse.ts';
import { Binder } from '../binding.ts';
import { type EngineOptions, ExactEngine, refuse } from './engine.ts';

function prepare(text: string, options?: EngineOptions) {
  const { executable } = parse(text);
  const binder = new Binder(executable);
  const engine = new ExactEngine(executable, options);
  return {
    engine,
    run: (input = {}, limit?: number) => engine.run(binder.bindInput(input), () => 0, limit),
  };
}

test.each([0, 5, 200_000])('a run of %i turns needs a limit of just that', (turns) => {
  const { engine, run } = prepare(`int i; while (i < ${turns}) i++;`);
  expect([run({}, turns), engine.turns, engine.ranOutOfTurns]).toEqual([true, turns, false]);
  if (turns > 0) expect([run({}, turns - 1), engine.ranOutOfTurns]).toEqual([false, true]);
});

test.each(['for (;;);', 'int f(int n) { return n && f(n - 1) + f(n - 1) || 1; } f(99);'])(
  'a checkpoint can end %s',
  (text) => {
    const checkpoint = () => {
      throw new Error('interrupted');
    };
    expect(prepare(text, { checkpoint }).run).toThrow('interrupted');
  },
);

test('a run owes nothing to those before it, even after a fault', () => {
  let printed = '';
  const { run } = prepare(
    '#define N 1\nint m[1][N], row; void f() { static int calls; print(++calls, m[row]); m[0][0] = 9; } f();',
    { write: (bytes) => (printed += Buffer.from(bytes)) },
  );
  expect([run(), run({ row: 1 }), run({ N: 3 }), run()]).toEqual([true, false, true, true]);
  expect(printed).toBe('1 0\n1' + '1 0 0 0\n1 0\n');
});

test('a policy that refuses ends the run with its reason', () => {
  const { executable } = parse('int x; <% x = observe(); decoder(id) %>;');
  const engine = new ExactEngine(executable);
  const policy = () => refuse(() => ({ message: 'no answer' }));
  expect(engine.run(new Binder(executable).bindInput({}), policy)).toBe(false);
  expect(engine.problem).toEqual({ message: 'no answer' });
});

test('long output arrives whole', () => {
  expect(behaviourOf('for (int i = 0; i < 30000; i++) print(i % 10);').printed).toBe(
    '0\n1\n2\n3\n4\n5\n6\n7\n8\n9\n'.repeat(3000),
  );
});
