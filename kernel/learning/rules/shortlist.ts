import type { Term } from '../../core/term.ts';

export interface Proposal {
  readonly rule: Term;
  /** Its length plus its regret, in bits. */
  readonly cost: number;
}

/** The cheapest proposals so far: those below a ceiling, and within `slack` bits of the best. */
export class Shortlist {
  /** The cheapest first. */
  readonly proposals: Proposal[] = [];

  constructor(
    readonly ceiling: number,
    private readonly slack: number,
    private readonly most: number,
  ) {}

  /** Nothing that costs this much gets on the list. */
  get limit(): number {
    const { proposals, most } = this;
    return Math.min(
      this.ceiling,
      (proposals[0]?.cost ?? Infinity) + this.slack,
      proposals[most - 1]?.cost ?? Infinity,
    );
  }

  offer(rule: Term, cost: number): void {
    if (cost >= this.limit) return;
    const { proposals } = this;
    const text = JSON.stringify(rule);
    if (proposals.some((other) => other.cost === cost && JSON.stringify(other.rule) === text)) {
      return;
    }
    proposals.splice(proposals.findLastIndex((other) => other.cost <= cost) + 1, 0, { rule, cost });
    proposals.length = Math.min(proposals.length, this.most);
    while (proposals.at(-1)!.cost > proposals[0].cost + this.slack) proposals.pop();
  }
}
