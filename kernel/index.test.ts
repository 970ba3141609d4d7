import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import * as library from './index.ts';

const page = readFileSync(join(library.PACKAGE_FOLDER, 'docs/library.md'), 'utf8');
const matchesOf = (pattern: RegExp) => [...page.matchAll(pattern)].map(([, name]) => name);

test('the library exports exactly the values that its page documents', () => {
  const members = ['gradient', 'all', 'of', 'step', 'model', 'dispose'];
  const documented = [
    ...matchesOf(/`(?:await |new )?(\w+)(?:\.create)?\(/g).filter(
      (name) => !members.includes(name),
    ),
    ...matchesOf(/\(await (\w+)\(/g),
    ...matchesOf(/`([A-Z]\w+Error|[A-Z]+_[A-Z_]+)`/g),
    ...matchesOf(/also named `(\w+)`/g),
  ];
  expect(new Set(Object.keys(library))).toEqual(new Set(documented));
});
