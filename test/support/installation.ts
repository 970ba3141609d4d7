// The project as its users get it: cloned, packed, and installed in an empty folder.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, statSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { PACKAGE_FOLDER } from '../../kernel/index.ts';
import { scratchFolder } from './folders.ts';

/** Without what `npm test` added, through which the checkout's own packages could be found. */
function environmentWith(node: string) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_(?!config_(registry|cache)$)/.test(name),
  );
  const path = process.env.PATH.split(delimiter).filter((each) => !each.includes('node_modules'));
  return {
    ...Object.fromEntries(inherited),
    PATH: [dirname(node), ...path].join(delimiter),
    npm_config_audit: 'false',
    npm_config_prefer_offline: 'true',
    npm_config_update_notifier: 'false',
    // tfjs-node's download then fails before it opens a connection, and npm leaves the package out.
    TFJS_NODE_BASE_URI: 'none:',
    TFJS_NODE_CDN_STORAGE: 'none:',
  };
}

/** Runs a line of shell with that Node first on the PATH. Throws unless it succeeds. */
export function shell(folder: string, line: string, node = process.execPath) {
  const options = { cwd: folder, env: environmentWith(node), encoding: 'utf8' } as const;
  const { status, stdout, stderr } = spawnSync('sh', ['-ec', line], options);
  if (status !== 0) throw new Error(`${line} ended with status ${status}:\n${stdout}${stderr}`);
  return { stdout, stderr };
}

/** A new git repository with the checkout's files as they are now, and nothing built or installed. */
export function freshClone() {
  const clone = scratchFolder();
  const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  const paths = execFileSync('git', listing, { cwd: PACKAGE_FOLDER, encoding: 'utf8' }).split('\0');
  for (const path of paths.filter((each) => each && existsSync(join(PACKAGE_FOLDER, each)))) {
    cpSync(join(PACKAGE_FOLDER, path), join(clone, path));
  }
  shell(clone, 'git init; git add .; git -c user.name=a -c user.email=a@example.com commit -m All');
  return clone;
}

/** Each path under the folder, with the time of its last change. */
export function contentsOf(folder: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return new Map(
    ['.', ...paths].sort().map((path) => [path, statSync(join(folder, path)).mtimeMs]),
  );
}
