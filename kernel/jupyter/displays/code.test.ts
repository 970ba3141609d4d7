import { expect, jest, test } from '@jest/globals';
import { htmlUnescape } from 'escape-goat';
import { notebookWith, recordingCell } from '../../../test/support/notebook.ts';
import { describeWith } from '../../../test/support/programs.ts';
import { TARGET_NAMES } from '../../targets/export.ts';

jest.setTimeout(60_000);

const MARKUP = '</pre><img src=x onerror=alert(1)> <span class="hljs-keyword"> &amp;';

/** The last display of a magic, once `cells` have run. */
async function shownBy(magic: string, ...cells: string[]) {
  const { notebook } = await notebookWith(...cells);
  let data;
  const display = (shown) => (data = shown.data);
  await notebook.execute(magic, { ...recordingCell().cell, display, updateDisplay() {} });
  return { text: data['text/plain'], html: data['text/html'] };
}

const textOf = (html: string) =>
  htmlUnescape(html.replace(/<\/?(span|pre)\b[^>]*>/g, '').replaceAll('&#x27;', "'"));

test.each(TARGET_NAMES)('an export to %s is coloured, and its text stays text', async (target) => {
  const sketch = `%%hncp a\n// ${MARKUP}\nint main() { return 42; }`;
  const { text, html } = await shownBy(`%export a --to ${target}`, sketch);
  expect(html).toMatch(/--jp-mirror-editor-(comment|string)-color/);
  expect(html).not.toContain('<img');
  expect(textOf(html)).toBe(text.trimEnd());
});

describeWith('coqc', 'an extraction', () => {
  test('shows the definitions, and folds the little support that they need', async () => {
    const cell = `%%coq a\n(* ${MARKUP} *)
      Fixpoint double (n : nat) := match n with O => O | S m => S (S (double m)) end.`;
    const { text, html } = await shownBy('%extract a', cell);
    const [shown, folded] = html.split(/<details.*?<\/summary>|<\/details>/).map(textOf);
    expect(shown).toContain(`def double(n):\n    """${MARKUP}`);
    expect(shown.match(/^def /gm)).toHaveLength(1);
    expect(folded.match(/(?<=^(def|class) )\w+/gm)).toEqual(['_natural', '_curried', '_checked']);
    expect(`${shown}\n\n\n${folded}\n`).toBe(text);
  });
});
