// Outside programs that some tests need.
import { spawnSync } from 'node:child_process';
import { describe, test } from '@jest/globals';

const HOW_TO_GET = {
  gcc: 'apt-get install gcc',
  python3: 'apt-get install python3',
  chromium: 'apt-get install chromium',
  jupyter: 'micromamba install -c conda-forge jupyterlab jupyter_kernel_test',
  'jupyter-console': 'micromamba install -c conda-forge jupyter_console',
};

/**
 * A `describe` for tests that need `program` on the PATH. Without it they are skipped by name,
 * except where HNCP_REQUIRE_PROGRAMS is set, as in CI: there they fail.
 */
export function describeWith(program: keyof typeof HOW_TO_GET, title: string, body: () => void) {
  if (spawnSync('sh', ['-c', 'command -v "$0"', program]).status === 0) {
    describe(title, body);
    return;
  }
  const reason = `"${title}" needs ${program}; get it with: ${HOW_TO_GET[program]}`;
  if (process.env.HNCP_REQUIRE_PROGRAMS) {
    test(title, () => {
      throw new Error(reason);
    });
  } else {
    process.stderr.write(`skipped: ${reason}\n`);
    test.skip(reason, () => undefined);
  }
}
