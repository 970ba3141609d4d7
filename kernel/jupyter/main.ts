// The kernel's process, as the kernelspec starts it: node main.cjs CONNECTION_FILE
import { VERSION } from '../commands/package.ts';
import { builtEntry } from './entries.ts';
import { ConnectionError } from './protocol/connection.ts';
import { serveKernel } from './protocol/serve-kernel.ts';

serveKernel({
  connectionFile: process.argv[2],
  workerUrl: builtEntry('worker'),
  info: {
    implementation: 'hncp',
    implementation_version: VERSION,
    banner: `HNCP ${VERSION}: a small C with holes that examples fill. %help lists the magics.`,
    language_info: {
      name: 'hncp',
      version: VERSION,
      mimetype: 'text/x-csrc',
      file_extension: '.hncp',
      pygments_lexer: 'c',
      codemirror_mode: 'text/x-csrc',
    },
  },
}).catch((error: unknown) => {
  if (!(error instanceof ConnectionError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
});
