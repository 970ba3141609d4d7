/** How large and how deep a program may be. docs/language.md lists these for users. */
export const LIMITS = {
  /** Characters in one source text. */
  sourceLength: 2 ** 23,
  /** Tokens that macros may expand to, in all. */
  expandedTokens: 2 ** 20,
  /** Depth of the syntax tree. Each link of an operator chain or an `else if` chain is a level. */
  nesting: 500,
  /** Parameters of one function. */
  parameters: 1000,
  /** Integers in all global arrays, and again in the local variables of all calls in progress. */
  cells: 2 ** 26,
  /** Calls in progress. */
  callDepth: 250_000,
  /** Actions or values that a hole chooses among. */
  outcomes: 1024,
  /** Values that one hole observes. */
  observed: 64,
  /** Units in one layer. */
  layerWidth: 1024,
} as const;
