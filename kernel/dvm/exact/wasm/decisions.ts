// A hole, without leaving WebAssembly where its policy allows. Whatever a shortcut cannot answer goes
// to the policy itself, so refusals and notices are the policy's own.
import { BINARY, INT_MIN } from '../../../core/operators.ts';
import type { Term } from '../../../core/term.ts';
import type { Range, RuleShortcut } from '../policy.ts';
import { type Code, constant, get, load, OP, plus, set, store } from './encoding.ts';
import { Block, type Flow } from './flow.ts';
import { binary, unary } from './operators.ts';
import { CELLS, host, type Program } from './program.ts';

export interface Decision {
  readonly decision: number;
  readonly operands: Code[];
  /** The register for its value. Without one, the outcome picks among `next`. */
  readonly target?: number;
  readonly next: Block[];
}

const MOST_REMEMBERED = 2 ** 20;

/** Whether the value lies outside the range. */
function isOutside(value: Code, { low, high }: Range): Code {
  return [plus(value, -low | 0), constant((high - low) | 0), OP.gtUnsigned];
}

/** Gives the tuple's place among all those within the ranges, or goes `elsewhere`. */
export function indexWithin(
  flow: Flow,
  operands: readonly Code[],
  ranges: readonly Range[],
  elsewhere: Block,
): Code {
  return ranges.reduce((index, range, at) => {
    flow.leaveIf(isOutside(operands[at], range), elsewhere);
    const row = [index, constant(range.high - range.low + 1), OP.mul];
    return flow.keep([row, plus(operands[at], -range.low | 0), OP.add]);
  }, constant(0));
}

/** Gives the host's answer. */
export function ask(flow: Flow, { decision, operands }: Decision): Code {
  const answer = flow.allocate();
  flow.emit(operands.map((value, at) => store({ first: CELLS.observed + at }, value)));
  flow.emit(host('decide', constant(decision)), set(answer));
  return get(answer);
}

export function goOn(flow: Flow, { target, next }: Decision, outcome: Code): void {
  if (target === undefined) return flow.choose(outcome, next);
  flow.assign(target, outcome);
  flow.jump(next[0]);
}

class Hole {
  /** Asks the policy, and goes on with its answer. */
  private readonly asking = new Block();

  constructor(
    private readonly flow: Flow,
    private readonly site: Decision,
  ) {
    flow.fill(this.asking, () => goOn(flow, site, ask(flow, site)));
  }

  always(): void {
    this.flow.jump(this.asking);
  }

  /** The answers for the tuples within the ranges are kept from cell `first` on, where 0 is none yet. */
  remembering(ranges: readonly Range[], first: number): void {
    const { flow, site } = this;
    const index = indexWithin(flow, site.operands, ranges, this.asking);
    const flipped = (value: Code): Code => [value, constant(INT_MIN), OP.xor];
    const kept = flow.allocate();
    flow.emit(load({ first, index }), set(kept));
    const learning = flow.fill(new Block(), () => {
      const answer = ask(flow, site);
      flow.emit(store({ first, index }, flipped(answer)));
      goOn(flow, site, answer);
    });
    flow.leaveIf([get(kept), OP.eqz], learning);
    goOn(flow, site, flow.keep(flipped(get(kept))));
  }

  /** A rule that picks an action is a tree of tests, and each leaf jumps straight to its action. */
  following(rule: Term, allowed: RuleShortcut['allowed']): void {
    const { flow, site } = this;
    if (rule.kind === 'conditional' && site.target === undefined) {
      return this.either(rule, (arm) => this.following(arm, allowed));
    }
    if (rule.kind === 'number' && site.target === undefined) {
      return flow.jump(site.next[rule.value] ?? this.asking);
    }
    const value = this.valueOf(rule);
    if (allowed) {
      const misses = allowed.map((range) => isOutside(value, range));
      flow.leaveIf([misses, misses.slice(1).map(() => OP.and)], this.asking);
    }
    goOn(flow, site, value);
  }

  private either(
    { test, ifTrue, ifFalse }: Omit<Extract<Term, { test: Term }>, 'kind'>,
    write: (arm: Term) => void,
  ): void {
    const { flow } = this;
    const value = this.valueOf(test);
    const [yes, no] = [ifTrue, ifFalse].map((arm) => flow.fill(new Block(), () => write(arm)));
    flow.branch(value, yes, no);
  }

  private valueOf(term: Term): Code {
    const { flow } = this;
    switch (term.kind) {
      case 'number':
        return constant(term.value);
      case 'observed':
        return this.site.operands[term.index];
      case 'unary':
        return flow.keep(unary(term.operator, this.valueOf(term.operand)));
      case 'binary': {
        const [left, right] = [term.left, term.right].map((part) => this.valueOf(part));
        const known = term.right.kind === 'number' ? term.right.value : undefined;
        const code = binary(term.operator, left, right, known);
        if (!BINARY[term.operator].divides || known) return flow.keep(code);
        flow.leaveIf([right, OP.eqz], this.asking);
        const result = flow.allocate();
        flow.emit(code, set(result));
        return get(result);
      }
      case 'logical': {
        const settled: Term = { kind: 'number', value: Number(term.operator === '||') };
        const right: Term = {
          kind: 'binary',
          operator: '!=',
          left: term.right,
          right: { kind: 'number', value: 0 },
        };
        const [ifTrue, ifFalse] = term.operator === '||' ? [settled, right] : [right, settled];
        return this.valueOf({ kind: 'conditional', test: term.left, ifTrue, ifFalse });
      }
      case 'conditional': {
        const [result, join] = [flow.allocate(), new Block()];
        this.either(term, (arm) => {
          flow.assign(result, this.valueOf(arm));
          flow.jump(join);
        });
        flow.current = join;
        return get(result);
      }
    }
  }
}

export function decide(program: Program, flow: Flow, site: Decision): void {
  const hole = new Hole(flow, site);
  const shortcut = program.shortcutOf(site.decision);
  if (shortcut?.kind === 'rule') return hole.following(shortcut.rule, shortcut.allowed);
  const size = shortcut?.ranges.reduce((product, { low, high }) => product * (high - low + 1), 1);
  if (!shortcut || !size || size > MOST_REMEMBERED) return hole.always();
  hole.remembering(shortcut.ranges, program.reserve(`decision ${site.decision}`, size));
}
