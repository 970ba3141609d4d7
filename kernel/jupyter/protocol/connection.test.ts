import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { scratchFolder } from '../../../test/support/folders.ts';
import { readConnection } from './connection.ts';

const PORTS = { shell_port: 1, control_port: 2, iopub_port: 3, stdin_port: 4, hb_port: 5 };
const WHOLE = { ip: '127.0.0.1', key: '', ...PORTS };

test.each([
  ['{', 'JSON'],
  ['null', '"ip" must be a string'],
  ['{"transport": "udp"}', '"transport" must be "tcp" or "ipc"'],
  ['{"ip": "127.0.0.1"}', '"key" must be a string'],
  ['{"ip": "127.0.0.1", "key": "", "signature_scheme": "rot13"}', '"signature_scheme" must name'],
  ['{"ip": "127.0.0.1", "key": ""}', '"shell_port" must be a number'],
  [JSON.stringify({ ...WHOLE, curve_secretkey: 'short' }), '"curve_secretkey" must be 40'],
  [JSON.stringify({ ...WHOLE, curve_publickey: 'k'.repeat(40) }), '"curve_secretkey" must be 40'],
])('%s is refused with the file and the cause', (text, cause) => {
  const file = join(scratchFolder({ 'kernel.json': text }), 'kernel.json');
  expect(() => readConnection(file)).toThrow(file);
  expect(() => readConnection(file)).toThrow(cause);
});
