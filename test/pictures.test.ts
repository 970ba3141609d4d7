// Learning from real pictures through the commands, and all that is then done with the model.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { beforeAll, expect, test } from '@jest/globals';
import { filesOf, labelled, sumsOf } from '../harness/benchmarks/pictures/fashion.ts';
import { evaluate, PACKAGE_FOLDER, parse, readModel } from '../kernel/index.ts';
import { hncp, scriptOf } from './support/command.ts';
import { scratchFolder } from './support/folders.ts';
import { describeWith } from './support/programs.ts';

const SUM = join(PACKAGE_FOLDER, 'harness/benchmarks/pictures/sum.hncp');

const LABEL = `typedef float picture[28][28];
picture one;
int kind;
int digit(const picture p) { return ??(p, 0..9); }
void main() { kind = digit(one); }
`;

describeWith('Fashion-MNIST', 'a reader of clothes that is learned from sums', () => {
  const folder = scratchFolder();
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  const write = (name, text) => writeFileSync(join(folder, name), text);
  const writeLines = (name, examples) =>
    write(name, examples.map((each) => JSON.stringify(each)).join('\n'));
  const report = (...words) => {
    const { status, stdout, stderr } = hncp([...words, '--json'], folder);
    expect([status, status && stderr]).toEqual([0, 0]);
    return JSON.parse(stdout);
  };
  const asLabels = (all) =>
    all.map(({ picture, label }) => ({ input: { one: picture }, output: { kind: label } }));
  const training = ['train', SUM, '--data', 'sums.jsonl', '--budget', '0.5'];
  let reused;

  beforeAll(() => {
    const some = labelled('train').slice(0, 8000);
    write('label.hncp', LABEL);
    writeLines('sums.jsonl', sumsOf(some, 2));
    writeLines('labels.jsonl', asLabels(some));
    writeLines('test.jsonl', asLabels(labelled('t10k').slice(0, 3000)));
    expect(report(...training, '--out', 'sum.json').verdict).toBe('approximate');
    reused = report(
      'train',
      'label.hncp',
      '--data',
      'test.jsonl',
      '--reuse',
      'sum.json',
      '--out',
      'reader.json',
    );
  });

  test('comes within three points of one that is learned from labels', () => {
    const direct = report(
      'train',
      'label.hncp',
      '--data',
      'labels.jsonl',
      '--test',
      'test.jsonl',
      '--budget',
      '0.5',
      '--out',
      'label.json',
    );
    expect(direct.test).toBeGreaterThan(0.8);
    expect(reused.heldBack.correct / 3000).toBeGreaterThan(direct.test - 0.03);
  });

  test('is the same after a kill', async () => {
    const unfinished = join(folder, 'killed.json.hncp-unfinished');
    const child = spawn(process.execPath, [scriptOf('hncp'), ...training, '--out', 'killed.json'], {
      cwd: folder,
    });
    while (!existsSync(unfinished) && child.exitCode === null) await setTimeout(20);
    child.kill('SIGKILL');
    await once(child, 'exit');
    expect(report(...training, '--out', 'killed.json').notices[0].message).toMatch(/went on from/);
    expect(read('killed.json') === read('sum.json')).toBe(true);
    expect(existsSync(unfinished)).toBe(false);
  });

  test("gives a sum's probabilities, which follow from those of its digits", () => {
    const [x, y] = labelled('t10k')
      .slice(4, 6)
      .map(({ picture }) => picture);
    const chances = (sketch, model, input) =>
      report('run', sketch, '--model', model, '--input', JSON.stringify(input), '--probabilities')
        .probabilities;
    const [first, second] = [x, y].map((one) => chances('label.hncp', 'reader.json', { one }).kind);
    const { sum, carry } = chances(SUM, 'sum.json', { x: [x], y: [y] });
    const [{ value, probability }] = sum[0];
    const ways = first.flatMap((a) =>
      second.map((b) => ((a.value + b.value) % 10 === value ? a.probability * b.probability : 0)),
    );
    expect(probability).toBeCloseTo(
      ways.reduce((a, b) => a + b),
      1,
    );
    expect(carry.reduce((all, each) => all + each.probability, 0)).toBeCloseTo(1, 2);
  });

  describeWith('gcc', 'exported as C', () => {
    test('reads 1,000 pictures as a run does', () => {
      report('export', 'label.hncp', '--model', 'reader.json', '--to', 'c', '--out', 'reader.c');
      write(
        'driver.c',
        `#define main sketch_main
#include "reader.c"
#undef main
int main(void) {
  for (int count = 0; count < 1000; count++) {
    for (int at = 0; at < 784; at++) one[at / 28][at % 28] = getchar();
    printf("%d\\n", digit(one));
  }
}
`,
      );
      execFileSync('gcc', ['-O2', '-include', 'stdio.h', 'driver.c', '-o', 'driver'], {
        cwd: folder,
      });
      const input = gunzipSync(readFileSync(filesOf('t10k').pictures)).subarray(16, 16 + 784_000);
      const answers = execFileSync(join(folder, 'driver'), { input, encoding: 'utf8' })
        .trim()
        .split('\n');
      const examples = asLabels(
        labelled('t10k')
          .slice(0, 1000)
          .map(({ picture }, at) => ({ picture, label: Number(answers[at]) })),
      );
      expect(
        evaluate(parse(LABEL), examples, { model: readModel(read('reader.json')) }).correct,
      ).toBeGreaterThanOrEqual(999);
    });
  });
});
