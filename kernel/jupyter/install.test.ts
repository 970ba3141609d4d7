import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { hncp, scriptOf } from '../../test/support/command.ts';
import { scratchFolder } from '../../test/support/folders.ts';
import { describeWith } from '../../test/support/programs.ts';
import { userDataFolder } from './install.ts';

test.each<[NodeJS.Platform, NodeJS.ProcessEnv, string]>([
  ['linux', {}, '/me/.local/share/jupyter'],
  ['linux', { XDG_DATA_HOME: '/data' }, '/data/jupyter'],
  ['darwin', { JUPYTER_DATA_DIR: '/chosen' }, '/chosen'],
  ['darwin', { JUPYTER_PLATFORM_DIRS: 'Off' }, '/me/Library/Jupyter'],
  ['darwin', { JUPYTER_PLATFORM_DIRS: '1' }, '/me/Library/Application Support/Jupyter'],
  ['win32', { APPDATA: '/roaming' }, '/roaming/jupyter'],
  ['win32', { JUPYTER_PLATFORM_DIRS: '1', LOCALAPPDATA: '/local' }, '/local/Jupyter'],
  ['win32', {}, '/me/.jupyter/data'],
])('on %s with %j the kernels are under %s', (platform, environment, folder) => {
  expect(userDataFolder(environment, platform, '/me')).toBe(folder);
});

test('the kernelspec names Node and the kernel by their full paths', () => {
  const { stdout } = hncp(['install', '--prefix', 'here', '--json'], scratchFolder());
  const { folder } = JSON.parse(stdout);
  expect(folder).toMatch(/here\/share\/jupyter\/kernels\/hncp$/);
  const [node, script] = JSON.parse(readFileSync(join(folder, 'kernel.json'), 'utf8')).argv;
  expect(node).toBe(process.execPath);
  expect(existsSync(script)).toBe(true);
  expect(readdirSync(folder)).toEqual([
    'kernel.json',
    'logo-32x32.png',
    'logo-64x64.png',
    'logo-svg.svg',
  ]);
});

test("installing again renews the paths, and keeps the user's settings", () => {
  const path = 'share/jupyter/kernels/hncp/kernel.json';
  const mine = { display_name: 'Mine', env: { A: '1' }, metadata: { tag: 1 } };
  const argv = [
    'nice',
    '--adjustment=5',
    '/old/node',
    '--import',
    'a.js',
    '/old/main.cjs',
    '{connection_file}',
  ];
  const prefix = scratchFolder({ [path]: JSON.stringify({ ...mine, argv }) });
  hncp(['install', '--prefix', prefix]);
  expect(JSON.parse(readFileSync(join(prefix, path), 'utf8'))).toMatchObject({
    ...mine,
    argv: argv.with(2, process.execPath).with(5, expect.not.stringContaining('/old/')),
  });
});

test('a prefix that cannot be written is refused', () => {
  const { status, stderr } = hncp(['install', '--prefix', 'file'], scratchFolder({ file: '' }));
  expect(status).toBe(1);
  expect(stderr).toMatch(/^error: cannot make the folder .*not a directory/);
});

describeWith('jupyter', 'installing for the user', () => {
  test('Jupyter finds the kernel', () => {
    const env = { PATH: process.env.PATH, HOME: scratchFolder() };
    spawnSync(process.execPath, [scriptOf('hncp'), 'install'], { env });
    const listing = spawnSync('jupyter', ['kernelspec', 'list', '--json'], {
      env,
      encoding: 'utf8',
    });
    expect(JSON.parse(listing.stdout).kernelspecs.hncp.resource_dir).toContain(env.HOME);
  });
});
