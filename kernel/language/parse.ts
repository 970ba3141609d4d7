// Text → syntax tree → checked tree → Core, and on to a program that is ready to run.
import type { Core } from '../core/core.ts';
import { flatMapped } from '../core/flat-mapped.ts';
import { asSource } from '../diagnostics/arguments.ts';
import { type Source, type Span, wholeOf } from '../diagnostics/source.ts';
import { compile } from '../dvm/ir/compile.ts';
import { readIr } from '../dvm/ir/read-ir.ts';
import { load } from '../dvm/load.ts';
import type { Program } from '../dvm/program.ts';
import { inPassesOver } from '../dvm/tuning.ts';
import { check } from './checker/check.ts';
import { lowerToCore } from './lowering/lower.ts';
import { Cursor, type ParseOptions } from './parser/cursor.ts';
import { expression } from './parser/expressions.ts';
import { program } from './parser/statements.ts';
import { preprocess, type Preprocessed } from './preprocessor.ts';
import { holdsInCondition } from './preprocessor/conditions.ts';
import type { SyntaxTree } from './syntax.ts';
import { type Token, tokenize } from './tokens.ts';

/** Reads HNCP, or IR if the source's name ends in `.ir`. Throws an `HncpError` at the first mistake. */
export function parse(text: string | Source): Program {
  const source = asSource(text, 'sketch');
  if (/\.ir$/i.test(source.name)) return { source, executable: load(readIr(source)) };
  return inPassesOver(source, () => {
    const core = parseSketch(source);
    return { source, core, executable: load(compile(core)) };
  });
}

export function parseSketch(source: Source): Core {
  return lowerToCore(check(parseSyntax([wholeOf(source)]), wholeOf(source)));
}

/** Reads pieces of text as one program, which is how a notebook joins a cell to earlier definitions. */
export function parseSyntax(pieces: readonly Span[], options?: ParseOptions): SyntaxTree {
  const { tokens, expansions, ...directives } = preprocessText(pieces);
  const cursor = new Cursor(tokens, expansions, pieces[0], options);
  const statements = program(cursor);
  cursor.fixUnclaimedMacros();
  return { statements, ...directives };
}

/** The tokens that the parser reads. */
export function preprocessText(pieces: readonly Span[]): Preprocessed {
  return preprocess(flatMapped(pieces, tokenize), conditionHolds);
}

function conditionHolds(tokens: Token[], directive: Span): boolean {
  const cursor = new Cursor(tokens, [], directive);
  const condition = expression(cursor);
  if (cursor.peek().kind !== 'end') cursor.unexpected('the end of the condition');
  return holdsInCondition(condition);
}
