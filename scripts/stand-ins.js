// What the bundled yargs gets in place of two modules that would slow every start.

// For `assert`, which loads all of Node's streams.
export function strictEqual(actual, expected, message) {
  if (!Object.is(actual, expected)) throw new Error(message ?? `${actual} is not ${expected}`);
}

export function notStrictEqual(actual, expected, message) {
  if (Object.is(actual, expected)) throw new Error(message ?? `${actual} is not allowed`);
}

/** For `escalade`. yargs lists every folder above to guess a version, though it is then told ours. */
export default function findNothing() {}
