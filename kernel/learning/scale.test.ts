import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { scriptOf } from '../../test/support/command.ts';
import { scratchFolder } from '../../test/support/folders.ts';
import { examplesOf, TASKS } from '../../test/support/sketches.ts';
import { LEARNER_NAMES } from './train.ts';

const SKETCH = fileURLToPath(new URL('../../datasets/sort/sketch.hncp', import.meta.url));

const folder = scratchFolder({
  'many.jsonl': examplesOf(TASKS['a bare swap and nop'], 100_000, 8)
    .map((example) => JSON.stringify(example))
    .join('\n'),
  'peak.cjs': `process.on('exit', () => console.error(process.resourceUsage().maxRSS));`,
});

test.each(LEARNER_NAMES)(
  'the learner %s trains on 100,000 examples in under 1 GB',
  (learner) => {
    const words = ['train', SKETCH, '--data', 'many.jsonl', '--out', 'model.json', '--json'];
    const { stdout, stderr } = spawnSync(
      process.execPath,
      ['--require', './peak.cjs', scriptOf('hncp'), ...words, '--learner', learner],
      { cwd: folder, encoding: 'utf8' },
    );
    expect(JSON.parse(stdout)).toMatchObject({ examples: 100_000, explained: 100_000 });
    const peakBytes = 1024 * Number(stderr);
    expect(peakBytes).toBeGreaterThan(0);
    expect(peakBytes).toBeLessThan(1e9);
  },
  120_000,
);
