// Leaves out the assertions, and whatever is evaluated only because it may fault.
import { evaluation } from '../build.ts';
import type { Core } from '../core.ts';
import { rewriteStatements, withBodies } from '../rewrite.ts';
import { hasEffect } from '../walk.ts';

export function withoutChecks(core: Core): Core {
  return withBodies(core, ({ body }) =>
    rewriteStatements(body, (node) => {
      if (node.kind !== 'assert' && node.kind !== 'evaluate') return [node];
      return hasEffect(node.operand) ? [evaluation(node.operand)] : [];
    }),
  );
}
