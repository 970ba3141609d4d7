// Starts `hncp`, the Jupyter kernel or its worker from the bundle that scripts/bundle.js writes. It is
// CommonJS because Node's loader of ES modules takes longer to start than a small program to run.
import fs = require('node:fs');
import path = require('node:path');
import vm = require('node:vm');

/** What the bundle exports, and its value as a script. Code that came from bytecode cannot call `import()` itself. */
type Start = (
  entry: string,
  file: string,
  require: (name: string) => unknown,
  importModule: (name: string) => Promise<unknown>,
) => void;

/** Bytecode for every function, or only for those that `hncp run` calls, which is read sooner. */
type Bytecode = 'whole' | 'run';

const BUNDLE = path.join(__dirname, '..', 'bundle', 'kernel.cjs');

/** V8 trusts bytecode from any build of its own version, so the name says more than that. */
function fileOf(bytecode: Bytecode): string {
  return `${BUNDLE}.${bytecode}.${process.version}-${process.platform}-${process.arch}`;
}

function compile(cachedData?: Buffer): vm.Script {
  // The bundle is ASCII, which this decodes fastest.
  return new vm.Script(fs.readFileSync(BUNDLE, 'latin1'), { filename: BUNDLE, cachedData });
}

function load(bytecode: Bytecode): Start {
  const file = fileOf(bytecode);
  if (fs.existsSync(file)) return compile(fs.readFileSync(file)).runInThisContext() as Start;
  // Another Node built the package. From version 22 on, Node can keep a cache of its own, elsewhere.
  (module.constructor as { enableCompileCache?(): void }).enableCompileCache?.();
  return module.require(BUNDLE) as Start;
}

/** Compiling the little that these call beyond a run is quicker than reading all the bytecode. */
function bytecodeFor(entry: string): Bytecode {
  const isLight = ['run', 'eval', 'compile', 'explain'].includes(process.argv[2]);
  return isLight || entry === 'kernel/jupyter/main' ? 'run' : 'whole';
}

function launch(entry: string, start = load(bytecodeFor(entry))): void {
  start(entry, BUNDLE, require, (name) => import(name));
}

export = { compile, fileOf, launch };
