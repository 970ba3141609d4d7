// What Shift+Tab shows: help on the word at the cursor, or else on the call or magic around it.
import { counted, fail } from '../../diagnostics/diagnostics.ts';
import { summarise } from '../../learning/summary.ts';
import { type NotebookState, typescriptOf } from '../magics/cell-magics.ts';
import { help, helpOnMagic } from '../magics/help.ts';
import { printDefinition } from '../running-program/definitions.ts';
import type { Shelf } from '../shelf.ts';
import { describeName } from '../typescript/members.ts';
import { helpOnWord } from './glossary.ts';
import { outlineAt } from './outline.ts';
import { placeAt } from './place.ts';

export async function helpAt(
  code: string,
  cursor: number,
  state: NotebookState,
): Promise<string | undefined> {
  const place = placeAt(code, cursor);
  const word = code.slice(place.start, place.end);
  switch (place.kind) {
    case 'magic':
      return helpOnMagic(word);
    case 'argument':
      return (word && describeShelved(word, state.shelf)) || helpOnMagic(place.magic);
    case 'hncp':
    case 'string':
      return helpInCode(word, code, place.end, state);
    case 'typescript':
      return describeName(code.slice(0, place.end), (await typescriptOf(state)).scope);
    case 'data':
      return undefined;
  }
}

/** What a cell such as `name?` prints. */
export function answerAbout(name: string, state: NotebookState): string {
  if (name.startsWith('%')) return help([name]);
  const answer = helpInCode(name, '', 0, state) ?? describeShelved(name, state.shelf);
  return `${answer ?? fail(undefined, `nothing is known about '${name}'`)}\n`;
}

function helpInCode(
  word: string,
  code: string,
  end: number,
  { program }: NotebookState,
): string | undefined {
  const { declared, calls, isInHole, isSketch } = outlineAt(code, end);
  const helpOn = (name: string): string | undefined => {
    const [here, kept] = [declared.get(name), program.definitions.get(name)];
    // What this cell gives the running program has a value there, once the cell has run.
    const isKept = kept && !isSketch && (here?.isGlobal ?? true);
    return isKept ? printDefinition(kept) : (here?.line ?? helpOnWord(name));
  };
  return [word, ...calls, ...(isInHole ? ['observe'] : [])].map(helpOn).find(Boolean);
}

function describeShelved(name: string, shelf: Shelf): string | undefined {
  const [sketch, examples, model] = [
    shelf.sketches.get(name),
    shelf.examples.get(name),
    shelf.models.get(name),
  ];
  if (sketch) {
    const fitting = shelf.rememberedModel(name, sketch);
    const rules = fitting ? ['', ...summarise(sketch.executable, fitting)] : [];
    return [sketch.source.text.trim(), ...rules].join('\n');
  }
  if (examples) {
    const first = examples
      .slice(0, 3)
      .map(({ input, output }) => JSON.stringify({ input, output }));
    return [counted(examples.length, 'example'), ...first].join('\n');
  }
  if (model) {
    const verdict = model.verdict ? `: ${model.verdict}` : '';
    return `A model that explained ${model.explained} of ${counted(model.examples, 'example')}${verdict}`;
  }
  return shelf.theorems.get(name)?.text.trim();
}
