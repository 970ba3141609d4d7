// Stands for `assert` in the bundled yargs. Node's own loads all its streams, so only a failure calls it.
const assert = () => process.getBuiltinModule('node:assert');

export function strictEqual(actual, expected, message) {
  if (!Object.is(actual, expected)) assert().strictEqual(actual, expected, message);
}

export function notStrictEqual(actual, expected, message) {
  if (Object.is(actual, expected)) assert().notStrictEqual(actual, expected, message);
}
