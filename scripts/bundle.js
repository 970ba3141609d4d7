// Replaces the entries that tsc wrote with bundles. Loading some two hundred modules one by one would
// take several times as long as most commands do.
import { rmSync } from 'node:fs';
import { build } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };

/** The libraries that every start needs. The others stay where npm put them, and load on demand. */
const BUNDLED = [
  '@exodus/bytes',
  'fastest-levenshtein',
  'get-east-asian-width',
  'valibot',
  'write-file-atomic',
  'yargs',
];

rmSync('dist/chunks', { recursive: true, force: true });
await build({
  entryPoints: ['kernel/bin.ts', 'kernel/jupyter/main.ts', 'kernel/jupyter/worker.ts'],
  outbase: '.',
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  minifyWhitespace: true,
  lineLimit: 200,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  external: Object.keys(manifest.dependencies).filter((name) => !BUNDLED.includes(name)),
  // yargs measures its help with this, and merely loading it takes 20 ms.
  alias: { 'string-width': './kernel/language/columns.ts' },
  // CommonJS libraries expect these.
  banner: {
    js: `import { createRequire as requireFrom } from 'node:module';
const require = requireFrom(import.meta.url), __filename = import.meta.url;`,
  },
  logLevel: 'warning',
});
