// `harness notebooks`: executes the tutorial, each notebook in a new kernel, in a copy of its folder.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { HncpError, PACKAGE_FOLDER } from '../../kernel/index.ts';
import { command, HOW_TO_GET_COQ, readSource, writeText } from '../../kernel/internal.ts';
import { HNCP_SCRIPT } from '../hncp-script.ts';
import { isInstalled } from '../installed.ts';
import { executeNotebook, needsCoq } from '../notebooks/execute.ts';
import type { Server } from '../notebooks/server.ts';

/** Nothing of the server outlasts `work`, even if a signal ends it. */
async function withServerOn<Result>(
  folder: string,
  work: (server: Server) => Promise<Result>,
): Promise<Result> {
  const { startServer } = await import('../notebooks/server.ts');
  const prefix = mkdtempSync(join(tmpdir(), 'hncp-notebooks-'));
  const signalled = new Promise<never>((_, reject) => {
    for (const signal of ['SIGINT', 'SIGTERM']) {
      process.once(signal, () => reject(new HncpError({ message: `stopped by ${signal}` })));
    }
  });
  // It may come before anything waits for it.
  signalled.catch(() => undefined);
  let server: Server | undefined;
  try {
    const root = join(prefix, 'notebooks');
    cpSync(folder, root, { recursive: true });
    execFileSync(process.execPath, [HNCP_SCRIPT, 'install', '--prefix', prefix]);
    server = await startServer(prefix, root);
    return await Promise.race([signalled, work(server)]);
  } finally {
    await server?.stop();
    rmSync(prefix, { recursive: true, force: true });
  }
}

export const notebooksCommand = command({
  name: 'notebooks',
  summary: "Execute the tutorial's notebooks, and fail if a cell does",
  options: {
    folder: { type: 'string', requiresArg: true, describe: 'Execute those in this folder instead' },
    write: {
      type: 'boolean',
      default: false,
      describe: 'Store the fresh outputs in the notebooks',
    },
  },
  async perform({ folder = join(PACKAGE_FOLDER, 'notebooks'), write }, workspace) {
    const names = (existsSync(`${folder}/`) ? readdirSync(folder) : []).filter((name) =>
      name.endsWith('.ipynb'),
    );
    if (names.length === 0) throw new HncpError({ message: `there are no notebooks in ${folder}` });
    const sources = names.map((name) => readSource(join(folder, name)));
    const skipped = isInstalled('Coq') ? [] : sources.filter(needsCoq);
    const runnable = sources.filter((source) => !skipped.includes(source));
    const executed = await withServerOn(folder, async (server) => {
      const done = [];
      for (const source of runnable) {
        workspace.progress({
          fraction: done.length / runnable.length,
          text: basename(source.name),
        });
        done.push({
          file: source.name,
          ...(await executeNotebook(source, await server.startKernel('hncp'))),
        });
      }
      return done;
    });
    if (write) for (const { file, text } of executed) writeText(file, text);
    return {
      report: {
        notebooks: executed.map(({ file, cells }) => ({ file, cells })),
        skipped: skipped.map(({ name }) => name),
        written: write,
      },
      text: [
        ...executed.map(({ file }) => `executed ${write ? 'and wrote ' : ''}${file}\n`),
        ...skipped.map(
          ({ name }) => `skipped ${name}: it needs Coq; get it with: ${HOW_TO_GET_COQ}\n`,
        ),
      ].join(''),
    };
  },
});
