// What the examples leave open, in words.
import type { Globals } from '../../dvm/binding.ts';
import type { Example } from '../../examples/example.ts';
import { counted, type Diagnostic, grouped } from '../../language/diagnostics.ts';
import { INT_MAX, INT_MIN } from '../../language/operators.ts';
import { describeTuple, nameOf } from '../model.ts';
import { printTerm } from '../rules/print-rule.ts';
import type { Evidence } from './evidence.ts';
import type { Alternative, Inquiry } from './inquiry.ts';
import { isLimit, type Latitude } from './knobs.ts';
import type { Sounding } from './field-test.ts';

export interface Doubt extends Diagnostic {
  readonly kind: 'range' | 'rival' | 'unreached' | 'unanswered' | 'evidence' | 'test';
  /** The ends of a range. */
  readonly low?: number;
  readonly high?: number;
}

/** Another filling that explains the examples as well. An example with this input would settle it. */
export interface Rival {
  /** Such as "hole 2 (carry)", or several joined by "and". */
  readonly hole: string;
  readonly rule: string;
  readonly input: Example['input'];
  /** What the model gives for that input, and what it would give with the rival. */
  readonly output: Globals;
  readonly rivalOutput: Globals;
}

/** Rounded, but never to 0% or to 100%. */
export function percent(share: number): string {
  return `${share > 0 && share < 1 ? Math.min(99, Math.max(1, Math.round(100 * share))) : 100 * share}%`;
}

/** Its input is one of the `questions`, if any of them tells it from the model. */
export function rivalOf(
  { problem }: Inquiry,
  { changes, outputs }: Alternative,
  questions: readonly Sounding[],
): Rival {
  const sounding = questions.find((each) => outputs.has(each)) ?? [...outputs.keys()][0];
  const inOrder = changes.toSorted((first, second) => first.decision - second.decision);
  const holes = new Set(
    inOrder.map(({ decision }) => nameOf(problem.executable.decisions[decision])),
  );
  return {
    hole: [...holes].join(' and '),
    rule: inOrder.map(({ describe }) => describe()).join(' '),
    input: sounding.input,
    output: sounding.output!,
    rivalOutput: outputs.get(sounding)!,
  };
}

export function doubtOfRival(
  { problem }: Inquiry,
  { changes }: Alternative,
  { hole, rule }: Rival,
): Doubt {
  const { span } = problem.executable.decisions[changes[0].decision].hole;
  return { kind: 'rival', span, message: `${hole}: this fits the examples too: ${rule}` };
}

export function doubtOfRange({ problem }: Inquiry, { knob, low, high }: Latitude): Doubt {
  const site = problem.executable.decisions[knob.decision];
  const range =
    low === INT_MIN
      ? `up to ${grouped(high)}`
      : `from ${grouped(low)} ${high === INT_MAX ? 'up' : `to ${grouped(high)}`}`;
  const what = !knob.within
    ? `any value ${range} fits`
    : `in ${printTerm(knob.within, site.hole)}, any ${isLimit(knob) ? 'limit' : 'number'} ${range} fits in place of ${knob.value}`;
  return { kind: 'range', span: site.hole.span, message: `${nameOf(site)}: ${what}`, low, high };
}

export function doubtsOfUnreached({ problem, trial }: Inquiry): Doubt[] {
  return problem.executable.decisions.flatMap((site, decision): Doubt | [] =>
    trial.reached(decision).length > 0
      ? []
      : {
          kind: 'unreached',
          span: site.hole.span,
          message: `${nameOf(site)}: no example reaches it, so it has no answer`,
        },
  );
}

export function doubtOfUnanswered({ problem }: Inquiry, { gap }: Sounding, share: number): Doubt {
  const site = problem.executable.decisions[gap!.decision];
  const such = `such as ${describeTuple(site.hole, gap!.tuple)}`;
  const message = `about ${percent(share)} of new inputs like these will find no answer: ${nameOf(site)} has none for values ${such}`;
  return { kind: 'unanswered', span: site.hole.span, message };
}

export function doubtOfEvidence({ heldBack, guessed, modelBits, dataBits }: Evidence): Doubt {
  const parts = [
    guessed > 0 &&
      `about ${percent(guessed)} of new inputs like these depend on values that no example showed`,
    heldBack &&
      heldBack.examples > 0 &&
      `fitted without ${counted(heldBack.examples, 'example')}, it predicted ${grouped(heldBack.correct)} of them`,
    `the model takes ${counted(modelBits, 'bit')} to write down, and the outputs ${grouped(dataBits)}`,
  ];
  return { kind: 'evidence', message: `the evidence is thin: ${parts.filter(Boolean).join('; ')}` };
}
