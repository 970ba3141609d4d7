// A notebook with charts, through nbconvert to LaTeX.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { hncp } from '../support/command.ts';
import { scratchFolder } from '../support/folders.ts';
import { JupyterHome } from '../support/jupyter.ts';
import { PAIRS, SORT } from '../support/notebook.ts';
import { describeWith } from '../support/programs.ts';

const CELLS = [
  `%%hncp sort\n${SORT}`,
  `%%examples pairs\n${PAIRS}`,
  '%train --data pairs\n%eval --data pairs\n%explain',
  "%%ts\n{ mark: 'bar', data: { values: [{ n: 1 }] }, encoding: { x: { field: 'n' } } }",
];

const NOTEBOOK = JSON.stringify({
  cells: CELLS.map((source) => {
    return { cell_type: 'code', source, metadata: {}, outputs: [], execution_count: null };
  }),
  metadata: { kernelspec: { name: 'hncp', display_name: 'HNCP' } },
  nbformat: 4,
  nbformat_minor: 4,
});

describeWith('jupyter', 'nbconvert --to latex', () => {
  test('includes a PNG of each chart', () => {
    const home = new JupyterHome();
    hncp(['install', '--prefix', home.prefix]);
    const cwd = scratchFolder({ 'charts.ipynb': NOTEBOOK });
    const words = ['nbconvert', '--execute', '--to', 'latex', 'charts.ipynb'];
    const done = spawnSync('jupyter', words, { cwd, env: home.environment, encoding: 'utf8' });
    expect(done).toMatchObject({ status: 0 });
    const latex = readFileSync(join(cwd, 'charts.tex'), 'utf8');
    const kinds = [...latex.matchAll(/\\adjustimage\{.*\}\{(.*)\}/g)].map(([, path]) =>
      readFileSync(join(cwd, path)).toString('latin1', 1, 4),
    );
    expect(kinds).toEqual(['PNG', 'PNG', 'PNG', 'PNG']);
  });
});
