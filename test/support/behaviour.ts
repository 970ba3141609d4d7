// Runs and refusals of sketches, through the language, the compiler and the exact engine alone.
import { expect, test } from '@jest/globals';
import { HncpError, renderDiagnostic } from '../../kernel/diagnostics/diagnostics.ts';
import { positionOf, textOf } from '../../kernel/diagnostics/source.ts';
import { Binder } from '../../kernel/dvm/binding.ts';
import { ExactEngine, type Policy } from '../../kernel/dvm/exact/engine.ts';
import type { Program } from '../../kernel/dvm/program.ts';
import type { Example } from '../../kernel/examples/example.ts';
import { parse } from '../../kernel/language/parse.ts';
import type { Behaviour } from './language-suite.ts';

interface Conditions {
  readonly input?: Example['input'];
  /** By default each hole gives 0, or takes its first action. */
  readonly policy?: Policy;
  readonly turnLimit?: number;
}

export function parseIr(text: string) {
  return parse({ name: 'program.ir', text });
}

function observe(program: Program | string, conditions: Conditions, startsAsWasm = false) {
  const { executable } = typeof program === 'string' ? parse(program) : program;
  const { input = {}, policy = () => 0, turnLimit } = conditions;
  const chunks: Uint8Array[] = [];
  const engine = new ExactEngine(executable, {
    write: (bytes) => chunks.push(bytes),
    startsAsWasm,
  });
  engine.run(new Binder(executable).bindInput(input), policy, turnLimit);
  const { problem } = engine;
  const behaviour = {
    printed: Buffer.concat(chunks).toString(),
    result: engine.result ?? null,
    fault: problem && { line: positionOf(problem.span!).line, message: problem.message },
  };
  return { behaviour, wasmGaveUp: engine.wasmGaveUp };
}

export function behaviourOf(program: Program | string, conditions: Conditions = {}): Behaviour {
  return observe(program, conditions).behaviour;
}

/** As WebAssembly from the first step, however short the run. Nothing, if that gives up. */
export function behaviourAsWasm(program: Program | string, conditions: Conditions = {}) {
  const { behaviour, wasmGaveUp } = observe(program, conditions, true);
  return wasmGaveUp ? undefined : behaviour;
}

/** The error that `attempt` must throw, with the text that it `marks` and as it is `rendered`. */
export function refusalOf(attempt: () => unknown) {
  try {
    attempt();
  } catch (error) {
    if (!(error instanceof HncpError)) throw error;
    const { diagnostic } = error;
    const marks = diagnostic.span && textOf(diagnostic.span);
    return { ...diagnostic, marks, rendered: renderDiagnostic(diagnostic) };
  }
  throw new Error('it was not refused');
}

/** A text with its mistake between « and », and a part of the message and of the hint. */
export type Mistake = [marked: string, message: string, hint?: string];

/** Makes a test for each: without its marks the text is refused, and the error points between them. */
export function testMistakes(mistakes: Mistake[], read: (text: string) => unknown = parse) {
  for (const [marked, message, hint] of mistakes) {
    test(JSON.stringify(marked), () => {
      const refusal = refusalOf(() => read(marked.replace(/[«»]/g, '')));
      const { source, start, end } = refusal.span!;
      expect(refusal.message).toContain(message);
      expect(`${source.text.slice(0, start)}«${refusal.marks}»${source.text.slice(end)}`).toContain(
        marked,
      );
      if (hint) expect(refusal.hint).toContain(hint);
    });
  }
}
