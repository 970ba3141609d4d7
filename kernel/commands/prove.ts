import type { Project, Theorem } from '../coq/prove.ts';
import { counted, diagnosticToJson, HncpError } from '../diagnostics/diagnostics.ts';
import { command, UsageError } from './command.ts';
import { writeFolder } from './folders.ts';
import { FORCE, MODEL, SKETCH } from './options.ts';

function filesOf({ libraries }: Project): Map<string, string> {
  const files = new Map([...libraries].map(([name, { text }]) => [`${name}.v`, text]));
  return files.set('_CoqProject', ['-Q . ""', ...files.keys(), ''].join('\n'));
}

function printTheorems(theorems: readonly Theorem[]): string {
  const listing = theorems.map(({ name, statement, isAboutProgram }) => {
    const remark = isAboutProgram ? '' : ' (does not mention the program)';
    return `${name}${remark}:\n${statement.replace(/^/gm, '    ')}\n`;
  });
  const about = theorems.filter(({ isAboutProgram }) => isAboutProgram).length;
  const all = counted(theorems.length, 'theorem');
  const share = about === theorems.length ? '' : `, ${about || 'none'} of them`;
  return `${listing.join('')}\nCoq proved ${all}${share} about the program, with no axioms.\n`;
}

export const proveCommand = command({
  name: 'prove',
  summary: 'Have Coq check theorems about the learned program',
  subject: { ...SKETCH, describe: 'A sketch' },
  options: {
    model: MODEL,
    theorem: {
      type: 'string',
      requiresArg: true,
      describe: 'Theorems with their proofs, which begin: Require Import Learned Hncp.',
    },
    out: {
      type: 'string',
      requiresArg: true,
      describe: 'A folder for the export, the lemmas and a _CoqProject, to work on a proof in',
    },
    force: FORCE,
    seconds: {
      type: 'number',
      requiresArg: true,
      takes: { holds: (seconds: number) => seconds > 0, text: 'a number above 0' },
      describe: "Coq's time limit for one file, by default 600",
    },
  },
  async perform({ subject, theorem, out, force, seconds, ...flags }, workspace) {
    if (theorem === undefined && out === undefined) {
      throw new UsageError({
        message: 'name the theorems to check, with --theorem',
        hint: 'or give --out a folder, to get the files to write them against',
      });
    }
    const program = workspace.program(subject);
    const model = workspace.model(flags.model, program);
    const source = theorem === undefined ? undefined : workspace.theorems(theorem);
    const { projectOf, proveIn } = await import('../coq/prove.ts');
    const project = projectOf(program, model);
    // First, since a proof that fails is the one to work on.
    const { inputs, checkpoint, progress } = workspace;
    const folder =
      out === undefined ? undefined : writeFolder(out, filesOf(project), { force, inputs });
    const { written: files = [], kept = [], notices: ofFolder = [] } = folder ?? {};
    // Whoever goes on to work in the folder must know that a file there is not this export.
    const withKept = (error: unknown): never => {
      if (!(error instanceof HncpError) || ofFolder.length === 0) throw error;
      const { notes = [] } = error.diagnostic;
      throw new HncpError({ ...error.diagnostic, notes: [...notes, ...ofFolder] });
    };
    const { theorems, ...proof } = source
      ? await proveIn(project, source, { seconds, checkpoint, progress }).catch(withKept)
      : { theorems: [], notices: project.notices };
    const notices = [...ofFolder, ...proof.notices];
    return {
      report: { theorems, files, kept, notices: notices.map(diagnosticToJson) },
      text: source ? printTheorems(theorems) : '',
      aside: files.length > 0 ? `wrote ${files.join(', ')}` : undefined,
      notices,
    };
  },
});
