// The real jupytext, papermill and nbconvert, on the tutorial and on what the kernel says of itself.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { LANGUAGE_INFO } from '../../kernel/jupyter/language-info.ts';
import { PACKAGE_FOLDER } from '../../kernel/system/package.ts';
import { hncp } from '../support/command.ts';
import { scratchFolder } from '../support/folders.ts';
import { JupyterHome } from '../support/jupyter.ts';
import { PAIRS, SORT } from '../support/notebook.ts';
import { describeWith } from '../support/programs.ts';

const home = new JupyterHome();
const { folder: kernelFolder } = JSON.parse(
  hncp(['install', '--prefix', home.prefix, '--json']).stdout,
);

const read = (...path: string[]) => readFileSync(join(...path), 'utf8');

const TUTORIAL = Object.fromEntries(
  readdirSync(join(PACKAGE_FOLDER, 'notebooks'))
    .filter((name) => name.endsWith('.ipynb'))
    .map((name) => [name, read(PACKAGE_FOLDER, 'notebooks', name)]),
);

function tool(cwd: string, program: string, ...words: string[]) {
  const { status, stderr } = spawnSync(program, words, { cwd, env: home.environment });
  if (status !== 0) throw new Error(`${program} failed: ${stderr}`);
}

/** A notebook as the released kernel saved it. Its first cell has the parameters. */
function releasedNotebook(sources: string[]) {
  const cells = sources.map((source, index) => ({
    cell_type: 'code',
    id: `cell-${index}`,
    metadata: index === 0 ? { tags: ['parameters'] } : {},
    source,
    outputs: [],
    execution_count: null,
  }));
  const metadata = {
    kernelspec: { name: 'hncp', display_name: 'HNCP', language: 'hncp' },
    language_info: { name: 'hncp', file_extension: '.hncp', pygments_lexer: 'c' },
  };
  return JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 5 });
}

const EVERY_KIND = [
  'val seed = 1\nval data = "none"',
  "#define N 2\nint n = 7\n%N;\n// %not a magic\n\n\nputchar('\"');",
  `//| echo: false\n%%hncp sort\n${SORT}`,
  `%%examples pairs\n${PAIRS}`,
  '%%ts\nconst fence = `\n```\n`;',
  "%%coq t\nLemma same : forall n' : nat, n' = n'.",
  '%train sort\n  --data $data\n%run --input {"a": [1, 0]}',
];

/** A notebook may store any text as a list of its lines. */
const joinLines = (key: string, value) =>
  /^(source$|text|image)/.test(key) && Array.isArray(value) ? value.join('') : value;

function cellsOf(notebook: string) {
  const { cells } = JSON.parse(notebook, joinLines);
  return cells.map(({ cell_type: type, source, outputs, metadata }) => ({
    type,
    source,
    outputs,
    tags: metadata.tags,
  }));
}

test('the tutorial names the language as the kernel does', () => {
  const { language } = JSON.parse(read(kernelFolder, 'kernel.json'));
  for (const notebook of Object.values(TUTORIAL)) {
    expect(JSON.parse(notebook).metadata).toMatchObject({
      kernelspec: { language },
      language_info: LANGUAGE_INFO,
    });
  }
});

describeWith('jupytext', 'jupytext', () => {
  let renewed: string | undefined;

  /** A released notebook, after the one command that the manual asks for. */
  function renew() {
    const folder = scratchFolder({ 'old.ipynb': releasedNotebook(EVERY_KIND) });
    tool(folder, 'jupytext', '--set-kernel', 'hncp', 'old.ipynb');
    return read(folder, 'old.ipynb');
  }

  test("knows the ending that JupyterLab's menu asks it to find", () => {
    const folder = scratchFolder({ 'first.ipynb': TUTORIAL['1-first-sketch.ipynb'] });
    tool(folder, 'jupytext', '--to', 'auto:percent', 'first.ipynb');
    expect(read(folder, 'first.scala')).toContain('// %%\n// %%hncp sort\n');
  });

  test.each([
    ['md', '.md'],
    ['md:myst', '.md'],
    ['cpp:percent', '.cpp'],
  ])(
    'keeps every cell and output through pairing with %s, an edit and --sync',
    (format, ending) => {
      const notebooks = { ...TUTORIAL, 'old.ipynb': (renewed ??= renew()) };
      const [folder, names] = [scratchFolder(notebooks), Object.keys(notebooks)];
      tool(folder, 'jupytext', '--set-formats', `ipynb,${format}`, ...names);
      const edit = (text: string) =>
        text.replaceAll(' the ', ' THE ').replace('seed = 1\n', 'seed = 2\n');
      for (const name of names) {
        const paired = join(folder, name.replace('.ipynb', ending));
        writeFileSync(paired, edit(read(paired)));
        utimesSync(join(folder, name), 0, 0);
      }
      tool(folder, 'jupytext', '--sync', ...names);
      for (const name of names) {
        const [before, after] = [cellsOf(notebooks[name]), cellsOf(read(folder, name))];
        expect(after).not.toEqual(before);
        expect(after).toEqual(before.map((cell) => ({ ...cell, source: edit(cell.source) })));
      }
    },
  );
});

describeWith('papermill', 'papermill', () => {
  const TEXT = 'a "b" \\n\t\n// é 数 😀';
  const GIVEN = { n: -3, a: [3, 0, 2], data: 'my pairs.csv', budget: 0.5, N: 4 };
  const OTHERS = { text: TEXT, small: 1e-7, big: 2 ** 40, deep: { b: [true, null, []] } };
  const CELLS = [
    'int n = 1, a[] = {0};\n#define N 1',
    `%%hncp sort\n${SORT}`,
    'int row[N] = {n, a[2]}; row',
    '%train sort --data $data --budget $budget --seed $N',
    '%run sort --input {"a": $a}',
    '%%ts\nconsole.log(JSON.stringify(parameters))',
  ];

  test('passes parameters to plain cells, magics and TypeScript', () => {
    const folder = scratchFolder({
      'old.ipynb': releasedNotebook(CELLS),
      'my pairs.csv': PAIRS,
      // JSON is YAML, but for how it writes a small number.
      'given.yaml': JSON.stringify({ ...GIVEN, ...OTHERS }).replace('1e-7', '1.0e-7'),
    });
    const shown = (name: string) =>
      cellsOf(read(folder, name)).map(({ outputs }) =>
        outputs.map(({ text, data }) => text ?? data['text/plain']).join(''),
      );

    // A released notebook needs -l, and its output no longer does.
    tool(folder, 'papermill', 'old.ipynb', 'new.ipynb', '-l', 'scala', '-f', 'given.yaml');
    const [, , , row, , run, printed] = shown('new.ipynb');
    expect(row).toBe('[-3, 2, 0, 0]');
    expect(run).toContain('{"a":[0,2,3]}');
    expect(JSON.parse(printed)).toEqual({ ...GIVEN, ...OTHERS });

    tool(folder, 'papermill', 'new.ipynb', 'again.ipynb', '-f', 'given.yaml', '-p', 'n', '-8');
    expect(shown('again.ipynb')[3]).toBe('[-8, 2, 0, 0]');
  });
});

describeWith('jupyter', 'nbconvert', () => {
  test('highlights the cells as C', () => {
    const folder = scratchFolder({ 'first.ipynb': TUTORIAL['1-first-sketch.ipynb'] });
    tool(folder, 'jupyter', 'nbconvert', '--to', 'html', '--template', 'basic', 'first.ipynb');
    expect(read(folder, 'first.html')).toContain('<span class="kt">int</span>');
  });
});
