// Says why a name that the notebook does have is unknown in the cell that used it.
import { HncpError } from '../diagnostics/diagnostics.ts';
import { outlineAt } from './editing/outline.ts';
import type { NotebookState } from './magics/cell-magics.ts';
import { UNNAMED } from './shelf.ts';

const SEPARATE = 'sketches and plain cells are separate';

/** `error`, with another hint if it is about such a name. */
export function withSeparationHint(
  error: unknown,
  isSketch: boolean,
  state: NotebookState,
): unknown {
  if (!(error instanceof HncpError)) return error;
  const name = error.diagnostic.unknownName;
  const hint = name && (isSketch ? hintInSketch : hintInPlainCell)(name, state);
  return hint ? new HncpError({ ...error.diagnostic, hint }) : error;
}

function hintInSketch(name: string, { program, parameters }: NotebookState): string | undefined {
  if (parameters.has(name)) {
    const remedy = `declare it here, and pass it through --input {"${name}": $${name}}`;
    return `'${name}' is a parameter, which a sketch does not see; ${remedy}`;
  }
  if (!program.definitions.has(name)) return undefined;
  return `'${name}' belongs to the plain cells, and ${SEPARATE}; define it in this cell too`;
}

function hintInPlainCell(name: string, { shelf, parameters }: NotebookState): string | undefined {
  if (parameters.has(name)) {
    return `HNCP cannot hold the parameter '${name}', so only magics and %%ts cells can use it`;
  }
  const [owner] =
    [...shelf.sketches].findLast(
      ([, { source }]) => outlineAt(source.text, source.text.length).declared.get(name)?.isGlobal,
    ) ?? [];
  if (owner === UNNAMED) {
    return `'${name}' belongs to the cell with holes, which is a sketch, and ${SEPARATE}; run it with %run`;
  }
  if (owner) {
    return `'${name}' belongs to the sketch '${owner}', and ${SEPARATE}; run it with %run ${owner}`;
  }
  if (!shelf.sketches.has(name)) return undefined;
  return `'${name}' is a sketch, and ${SEPARATE}; run it with %run ${name}`;
}
