// Building and running exported assembly. In a batch each program is a file of its own, which shows the
// linker only its `main`.
import { HOST, type Machine, type Packing, suffixOf } from './build.ts';

/** This machine if it is Linux on that processor, and otherwise Debian's cross compiler with QEMU. */
function machineFor(processor: string, names: { node: string; debian: string }): Machine {
  if (process.platform === 'linux' && process.arch === names.node) return HOST;
  const system = `${processor}-linux-gnu`;
  const [compiler, emulator] = [`${system}-gcc`, `qemu-${processor}`];
  const packages = `gcc-${system.replace('_', '-')} libc6-dev-${names.debian}-cross`;
  return {
    compiler,
    command: [emulator, '-L', `/usr/${system}`, './a.out'],
    needs: { [compiler]: `apt-get install ${packages}`, [emulator]: 'apt-get install qemu-user' },
  };
}

export const MACHINES = {
  riscv64: machineFor('riscv64', { node: 'riscv64', debian: 'riscv64' }),
  'x86-64': machineFor('x86_64', { node: 'x64', debian: 'amd64' }),
};

function withOnlyMain(text: string, at: number): string {
  const main = `main${suffixOf(at)}`;
  return `${text.replace(/^\t\.(globl|weak) .*/gm, '')}.globl ${main}\n.set ${main}, main\n`;
}

export const ASSEMBLY_FILES: Packing = {
  alone: (text) => ({ 'program.s': text }),
  together: (texts, driver) => ({
    'driver.c': driver,
    ...Object.fromEntries(texts.map((text, at) => [`${at}.s`, withOnlyMain(text, at)])),
  }),
};
