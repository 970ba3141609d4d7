import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { counted, diagnosticToJson } from '../language/diagnostics.ts';
import { command, UsageError, type Workspace } from './command.ts';
import type { Project, Theorem } from './coq/prove.ts';
import { orFail } from './files.ts';
import { MODEL, SKETCH } from './options.ts';

/** Gives the paths that it wrote. */
function keepProject({ libraries }: Project, folder: string, workspace: Workspace): string[] {
  const files = [...libraries].map(([name, { text }]) => [`${name}.v`, text]);
  files.push(['_CoqProject', ['-Q . ""', ...files.map(([file]) => file), ''].join('\n')]);
  orFail('make the folder', folder, () => mkdirSync(folder, { recursive: true }));
  const paths = files.map(([file]) => join(folder, file));
  paths.map((path) => workspace.textKeeper(path)).forEach((keep, at) => keep(files[at][1]));
  return paths;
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
    seconds: {
      type: 'number',
      requiresArg: true,
      describe: "Coq's time limit for one file, by default 600",
    },
  },
  async perform({ subject, theorem, out, seconds, ...flags }, workspace) {
    if (theorem === undefined && out === undefined) {
      throw new UsageError({
        message: 'name the theorems to check, with --theorem',
        hint: 'or give --out a folder, to get the files to write them against',
      });
    }
    if (seconds !== undefined && !(seconds > 0)) {
      throw new UsageError({ message: '--seconds takes a number above 0' });
    }
    const program = workspace.program(subject);
    const model = workspace.model(flags.model, program);
    const source = theorem === undefined ? undefined : workspace.theorems(theorem);
    const { projectOf, proveIn } = await import('./coq/prove.ts');
    const project = projectOf(program, model);
    // First, since a proof that fails is the one to work on.
    const files = out === undefined ? [] : keepProject(project, out, workspace);
    const { theorems, notices } = source
      ? await proveIn(project, source, { seconds, checkpoint: workspace.checkpoint })
      : { theorems: [], notices: project.notices };
    return {
      report: { theorems, files, notices: notices.map(diagnosticToJson) },
      text: source ? printTheorems(theorems) : '',
      aside: out && `wrote ${files.join(', ')}`,
      notices,
    };
  },
});
