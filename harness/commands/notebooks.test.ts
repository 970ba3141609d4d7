import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { PACKAGE_FOLDER } from '../../kernel/index.ts';
import { harness, hncp } from '../../test/support/command.ts';
import { scratchFolder } from '../../test/support/folders.ts';
import { JupyterHome } from '../../test/support/jupyter.ts';
import { describeWith } from '../../test/support/programs.ts';

const TUTORIAL = join(PACKAGE_FOLDER, 'notebooks');
/** It needs Coq and takes the longest, so it is executed once, by itself. */
const PROVING = '5-a-proved-sort.ipynb';
/** So is this, whose figures differ a little from one backend to another. */
const SEEING = '7-digits-from-sums.ipynb';
const NAMES = readdirSync(TUTORIAL).filter(
  (name) => name.endsWith('.ipynb') && ![PROVING, SEEING].includes(name),
);

function copyOfTutorial() {
  const folder = scratchFolder();
  for (const name of NAMES) cpSync(join(TUTORIAL, name), join(folder, name));
  return folder;
}

/** What each cell printed, or its error. */
function printedBy(path: string) {
  return JSON.parse(readFileSync(path, 'utf8')).cells.map(({ outputs = [] }) =>
    outputs.flatMap(({ text, evalue }) => text ?? evalue ?? []).join(''),
  );
}

/** What the prose relies on: the scores, the results of runs, and where there is a rival or a guess. */
function storyOf(folder: string) {
  const facts = /\d+ of \d+ examples|^\{.*|(?<= s: )\w+$|: cause: |answered for/gm;
  return NAMES.map((name) => printedBy(join(folder, name)).map((text) => text.match(facts)));
}

function notebookOf(source: string, tags: string[] = []) {
  return JSON.stringify({
    cells: [{ cell_type: 'code', source, metadata: { tags } }],
    metadata: {},
  });
}

describeWith('jupyter', 'harness notebooks', () => {
  test('tells the story that is committed; if not, run it with --write and mend the prose', () => {
    const folder = copyOfTutorial();
    const { stdout, stderr } = harness(['notebooks', '--folder', folder, '--write', '--json']);
    expect(stderr).toBe('');
    expect(JSON.parse(stdout).notebooks).toHaveLength(NAMES.length);
    expect(storyOf(folder)).toEqual(storyOf(TUTORIAL));
  });

  describeWith('coqc', 'with Coq', () => {
    test('proves and refuses what is committed', () => {
      const folder = scratchFolder({ [PROVING]: readFileSync(join(TUTORIAL, PROVING)) });
      expect(harness(['notebooks', '--folder', folder, '--write']).stderr).toBe('');
      const verdictsIn = (place: string) =>
        printedBy(join(place, PROVING)).map((text) => text.match(/^Coq proved.*|^if \(.*/gm));
      expect(verdictsIn(folder)).toEqual(verdictsIn(TUTORIAL));
    });
  });

  test('reads digits about as well as the prose says, both afresh and as committed', () => {
    const folder = scratchFolder({ [SEEING]: readFileSync(join(TUTORIAL, SEEING)) });
    expect(harness(['notebooks', '--folder', folder, '--write']).stderr).toBe('');
    for (const path of [folder, TUTORIAL].map((place) => join(place, SEEING))) {
      const printed = printedBy(path).join('');
      const facts = /(?<= s: )\w+$|^kept 'digit'|largest = max/gm;
      expect(printed.match(facts)).toEqual([
        'approximate',
        'approximate',
        "kept 'digit'",
        'largest = max',
      ]);
      const [sums, longer, largest] = printed.match(/(?<=examples right \()[\d.]+/g).map(Number);
      expect(Math.min(sums, largest)).toBeGreaterThan(94);
      expect(longer).toBeGreaterThan(75);
      // Those of %explain, %eval and %run.
      expect(readFileSync(path, 'utf8').match(/"text\/html": ".*<img/g)).toHaveLength(3);
    }
  });

  test('writes only when asked', () => {
    const folder = scratchFolder({ 'a.ipynb': notebookOf('print(6 * 7);') });
    expect(harness(['notebooks', '--folder', folder]).status).toBe(0);
    expect(printedBy(join(folder, 'a.ipynb'))).toEqual(['']);
    expect(harness(['notebooks', '--folder', folder, '--write']).status).toBe(0);
    expect(printedBy(join(folder, 'a.ipynb'))).toEqual(['42\n']);
  });

  test.each([
    ['fails: division by zero', { 'a.ipynb': notebookOf('int x; 1 / x') }],
    ['does not fail', { 'a.ipynb': notebookOf('1', ['raises-exception']) }],
    ['is no notebook', { 'a.ipynb': '{}' }],
    ['there are no notebooks', {}],
  ])('says "%s"', (message, files) => {
    const done = harness(['notebooks', '--folder', scratchFolder(files)]);
    expect(done).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
  });
});

describeWith('jupyter', "the tutorial under Jupyter's own tools", () => {
  const home = new JupyterHome();
  const cwd = copyOfTutorial();
  const jupyter = (...words: string[]) =>
    execFileSync('jupyter', [...words, ...NAMES], { cwd, env: home.environment, stdio: 'pipe' });
  beforeAll(() => void hncp(['install', '--prefix', home.prefix]));

  test('jupyter execute tells the same story', () => {
    jupyter('execute', '--inplace');
    expect(storyOf(cwd)).toEqual(storyOf(TUTORIAL));
  });

  test('nbconvert shows a picture for each chart', () => {
    jupyter('nbconvert', '--execute', '--to', 'html');
    for (const name of NAMES) {
      const charts = JSON.parse(readFileSync(join(TUTORIAL, name), 'utf8'))
        .cells.flatMap(({ outputs = [] }) => outputs)
        .filter(({ data = {} }) => Object.keys(data).some((type) => type.includes('vegalite')));
      const html = readFileSync(join(cwd, name.replace('.ipynb', '.html')), 'utf8');
      expect(html.match(/<img[^>]* src="data:image\/png/g)).toHaveLength(charts.length);
    }
  });
});
