import { expect, test } from '@jest/globals';
import { describeWith } from '../../../test/support/programs.ts';
import { judge } from '../judge.ts';
import { runCoq } from '../outside/coq.ts';

const LONG = 120_000;

describeWith('coqc', 'the way through Coq', () => {
  test(
    'reads whole endings, and in a survey takes only its share',
    async () => {
      const texts = [
        'int Matrix[2][2] = {{-1}, {2, 3}}, v[1], S = -4; int main() { putchar(200); return -300; }',
        'int a[2]; print(7); a[a[0] + 2] = 1;',
        'int x; x = 1 / x;',
        'print(1);',
      ];
      const samples = texts.map((text, at) => {
        return { text, input: {}, seed: 1, isPlainC: false, isInSurvey: at === 3 };
      });
      const verdicts = (await judge(samples, ['coq'])).map(({ verdicts }) => verdicts[1]);
      const globals = {
        Matrix: [
          [-1, 0],
          [2, 3],
        ],
        v: [0],
        S: -4,
      };
      expect(verdicts).toEqual([
        { way: 'coq', ending: { printed: '\xc8', result: -300, globals } },
        { way: 'coq', ending: { printed: '7\n', fault: expect.stringContaining('out of bounds') } },
        { way: 'coq', ending: { printed: '', fault: 'division by zero' } },
        { way: 'coq', abstains: expect.stringContaining('one seed in') },
      ]);
    },
    LONG,
  );

  test(
    'an export that Coq refuses does not take its batch with it',
    async () => {
      expect(await runCoq(['Compute 1.\n', 'Compute nothing.\n', 'Compute 3.\n'])).toMatchObject([
        { status: 0, stdout: expect.stringContaining('= 1') },
        { status: 'Coq refused it', stderr: expect.stringContaining('nothing') },
        { status: 0, stdout: expect.stringContaining('= 3') },
      ]);
    },
    LONG,
  );
});
