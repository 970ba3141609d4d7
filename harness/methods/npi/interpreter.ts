// Inference, as in algorithm 1 of the NPI paper: the network alone drives the pad. A step is a pure
// function of its call and of what that call has observed so far, so steps are kept in a trie: all
// the short histories, and the latest long one, which the next sweep of a list often begins with.
import type { Example } from '../../../kernel/index.ts';
import { ACT, type Call, call, type Domain, LONGEST_WITHOUT_LOOP, MAIN } from './domain.ts';
import { ARGUMENT_VALUES, type ScratchPad } from './scratch-pad.ts';
import type { Moment, Stepper } from './stepper.ts';

/** All that is known about the calls of one program with the same arguments. */
interface Memo {
  readonly call: Call;
  readonly root: Node;
  /** By observation. */
  readonly perceived: Map<number, number[]>;
  /** By step, the node that was made last. */
  readonly latest: Node[];
}

interface Node {
  readonly parent: Node | undefined;
  /** The fingerprint of the observation that led here from the parent. */
  readonly key: number;
  readonly moment: Moment;
  /** That of the call which the moment decides on. */
  readonly callee: Memo | undefined;
  /** By the next observation. A node too far from the root keeps none. */
  readonly children: Map<number, Node> | undefined;
}

/** A run is given up when it goes this many times as far as the teacher ever could. */
const PATIENCE = 2;
const TEACHERS_DEPTH = 5;

export class Interpreter {
  private readonly domain: Domain;
  private readonly stepper: Stepper;
  private readonly memos = new Map<number, Memo>();

  constructor(domain: Domain, stepper: Stepper) {
    this.domain = domain;
    this.stepper = stepper;
  }

  /** What is on the pad when the main program returns, or nothing if the run is given up. */
  answer(input: Example['input']): Example['output'] | undefined {
    const pad = this.domain.padFor(input);
    const { length } = pad.rows[0];
    // No teacher's call takes more than two steps for each digit, and those outside its loop.
    const longestCall = PATIENCE * (2 * length + LONGEST_WITHOUT_LOOP);
    let stepsLeft = PATIENCE * this.domain.mostSteps(length);

    const run = (memo: Memo, depth: number): boolean => {
      if (depth > PATIENCE * TEACHERS_DEPTH) return false;
      let node = memo.root;
      for (let step = 0; step < longestCall && stepsLeft-- > 0; step++) {
        node = this.after(memo, node, pad, step);
        if (memo.call.program === ACT) pad.act(memo.call.arguments);
        else if (node.callee && !run(node.callee, depth + 1)) return false;
        if (!node.callee) return true;
      }
      return false;
    };
    return run(this.memoOf(call(MAIN)), 1) ? this.domain.answerOn(pad) : undefined;
  }

  private memoOf(current: Call): Memo {
    let key = current.program;
    for (const value of current.arguments) key = key * ARGUMENT_VALUES + value;
    let memo = this.memos.get(key);
    if (!memo) {
      const root = {
        parent: undefined,
        key: 0,
        moment: this.stepper.start,
        callee: undefined,
        children: new Map(),
      };
      this.memos.set(key, (memo = { call: current, root, perceived: new Map(), latest: [] }));
    }
    return memo;
  }

  private after(memo: Memo, node: Node, pad: ScratchPad, step: number): Node {
    const key = pad.fingerprint();
    const known = node.children ? node.children.get(key) : memo.latest[step];
    if (known?.parent === node && known.key === key) return known;

    let perceived = memo.perceived.get(key);
    if (!perceived) {
      memo.perceived.set(key, (perceived = this.stepper.perceive(memo.call, pad.observe())));
    }
    const moment = this.stepper.advance(node.moment, perceived);
    const child = {
      parent: node,
      key,
      moment,
      callee: moment.next && this.memoOf(moment.next),
      children: step + 1 < LONGEST_WITHOUT_LOOP ? new Map<number, Node>() : undefined,
    };
    node.children?.set(key, child);
    memo.latest[step] = child;
    return child;
  }
}
