// The `%%ts` cells of one notebook, and the variables that they share.
//
// Cells run as if in `with (scope)`. So they always see a name's latest meaning, and none of their
// names can replace a global that the kernel itself needs.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { compileFunction, constants } from 'node:vm';
import { didYouMean, fail, type HncpError } from '../../diagnostics/diagnostics.ts';
import type { Source } from '../../diagnostics/source.ts';
import * as library from '../../index.ts';
import type { Parameter } from '../parameters/read.ts';
import type { Cell } from '../protocol/evaluator.ts';
import { redirectChildren } from '../protocol/worker/children.ts';
import { currentOwner } from '../protocol/worker/ownership.ts';
import type { Shelf } from '../shelf.ts';
import { Faults } from './faults.ts';
import { markHarmless } from './peek.ts';
import { VIEW_NAMES, viewsOf } from './shelf-views.ts';
import { translate } from './translate.ts';
import { displayOf } from './values.ts';

type Names = Record<string, unknown>;

export class TypeScriptSession {
  /** The cells' variables. It inherits the names that they are given. */
  readonly scope: Names;
  readonly #given = Object.create(null) as Names;
  readonly #faults = new Faults();
  #latest: Cell | undefined;
  /** The charts that `display` has yet to draw. */
  readonly #drawing = new Set<Promise<void>>();

  constructor(shelf: Shelf, parameters: ReadonlyMap<string, Parameter>) {
    Object.defineProperties(this.#given, viewsOf(shelf));
    Object.defineProperty(this.#given, 'parameters', {
      get: markHarmless(() => Object.freeze(Object.fromEntries(parameters))),
      enumerable: true,
    });
    Object.assign(this.#given, library, {
      // These names are common ones, and a cell that takes one can still reach it through this.
      hncp: this.#given,
      display: (value: unknown) => this.#display(value),
      clearOutput: () => this.#writingCell().clearOutput(true),
    });
    const hidden = { $wait: { value: wait }, $import: { value: this.#import.bind(this) } };
    this.scope = Object.create(this.#given, hidden) as Names;
  }

  async run(source: Source, cell: Cell): Promise<void> {
    const { declared, bodies } = translate(source);
    const filename = this.#faults.fileNameFor(source);
    this.#latest = cell;
    redirectChildren();
    this.#drawing.clear();
    for (const name of VIEW_NAMES.filter((each) => declared.includes(each))) {
      const warning = `this cell's '${name}' hides the notebook's, which the magics use`;
      cell.stream('stderr', `warning: ${warning}; reach those as hncp.${name}\n`);
    }
    for (const name of declared) {
      if (Object.hasOwn(this.scope, name)) continue;
      Object.defineProperty(this.scope, name, { writable: true, enumerable: true });
    }
    try {
      let value: unknown;
      for (const body of bodies) value = await compile(body, filename, this.scope)();
      await Promise.all(this.#drawing);
      // Node reports a rejection that nothing handles only now, and this cell should show it.
      await nextTurn();
      if (value !== undefined) cell.result(await displayOf(value));
    } catch (thrown) {
      cell.checkpoint();
      throw this.describe(thrown);
    }
  }

  describe(thrown: unknown): HncpError {
    return this.#faults.describe(thrown);
  }

  #writingCell(): Cell {
    return currentOwner() ?? this.#latest!;
  }

  /** Anything but a chart is shown at once. Charts appear in order, and before their cell ends. */
  #display(value: unknown): Promise<void> | void {
    const [cell, display] = [this.#writingCell(), displayOf(value)];
    if ('data' in display) return cell.display(display);
    const drawn = Promise.all([display, ...this.#drawing])
      .then(([chart]) => cell.display(chart))
      .finally(() => this.#drawing.delete(drawn));
    this.#drawing.add(drawn);
    return drawn;
  }

  /** The exports that are `wanted`, where `*` is the whole module. */
  async #import(from: string, wanted: string[], load: () => Promise<Names>): Promise<unknown[]> {
    let exports = this.#given;
    try {
      if (from !== 'hncp') exports = await load();
    } catch (error) {
      fail(undefined, `cannot import '${from}': ${(error as Error).message}`);
    }
    return wanted.map((name) => {
      if (name === '*') return exports;
      if (name in exports) return exports[name];
      const hint = didYouMean(name, Object.keys(exports)) ?? "import a type with 'import type'";
      return fail(undefined, `'${from}' has no export '${name}'`, hint);
    });
  }
}

function compile(body: string, filename: string, scope: Names): () => Promise<unknown> {
  const make = compileFunction(`'use strict'; return async () => { ${body}\n};`, [], {
    filename,
    contextExtensions: [scope],
    // For a file name that is no path, this loader starts from the working folder: the notebook's.
    importModuleDynamically: constants.USE_MAIN_CONTEXT_DEFAULT_LOADER,
  }) as () => () => Promise<unknown>;
  return make();
}

/** Never ends in an interrupted cell. An error would not do, since the cell could catch it. */
async function wait(awaited: unknown): Promise<unknown> {
  try {
    return await awaited;
  } finally {
    if (currentOwner()?.isInterrupted) await new Promise(() => undefined);
  }
}
