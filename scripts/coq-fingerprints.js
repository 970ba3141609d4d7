// Adds those of the Coq on the PATH to kernel/export/extract/fingerprints.ts. Build before and after.
// The library's tests then hold each replacement against Coq's own evaluation.
import { writeFileSync } from 'node:fs';
import { coqToJson } from '../dist/kernel/commands/extract-json.js';
import { DataTypes } from '../dist/kernel/export/extract/data-types.js';
import { fingerprintOf } from '../dist/kernel/export/extract/fingerprint.js';
import { FINGERPRINTS } from '../dist/kernel/export/extract/fingerprints.js';
import { FROM_DIGITS, LIBRARY } from '../dist/kernel/export/extract/library.js';
import { lower } from '../dist/kernel/export/extract/lower.js';
import { readMiniMl } from '../dist/kernel/export/extract/read-miniml.js';

const names = [...LIBRARY.keys(), FROM_DIGITS];
const program = readMiniMl(
  await coqToJson(`Require Import Arith NArith ZArith. Require Bool List Ascii String.
${names.map((name, at) => `Definition alias${at} := @${name}.`).join('\n')}`),
);
const types = new DataTypes(program);
const globals = lower(program, types);
const lines = names.map((name, at) => {
  const { body } = globals.find((each) => each.name === `alias${at}`);
  const prints = new Set([...(FINGERPRINTS[name] ?? []), fingerprintOf(body.callee, types)]);
  return `  '${name}': ['${[...prints].join("', '")}'],`;
});
writeFileSync(
  'kernel/export/extract/fingerprints.ts',
  `// Written by scripts/coq-fingerprints.js.

export const FINGERPRINTS: Readonly<Record<string, readonly string[]>> = {
${lines.join('\n')}
};
`,
);
