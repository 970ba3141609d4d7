// The program that a notebook's plain cells build up. Each cell is linked with what it needs of the
// earlier ones, compiled, and run as a whole program; what it changed is kept only if it finishes.
import type { Core } from '../../core/core.ts';
import { didYouMean, fail, HncpError } from '../../diagnostics/diagnostics.ts';
import type { Span } from '../../diagnostics/source.ts';
import type { EngineOptions } from '../../dvm/exact/engine.ts';
import { check } from '../../language/checker/check.ts';
import { lowerToCore } from '../../language/lowering/lower.ts';
import type { SyntaxTree } from '../../language/syntax.ts';
import { separateResult } from './array-result.ts';
import type { Definition, Definitions, Value } from './definitions.ts';
import { link, type Linked } from './link.ts';
import { type Ending, resume } from './machine.ts';

export interface Attempt {
  /** Of the cell's last expression, or else of the `main` that it defines. */
  readonly result: Value | undefined;
  /** Until this is called, the running program is as it was. */
  readonly keep: () => void;
}

export class RunningProgram {
  private readonly kept = new Map<string, Definition>();

  get definitions(): Definitions {
    return this.kept;
  }

  forget(name: string): void {
    this.kept.delete(name);
  }

  attempt(cell: Span, options: EngineOptions): Attempt {
    const linked = link(cell, this.kept);
    const { runnable, resultOf } = separateResult(linked.tree);
    const runsMain = linked.defined.some(({ name }) => name.name === 'main');
    const ending = run(this.check(runnable, cell, runsMain), linked, options);
    const changes = changesOf(linked, ending);
    return {
      result: resultOf(ending),
      keep: () => {
        for (const { name, isRevoked } of linked.macros) {
          if (isRevoked && this.kept.get(name)?.kind === 'macro') this.kept.delete(name);
        }
        for (const [name, definition] of changes) this.kept.set(name, definition);
      },
    };
  }

  /** The checker sees only what was linked, so it cannot know which kept name a misspelling meant. */
  private check(tree: SyntaxTree, cell: Span, runsMain: boolean): Core {
    try {
      return lowerToCore(check(tree, cell, { runsMain }));
    } catch (error) {
      if (!(error instanceof HncpError)) throw error;
      const { unknownName } = error.diagnostic;
      const hint = unknownName && didYouMean(unknownName, this.kept.keys());
      throw hint ? new HncpError({ ...error.diagnostic, hint }) : error;
    }
  }
}

function run(core: Core, { used, promised }: Linked, options: EngineOptions): Ending {
  try {
    return resume(core, used, options);
  } catch (error) {
    const place = error instanceof HncpError && error.diagnostic.span;
    const called = promised.find(({ name }) => name.span === place)?.name;
    if (!called) throw error;
    return fail(called.span, `'${called.name}' was called, but no cell has defined it yet`);
  }
}

function changesOf({ used, defined, macros, promised }: Linked, ending: Ending): Definitions {
  const changes = new Map<string, Definition>();
  const functionAt = (span: Span): Definition => ({
    kind: 'function',
    span,
    statics: ending.staticsIn(span),
  });
  for (const [name, old] of used) {
    if (old.kind === 'variable') changes.set(name, { ...old, value: ending.global(name) });
    if (old.kind === 'function') changes.set(name, functionAt(old.span));
  }
  for (const declaration of defined) {
    const { name } = declaration.name;
    if (declaration.kind === 'function') changes.set(name, functionAt(declaration.span));
    else changes.set(name, { kind: 'variable', declaration, value: ending.global(name) });
  }
  for (const declaration of promised) {
    changes.set(declaration.name.name, { kind: 'prototype', span: declaration.span, declaration });
  }
  for (const { name, span, isRevoked } of macros) {
    if (!isRevoked) changes.set(name, { kind: 'macro', span });
  }
  return changes;
}
