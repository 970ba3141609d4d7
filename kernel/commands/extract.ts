import { diagnosticToJson } from '../diagnostics/diagnostics.ts';
import { command, UsageError } from './command.ts';
import { FORCE } from './options.ts';

export const extractCommand = command({
  name: 'extract',
  summary: 'Turn the definitions of a Coq file into a Python module',
  subject: { name: 'file', describe: "A Coq file, or Coq's JSON extraction of one" },
  options: {
    out: { type: 'string', requiresArg: true, describe: 'The file to write, in place of printing' },
    force: FORCE,
  },
  async perform({ subject, out, force }, workspace) {
    if (!subject) throw new UsageError({ message: 'name the Coq file, or its JSON extraction' });
    const source = workspace.theorems(subject);
    const keep = workspace.textKeeper({ out, force });
    const { coqToJson } = await import('../coq/extract-json.ts');
    const { extract } = await import('../coq/extract/extract.ts');
    // No Coq file starts with a brace.
    const isJson = /\.json$/i.test(subject) || source.text.trimStart().startsWith('{');
    const { checkpoint, progress } = workspace;
    const json = isJson ? source : await coqToJson(source, { checkpoint, progress });
    const { text, supportStart, names, notices } = extract(json);
    keep?.(text);
    return {
      report: { out, text, names, notices: notices.map(diagnosticToJson) },
      text: keep ? '' : text,
      aside: keep && `wrote ${out}`,
      notices,
      detail: supportStart,
    };
  },
});
