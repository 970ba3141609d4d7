// The program of figure B1. The paper's listing is a picture that our copy lacks, so this one follows
// its text: a loop that turns twice around a call, a return address on R, and a HALT as the 16th step.
import type { Source } from '../../kernel/index.ts';

export const LOOP_WITH_CALL: Source = {
  name: 'loop-with-call.ir',
  text: `.start
    PUSH 1        ; the sum
    PUSH 2        ; the limit
    PUSH 0        ; the counter
    DO
  turn:
    CALL three
    +
    LOOP turn
    ENDLOOP
    HALT

.function three
    PUSH 3
    RET
`,
};
