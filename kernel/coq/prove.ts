// A program and a file of theorems about it → those theorems, once Coq has checked them and its kernel
// has said that they assume nothing.
import { join } from 'node:path';
import { asSource, checkProgramAndOptions } from '../diagnostics/arguments.ts';
import { type Diagnostic, HncpError } from '../diagnostics/diagnostics.ts';
import { positionOf, type Source } from '../diagnostics/source.ts';
import type { Model } from '../dvm/model/model.ts';
import type { Program } from '../dvm/program.ts';
import { readSource } from '../system/files.ts';
import { PACKAGE_FOLDER } from '../system/package.ts';
import { exportProgram } from '../targets/export.ts';
import { noticesOfUnproved } from './aborted.ts';
import { type Coq, type CoqOptions, withCoq } from './coqc.ts';
import { declarationsIn } from './declarations.ts';
import { failureAt } from './goal.ts';
import { constantsOf, examine, LEARNED, THEOREMS } from './inquiry.ts';
import { recheck, refusalOf } from './refusal.ts';

export interface ProveOptions extends CoqOptions {
  readonly model?: Model;
}

export interface Theorem {
  readonly name: string;
  readonly line: number;
  /** As Coq prints it. */
  readonly statement: string;
  /** Whether the statement mentions the export, if only through definitions. */
  readonly isAboutProgram: boolean;
}

export interface Proved {
  readonly theorems: Theorem[];
  readonly notices: Diagnostic[];
}

/** What theorems about a program may require: texts by their names, in the order of their compiling. */
export interface Project {
  readonly libraries: ReadonlyMap<string, Source>;
  readonly notices: readonly Diagnostic[];
}

const LEMMAS = 'Hncp';

const OPENING = `Require Import ${LEARNED} ${LEMMAS}.`;

export function projectOf(program: Program, model: Model | undefined): Project {
  const { text, notices } = exportProgram(program, { to: 'coq', model });
  const libraries = new Map([
    [LEARNED, { name: `${LEARNED}.v`, text }],
    [LEMMAS, readSource(join(PACKAGE_FOLDER, 'coq', `${LEMMAS}.v`))],
  ]);
  return { libraries, notices };
}

function openingHintFor({ text }: Source): string | undefined {
  const requires = (name: string): boolean =>
    new RegExp(`\\b(Import|Export)\\s[^.]*\\b${name}\\b`).test(text);
  return [LEARNED, LEMMAS].every(requires) ? undefined : `begin the file with: ${OPENING}`;
}

/** Gives what the file prints. */
async function compileTheorems(coq: Coq, source: Source): Promise<string> {
  try {
    return await coq.compile(THEOREMS, source);
  } catch (error) {
    if (!(error instanceof HncpError) || !error.diagnostic.span) throw error;
    const { message, span, quotation } = error.diagnostic;
    coq.begin(0.6, 'finding the goal at which it failed');
    const { part, goal } = await failureAt(coq, span);
    throw new HncpError({
      message: part ? `in ${part}: ${message}` : message,
      span,
      quotation,
      hint: openingHintFor(source),
      notes: goal ? [{ message: 'the proof had come this far', quotation: goal }] : undefined,
    });
  }
}

async function audit(coq: Coq, source: Source, libraries: readonly string[]): Promise<Proved> {
  const declarations = declarationsIn(coq.read(`${THEOREMS}.glob`), source);
  coq.begin(0.6, 'finding what the theorems assume');
  const constants = await constantsOf(coq);
  // A name that is stated again after an Abort is the later one's.
  const candidates = new Map(
    declarations
      .filter(({ kind }) => ['prf', 'def', 'inst'].includes(kind))
      .map((each) => [each.name, each]),
  );
  const stated = [...candidates.values()].filter(({ name }) => constants.includes(name));
  const names = stated.map(({ name }) => name);
  const { assumptions, statements } = await examine(coq, constants, names, libraries);
  if (assumptions.length > 0) throw await refusalOf(coq, assumptions, constants, declarations);
  coq.begin(0.8, 'checking the finished proofs again');
  await recheck(coq, source, declarations);

  const missing = [...candidates.values()].filter(
    (each) => each.kind === 'prf' && !stated.includes(each),
  );
  const notices = noticesOfUnproved(source, declarations, missing);
  const theorems = stated.flatMap(({ kind, name, span }, at): Theorem[] => {
    const { text, isProposition, isAboutProgram } = statements[at];
    if (kind !== 'prf' && !isProposition) return [];
    return [{ name, line: positionOf(span).line, statement: text, isAboutProgram }];
  });
  if (theorems.length === 0) {
    throw new HncpError({
      message: `${source.name} proves no theorem`,
      hint: 'state one with Theorem, and end its proof with Qed',
      notes: notices,
    });
  }
  return { theorems, notices };
}

export async function proveIn(
  project: Project,
  source: Source,
  options: CoqOptions,
): Promise<Proved> {
  // The lemmas take a second, so a file that does not name them goes without.
  const needed = [...project.libraries].filter(
    ([name]) => name === LEARNED || source.text.includes(name),
  );
  return withCoq(options, async (coq) => {
    for (const [at, [name, library]] of needed.entries()) {
      coq.begin(0.1 * at, `compiling ${name}.v`);
      await coq.compile(name, library);
    }
    coq.begin(0.3, `checking ${source.name}`);
    const printed = (await compileTheorems(coq, source)).trimEnd();
    const names = needed.map(([name]) => name);
    const { theorems, notices } = await audit(coq, source, names);
    if (printed) notices.push({ message: `${source.name} printed this`, quotation: printed });
    if (!theorems.some(({ isAboutProgram }) => isAboutProgram)) {
      notices.push({
        message: `no theorem of ${source.name} mentions the program, so nothing is proved about it`,
        hint: openingHintFor(source),
      });
    }
    return { theorems, notices: [...project.notices, ...notices] };
  });
}

/** Throws an `HncpError` unless Coq accepts the file, and it has a theorem and assumes nothing. */
export async function prove(
  program: Program,
  theorems: string | Source,
  options: ProveOptions = {},
): Promise<Proved> {
  checkProgramAndOptions(program, options);
  return proveIn(projectOf(program, options.model), asSource(theorems, `${THEOREMS}.v`), options);
}
