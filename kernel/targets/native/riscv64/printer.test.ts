import { expect, test } from '@jest/globals';
import { runNative } from '../../../../test/support/exports.ts';
import { describeWith } from '../../../../test/support/programs.ts';
import { PRINTER } from './printer.ts';

describeWith('a RISC-V toolchain', 'on riscv64', () => {
  test('branches and jumps reach over more than 1 MiB, both ways, taken or not', async () => {
    // Each of these lines is two instructions of four bytes.
    const padding = new Array(140_000).fill('li a2, 0x12345678');
    const lines = PRINTER.revise([
      ...['.globl main', 'main:', 'li a0, 0', 'li a1, 3', 'j .Lfar', '.Lnear:', 'addi a0, a0, 10'],
      ...['bge a0, zero, .Lfar', ...padding, 'ret'],
      ...['.Lfar:', 'addi a1, a1, -1', 'bne a1, zero, .Lnear', 'ret', ''],
    ]);
    expect(await runNative('riscv64', { 'far.s': lines.join('\n') })).toMatchObject({ status: 20 });
  });
});
