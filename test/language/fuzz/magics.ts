// A cell of magics is refused with a message, or performed. It is also asked about, as an editor would.
import assert from 'node:assert/strict';
import { HncpError } from '../../../kernel/diagnostics/diagnostics.ts';
import { kindOf } from '../../../kernel/jupyter/cells.ts';
import { LINE_MAGICS, readMagic } from '../../../kernel/jupyter/magics/line-magics.ts';
import { wordsOf } from '../../../kernel/jupyter/magics/words.ts';
import { Interrupted } from '../../../kernel/jupyter/protocol/evaluator.ts';
import { notebookWith, PAIRS, SORT } from '../../support/notebook.ts';
import { ACCEPTED, type Grammar, type Target } from './fuzzer.ts';
import { either } from './programs.ts';

export const CELLS = [
  '%run sort --input {"a": [3, 1, 2]}',
  `%run sort --input '{"a": [2, 1]}' --json // once\n%explain`,
  '%eval sort \\\n  --data=pairs --model "sort"',
  '// the listing\n%compile --emit ir\n%export sort --to c --print-globals',
  '%train sort --data pairs --seed 2 --learner network --out m',
  '%reproduce --figure 8',
  '%help choose',
  '%run sort --input {"a": $a} --model "${m}"',
  '//| echo: false\nval a = Seq(2, -1)\nval m = "s\\x6frt"\nval all = Map("a" -> None)',
  '%%examples more\ninput.a,output.a\n2 1,1 2',
  '%%hncp other\nint x = 1; print(x);',
];

const GRAMMAR: Grammar = {
  start: either('«line»  «line»¶«line»  %%«cell» «word*»¶«body»  // «word»¶«line»'),
  cell: either('hncp  examples  ts  run  ∅'),
  body: either('1 + 2  {"output": «object»}  input.a;output.a¶«json»;«json»  «line»'),
  line: either(`%run «name» «flag*»  %run --input «object»  %«magic» «flag*»  %help «word»
    %eval «name» --data «name» «flag*»  %export --to «choice» «flag*»  %compile --emit «choice»`),
  magic: either('explain  train  trace  reproduce  help  compile  ∅  %run'),
  flag: ['--json ', '--«key» «word» ', '--«key»=«word» ', '--no-«key» ', '-«word» ', '«word» '],
  key: either(`input  model  data  seed  budget  engine  emit  to  help  version  print-globals  _
    $0  h  ∅  __proto__  constructor  input.a  subject  get-yargs-completions`),
  word: either(`«name»  «choice»  «json»  '«word»'  "«word»"  $'«word»'  \\«word»  //«word»  --`),
  name: either('sort  pairs  other  数据  __proto__'),
  choice: either('c  python  ir  steps  syntax  tokens  exact'),
  object: either('{}  {"a": «json»}  {"N": «json», "a": «json»}  {"«word»": «json»}'),
  json: either('1  [2, 1]  []  [«json», «json»]  null  2.5  "}"  «object»'),
};

/** Whether the words are sure to touch no file, start no process and load no TensorFlow.js. */
function isContained([magic = '', ...words]: string[]) {
  if (['%%ts', '%reproduce', '%study'].includes(magic) || magic.includes('/')) return false;
  if (!LINE_MAGICS.includes(magic)) return true;
  const request = readMagic(magic, words);
  if ('text' in request) return true;
  const { subject, data, model, out, engine } = request.flags;
  const namesFile = [subject, data, model].some((name) => /[./\\]/.test(`${name}`));
  return !namesFile && out === undefined && engine !== 'dense' && magic !== '%trace';
}

/** Completing a path would list a folder. */
export const mayBePath = (text: string) => /%[^]*\//.test(text);

export async function magicsTarget(): Promise<Target> {
  const setUp = [`%%hncp sort\n${SORT}`, `%%examples pairs\n${PAIRS}`, '%train --data pairs'];
  const { notebook, run } = await notebookWith(...setUp);

  async function attempt(text: string) {
    notebook.isComplete(text);
    if (!mayBePath(text)) await notebook.complete(text, text.length >> 1);
    await notebook.inspect(text, text.length >> 1);
    const cell = kindOf({ name: 'cell', text });
    const lines =
      cell.kind === 'line magics'
        ? cell.magics.map((magic) => magic.text)
        : 'header' in cell
          ? [cell.header]
          : [];
    try {
      // A variable may hold anything, so it is taken for a path.
      if (!lines.every((line) => isContained(wordsOf(line, () => 'a/path')))) {
        return 'read but not performed';
      }
    } catch (error) {
      if (error instanceof HncpError) return error.message;
      throw error;
    }
    try {
      const { error } = await run(text, 10);
      assert.doesNotMatch(error ?? '', /^\s+at .*:\d+:\d+/m);
      if (/^%%/.test(text.trimStart())) for (const code of setUp.slice(0, 2)) await run(code);
      return error?.split('\n')[0] ?? ACCEPTED;
    } catch (error) {
      if (error instanceof Interrupted) return 'interrupted';
      throw error;
    }
  }
  return { samples: CELLS, grammar: GRAMMAR, cuts: [/\s*\S+/g, /\w+|\W/g], attempt };
}
