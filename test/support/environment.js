// In Jest's sandbox every use of a global goes through an interceptor, which makes the learner's inner
// loops ten times slower. Constants of the same names are found first, at full speed.
import { runInContext } from 'node:vm';
import { TestEnvironment } from 'jest-environment-node';

export default class extends TestEnvironment {
  async setup() {
    await super.setup();
    runInContext(
      'const { Array, Float64Array, Int32Array, Map, Math, Number, Set } = globalThis;',
      this.context,
    );
  }
}
