export default {
  roots: ['kernel', 'harness', 'test'],
  testMatch: ['**/*.test.ts'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: {
    '\\.ts$': ['@swc/jest', { jsc: { target: 'es2023', parser: { syntax: 'typescript' } } }],
  },
  testEnvironment: './test/support/environment.js',
  setupFiles: ['./test/support/seed.ts'],
  testTimeout: 300_000,
};
