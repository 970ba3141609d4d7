// From a text to something that runs.
import { compile } from '../compiler/compile.ts';
import { readIr } from '../compiler/read-ir.ts';
import { parseSketch } from '../language/parse.ts';
import type { Sketch } from '../language/sketch.ts';
import { asSource, type Source } from '../language/source.ts';
import { load } from './load.ts';
import type { Executable } from './steps.ts';

/** A sketch or an IR text, checked and compiled. */
export interface Program {
  readonly source: Source;
  /** A program that was read from IR has none. */
  readonly sketch?: Sketch;
  readonly executable: Executable;
}

/** Reads HNCP, or IR if the source's name ends in `.ir`. Throws an `HncpError` at the first mistake. */
export function parse(text: string | Source): Program {
  const source = asSource(text, 'sketch');
  if (/\.ir$/i.test(source.name)) return { source, executable: load(readIr(source)) };
  const sketch = parseSketch(source);
  return { source, sketch, executable: load(compile(sketch)) };
}
