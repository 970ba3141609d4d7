// Writes the bundle's bytecode, for this version of Node. It needs a process of its own: it changes
// V8's flags, and runs `hncp` to see which functions a run calls.
import { writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import launcher from '../dist/kernel/launch.cjs';

const { compile, fileOf, launch } = launcher;

const lean = compile();
process.argv.splice(2, Infinity, 'run', 'scripts/rehearsal.hncp');
launch('kernel/bin', lean.runInThisContext());

process.once('beforeExit', () => {
  writeFileSync(fileOf('run'), lean.createCachedData());
  setFlagsFromString('--no-lazy');
  setFlagsFromString('--no-compilation-cache');
  const whole = compile();
  // Bytecode records the flags under which it is saved, and is refused under any others.
  setFlagsFromString('--lazy');
  setFlagsFromString('--compilation-cache');
  writeFileSync(fileOf('whole'), whole.createCachedData());
});
