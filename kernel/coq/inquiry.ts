// Questions to Coq's kernel about a library that it has compiled. They are put from a file of their
// own, and each answer goes to a file of its own, so nothing that the library prints is among them.
import type { Coq } from './coqc.ts';

/** The name under which the user's file is compiled. */
export const THEOREMS = 'Theorems';

/** The name of the export. */
export const LEARNED = 'Learned';

/** The export's `Support` is the same for every sketch. */
const OF_THE_SKETCH = new RegExp(`^${LEARNED}\\.(?!Support\\.)`, 'm');

/** Something that the kernel took on trust. */
export interface Assumption {
  /** In full, as in `Theorems.lemma`. */
  readonly name: string;
  /** The check that was switched off, in Coq's words. An axiom has none. */
  readonly unchecked?: string;
}

export interface Statement {
  readonly text: string;
  readonly isProposition: boolean;
  /** Whether it mentions the export, if only through definitions. */
  readonly isAboutProgram: boolean;
}

/** `Global Set` reaches every file that requires the library. */
const USUAL_SETTINGS = [
  'Set Warnings "-all".',
  'Unset Default Timeout.',
  'Set Printing Depth 1000000.',
  'Set Printing Width 100.',
  'Set Printing Notations.',
  ...['All', 'Universes', 'Implicit', 'Raw Literals'].map((flag) => `Unset Printing ${flag}.`),
];

/** Then no line is broken for its length, and no string can break one. */
const PLAINLY = ['Set Printing All.', 'Set Printing Width 1000000.'];

/** `script` is given a function that makes a command a question. The answers are in their order. */
async function inquire(
  coq: Coq,
  script: (ask: (command: string) => string) => string[],
): Promise<string[]> {
  const files: string[] = [];
  const lines = script((command) => `Redirect "answer${files.push(command) - 1}" ${command}.`);
  const text = [`Require ${LEARNED} ${THEOREMS}.`, ...USUAL_SETTINGS, ...lines, ''].join('\n');
  await coq.compile('Inquiry', { name: 'the questions about the theorems', text });
  return files.map((_, at) => coq.read(`answer${at}.out`));
}

/** Every constant of the library, whether it is local, generated or inside modules. */
export async function constantsOf(coq: Coq): Promise<string[]> {
  const [listing] = await inquire(coq, (ask) => [...PLAINLY, ask(`Print Namespace ${THEOREMS}`)]);
  return listing.replace(`${THEOREMS}:`, '').match(/^[^\s:]+(?=:)/gm) ?? [];
}

/** Any answer but the one known to be good gives an assumption, so a new wording cannot let one by. */
function assumptionsIn(answer: string): Assumption[] {
  if (answer.trim() === 'Closed under the global context') return [];
  // An axiom of an empty type is followed by the places where it is used.
  const entries = answer.replace(/^Axioms:/, '').match(/^(?!used in )\S.*/gm) ?? [answer];
  return entries.map((entry) => {
    const [, name, unchecked] = /^(\S*)(?: ((?:is|relies) .*)\.)?/.exec(entry)!;
    return { name, unchecked };
  });
}

/** One term that uses them all, since the kernel walks what they share once for each question. */
function bundle(name: string, constants: readonly string[]): string {
  const uses = constants.map((constant) => `let _ := @${THEOREMS}.${constant} in\n`);
  return `Definition ${name} := ${uses.join('')}Coq.Init.Datatypes.tt.`;
}

/** What each of `constants` rests on. */
export async function assumptionsOfEach(
  coq: Coq,
  constants: readonly string[],
): Promise<Assumption[][]> {
  const answers = await inquire(coq, (ask) => [
    ...PLAINLY,
    ...constants.map((constant) => ask(`Print Assumptions ${THEOREMS}.${constant}`)),
  ]);
  return answers.map(assumptionsIn);
}

/**
 * What `constants` rest on, and what each of `stated` says. That is printed with the names and notations
 * of `libraries`, but without the file's own notations and coercions, which could make it look like anything.
 */
export async function examine(
  coq: Coq,
  constants: readonly string[],
  stated: readonly string[],
  libraries: readonly string[],
): Promise<{ assumptions: Assumption[]; statements: Statement[] }> {
  const [assumptions, ...answers] = await inquire(coq, (ask) => [
    ...PLAINLY,
    bundle('hncp_everything', constants),
    ask('Print Assumptions hncp_everything'),
    ...stated.flatMap((name, at) => [
      `Definition hncp_statement${at} := ltac:(let T := type of @${THEOREMS}.${name} in exact T).`,
      ask(`Print All Dependencies hncp_statement${at}`),
    ]),
    'Require Import Coq.ZArith.BinInt.',
    `Import -(notations, coercions) ${THEOREMS}.`,
    `Require Import ${libraries.join(' ')}.`,
    ...USUAL_SETTINGS,
    ...stated.map((name) => ask(`Check @${THEOREMS}.${name}`)),
  ]);
  const statements = stated.map((_, at) => ({
    text: answers[stated.length + at]
      .replace(/^\S+\s+: /, '')
      .replace(/^ {7}/gm, '')
      .trimEnd(),
    isProposition: /^hncp_statement\d+ :\sS?Prop$/m.test(answers[at]),
    isAboutProgram: OF_THE_SKETCH.test(answers[at]),
  }));
  return { assumptions: assumptionsIn(assumptions), statements };
}
