// Outside programs that some tests need.
import { spawnSync } from 'node:child_process';
import { describe, test } from '@jest/globals';

const HOW_TO_GET = {
  gcc: 'apt-get install gcc',
  python3: 'apt-get install python3',
  chromium: 'apt-get install chromium',
  jupyter: 'micromamba install -c conda-forge jupyterlab jupyter_kernel_test',
  'jupyter-console': 'micromamba install -c conda-forge jupyter_console',
  slurm: 'apt-get install slurmctld slurmd slurm-client iproute2, and run as root',
  'tfjs-node': 'scripts/build-tfjs-node.sh',
};

type Program = keyof typeof HOW_TO_GET;

/** Shell tests for what is more than a name on the PATH. */
const HOW_TO_TELL: Partial<Record<Program, string>> = {
  slurm:
    'test "$(id -u)" = 0 && for name in slurmctld slurmd sbatch; do command -v $name || exit; done',
  'tfjs-node': 'test -f node_modules/@tensorflow/tfjs-node/lib/napi-v8/tfjs_binding.node',
};

/**
 * A `describe` for tests that need `program`. Without it they are skipped by name,
 * except where HNCP_REQUIRE_PROGRAMS is set, as in CI: there they fail.
 */
export function describeWith(program: Program, title: string, body: () => void) {
  const probe = HOW_TO_TELL[program] ?? 'command -v "$0"';
  if (spawnSync('sh', ['-c', probe, program]).status === 0) {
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
