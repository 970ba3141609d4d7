// How far a search for rules looks.

export interface Reach {
  /** How many of the bank's expressions, and of the sums with small weights. */
  readonly expressions: number;
  readonly sums: number;
  /** Every two of this many expressions are also compared. */
  readonly paired: number;
  /** How many samples of the points each formula is solved on, in case some hold wrong examples. With none, nothing is solved for. */
  readonly samples: number;
  /** The same for working back from the outcomes to the bank. */
  readonly windows: number;
  /** So many expressions are tried as the outermost of three. */
  readonly outermost: number;
  /** So many expressions are tried inside a remainder. If any are, so are quotients of the observed values. */
  readonly modular: number;
  /** In bits. Solving ends once a rule this short is right at every point. */
  readonly convincing: number;
  /** Leaves out branches between computed values, which can fit any errors that other holes cause. */
  readonly isPlain?: boolean;
}

/** Each takes some ten times as long as the one before. */
export const REACHES: readonly Reach[] = [
  {
    expressions: 600,
    sums: 60,
    paired: 0,
    samples: 1,
    windows: 1,
    outermost: 4,
    modular: 0,
    convincing: 120,
  },
  {
    expressions: 8000,
    sums: 1500,
    paired: 300,
    samples: 4,
    windows: 2,
    outermost: 12,
    modular: 2000,
    convincing: 60,
  },
  {
    expressions: 120_000,
    sums: 8000,
    paired: 1200,
    samples: 12,
    windows: 2,
    outermost: 32,
    modular: 20_000,
    convincing: 30,
  },
];

/** One operator or a short sum, inside an outer form. That is enough for many rules, and a tenth of the first reach. */
export const GLANCE: Reach = {
  ...REACHES[0],
  expressions: 40,
  sums: 24,
  samples: 0,
  isPlain: true,
};
