import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { harness, hncp, scriptOf } from '../../test/support/command.ts';
import { scratchFolder } from '../../test/support/folders.ts';
import { plant, PLANTED_FAULTS, withFault } from '../../test/support/planted-faults.ts';
import { describeWith } from '../../test/support/programs.ts';

const LONG = 600_000;

function difftest(words: string[], script = scriptOf('harness'), env = process.env) {
  const all = [script, 'difftest', ...words, '--json', '--out', scratchFolder()];
  const { status, stdout, stderr } = spawnSync(process.execPath, all, { encoding: 'utf8', env });
  expect(stderr).toBe('');
  return { status, ...JSON.parse(stdout) };
}

const sketchFile = (text: string) => join(scratchFolder({ 'a.hncp': text }), 'a.hncp');

/** With both gcc and Python. */
function describeWithAll(title: string, body: () => void) {
  describeWith('gcc', title, () => describeWith('python3', 'and Python', body));
}

describeWithAll('random sketches', () => {
  test(
    'end alike in every way, and each way runs some',
    () => {
      const { status, sketches, ways, disagreements } = difftest(['--count', '16']);
      expect({ status, sketches, disagreements }).toEqual({
        status: 0,
        sketches: 16,
        disagreements: [],
      });
      for (const { way, ran, abstained } of ways) {
        expect([way, Object.values(abstained).reduce((sum, times) => sum + times, ran)]).toEqual([
          way,
          16,
        ]);
      }
      const idle = ways.filter(({ ran }) => ran === 0).map(({ way }) => way);
      expect(idle.filter((way) => way !== 'dense')).toEqual([]);
    },
    LONG,
  );
});

test(
  'some short sketches fit the dense engine, and end alike there',
  () => {
    const spec = join(
      scratchFolder({ spec: '(program (func (input (int 1))) (holes 1))' }),
      'spec',
    );
    const { status, ways } = difftest([spec, '--count', '8', '--way', 'dense']);
    expect(status).toBe(0);
    expect(ways[1].ran).toBeGreaterThan(0);
  },
  LONG,
);

test(
  'check agrees with trying every input, also when it is left to the solver',
  () => {
    const { status, ways, disagreements } = difftest(['--count', '30', '--way', 'properties']);
    expect({ status, disagreements }).toEqual({ status: 0, disagreements: [] });
    expect(ways[1].ran).toBeGreaterThan(24);
  },
  LONG,
);

test.each(PLANTED_FAULTS)('this fault can still be planted: $name', (fault) => {
  expect(withFault(fault)).toContain(fault.change[1]);
});

describeWithAll('a planted fault is caught, shrunk and replayed', () => {
  const planted = PLANTED_FAULTS.filter(
    ({ isQuick }) => isQuick || process.env.HNCP_TEST_FAULTS === 'all',
  );
  test.each(planted)(
    '$name',
    (fault) => {
      const [script, ways] = [plant(fault, scratchFolder()), ['--way', fault.way]];
      const { status, disagreements } = difftest(
        [...ways, '--count', '1000', '--most', '1'],
        script,
      );
      const [{ way, lines, folder, difference }] = disagreements;
      expect({ status, way }).toEqual({ status: 1, way: fault.way });
      expect(lines).toBeLessThanOrEqual(15);
      expect(difftest([folder, ...ways], script).disagreements).toMatchObject([{ difference }]);
      expect(difftest([folder, ...ways]).status).toBe(0);
      expect(hncp(['explain', 'sketch.hncp', '--model', 'model.json'], folder).status).toBe(0);
    },
    LONG,
  );
});

test('a way whose program is missing is skipped by name', () => {
  const words = [sketchFile('print(1);'), '--way', 'python,ir'];
  expect(difftest(words, undefined, { PATH: '' })).toMatchObject({
    status: 0,
    ways: [
      { way: 'exact', ran: 1 },
      { way: 'ir', ran: 1 },
    ],
    skipped: [{ way: 'python', reason: expect.stringContaining('apt-get install python3') }],
  });
});

test('a sketch that does not end is reported as it is', () => {
  expect(difftest([sketchFile('int x; while (1) x++;'), '--way', 'ir'])).toMatchObject({
    status: 1,
    disagreements: [{ way: 'exact', difference: 'it does not end', isShrunk: false }],
  });
});

test.each([
  [['--way', 'pyton'], 2, "did you mean 'python'?"],
  [['--count', '0'], 2, '--count takes a whole number'],
  [[sketchFile('int x = ;')], 1, 'a.hncp:1'],
  [[scratchFolder()], 1, 'sketch.hncp: no such file'],
])('a mistake gets a message: %#', (words, status, message) => {
  expect(harness(['difftest', ...words], scratchFolder())).toMatchObject({
    status,
    stderr: expect.stringContaining(message),
  });
});
