// TypeScript → JavaScript with the same lines, and its tree.
import * as acorn from 'acorn';
import { transform } from 'sucrase';

export interface Script {
  readonly code: string;
  readonly tree: acorn.Program;
}

/** Throws a `SyntaxError`. */
export function readScript(typescript: string): Script {
  const { code } = transform(typescript, {
    transforms: ['typescript'],
    disableESTransforms: true,
    // A later cell may use them.
    keepUnusedImports: true,
  });
  const tree = acorn.parse(code, { ecmaVersion: 'latest', sourceType: 'module', locations: true });
  return { code, tree };
}
