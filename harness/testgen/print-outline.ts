// An outline as lines. C and HNCP write their constructs alike.
import { indented } from '../../kernel/internal.ts';
import { type Arm, DEPTH, type LoopPart, type Part } from './outline.ts';

export interface Spelling<Step, Test> {
  step(step: Step): string[];
  /** It must bind at least as tightly as `&&`. */
  test(test: Test): string;
  /** What each turn of the loop with this counter does first. */
  turn(counter: string): string[];
}

/** The function has to declare the counters. Each moves before the work, so `continue` is safe. */
export function printOutline<Step, Test>(
  parts: readonly Part<Step, Test>[],
  spelling: Spelling<Step, Test>,
): string[] {
  const inside = (body: readonly Part<Step, Test>[]): string[] =>
    indented(printOutline(body, spelling));
  const arm = ({ label, body, fallsThrough }: Arm<Step, Test>): string[] => [
    label === undefined ? 'default:' : `case ${label}:`,
    ...inside(body),
    ...indented([fallsThrough ? '/* falls through */' : 'break;']),
  ];

  const loop = ({ kind, counter, turns, ...part }: LoopPart<Step, Test>): string[] => {
    const test = `${counter} < ${turns}${part.test ? ` && ${spelling.test(part.test)}` : ''}`;
    const body = [...indented(spelling.turn(counter)), ...inside(part.body)];
    if (kind === 'for') return [`for (${counter} = 0; ${test}; ${counter}++) {`, ...body, '}'];
    const [opening, closing] =
      kind === 'do' ? ['do {', `} while (${test});`] : [`while (${test}) {`, '}'];
    return [`${counter} = 0;`, opening, ...indented([`${counter}++;`]), ...body, closing];
  };

  return parts.flatMap((part) => {
    switch (part.kind) {
      case 'step':
        return spelling.step(part.step);
      case 'recursion':
        return [`if (${DEPTH} > 0) {`, ...indented(spelling.step(part.step)), '}'];
      case 'if': {
        const otherwise = part.ifFalse.length > 0 ? ['} else {', ...inside(part.ifFalse)] : [];
        return [`if (${spelling.test(part.test)}) {`, ...inside(part.ifTrue), ...otherwise, '}'];
      }
      case 'switch':
        return [`switch (${spelling.test(part.test)}) {`, ...part.arms.flatMap(arm), '}'];
      case 'for':
      case 'while':
      case 'do':
        return loop(part);
    }
  });
}
