// Has Coq write the JSON extraction of all that a file defines.
import { asSource, checkOptions } from '../diagnostics/arguments.ts';
import { fail, HncpError } from '../diagnostics/diagnostics.ts';
import { positionOf, type Source, type Span } from '../diagnostics/source.ts';
import { type Coq, type CoqOptions, withCoq } from './coqc.ts';
import { markerFor } from './extract/markers.ts';
import { annotationsOf } from './extract-annotations.ts';
import { coinductivesIn, withoutExtractionCommands, wordsIn } from './extract-sentences.ts';

const LIBRARY = 'HncpInput';
const OPENING = `Require ${LIBRARY}. Require Extraction. Extraction Language JSON.`;

/** Coq 8 inlines these by itself, and so makes a `Program Fixpoint` a plain recursion. Rocq 9.0 does not. */
const FOR_MEASURES = 'Extraction Inline Program.Wf.Fix_F_sub Program.Wf.Fix_sub.';

/** `Record` and `Scheme Equality` make these, although the file does not spell them. */
const DERIVED = /\bBuild_|_(beq|eq_dec)$/;

interface Defined {
  /** Those that the file spells, each after its modules. */
  readonly names: readonly string[];
  /** With those that Coq made by the way. Any other name is an inductive type or a constructor. */
  readonly constants: ReadonlySet<string>;
}

function baseOf(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

function ask(coq: Coq, lines: readonly string[]): Promise<string> {
  const text = [OPENING, ...lines].join('\n');
  return coq.compile('HncpQuestion', { name: 'the extraction', text });
}

/** Where Coq stops, if it does. */
async function refusalOf(coq: Coq, lines: readonly string[]): Promise<Span | undefined> {
  try {
    await ask(coq, lines);
    return undefined;
  } catch (error) {
    if (error instanceof HncpError && error.diagnostic.span) return error.diagnostic.span;
    throw error;
  }
}

/** Its names leave out what Coq makes by the way, such as induction principles and obligations. */
async function definedIn(coq: Coq, words: ReadonlySet<string>): Promise<Defined> {
  const answer = await ask(coq, [
    'Set Printing Width 1000000. Set Search Output Name Only.',
    `Search _ inside ${LIBRARY}. Print Namespace ${LIBRARY}.`,
  ]);
  const [searched, listed = ''] = answer.split(new RegExp(`^${LIBRARY}:`, 'm'));
  const constants = new Set(listed.match(/^[^\s:]+(?=:)/gm));
  const found = searched.match(new RegExp(String.raw`(?<=^${LIBRARY}\.)\S+$`, 'gm')) ?? [];
  const names = [...new Set([...found, ...constants])]
    .sort()
    .filter((name) => [name, name.replace(DERIVED, '')].some((each) => words.has(baseOf(each))));
  return { names, constants };
}

/** The result names its definitions as the file does, for `extract` and `readMiniMl`. */
export function coqToJson(file: string | Source, options: CoqOptions = {}): Promise<Source> {
  checkOptions(options);
  const source = asSource(file, 'the Coq file');
  const text = withoutExtractionCommands(source.text);
  return withCoq(options, async (coq) => {
    coq.begin(0, `checking ${source.name}`);
    await coq.compile(LIBRARY, { ...source, text });
    coq.begin(0.5, `extracting ${source.name}`);
    const words = wordsIn(text);
    const { names, constants } = await definedIn(coq, words);
    if (names.length === 0) fail(undefined, `${source.name} defines nothing to extract`);
    const coinductives = coinductivesIn(text);
    const markers = names.map((name) => markerFor(name, coinductives.has(baseOf(name))));
    const declarations = names.map((name, at) => {
      const keeping = constants.has(name) ? `Extraction NoInline ${LIBRARY}.${name}.` : '';
      return `Definition ${markers[at]} := @${LIBRARY}.${name}. ${keeping}`;
    });
    const hasMeasures = words.has('Program') && !(await refusalOf(coq, [FOR_MEASURES]));
    const together = (): string[] => [
      ...(hasMeasures ? [FOR_MEASURES] : []),
      ...declarations,
      `Extraction "extracted" ${markers.join(' ')}.`,
    ];
    while (await refusalOf(coq, together())) {
      // One at a time, so that the line of the error tells which definition it is.
      const tries = declarations.map((line, at) => `${line} Extraction "one" ${markers[at]}.`);
      const refusal = await refusalOf(coq, tries);
      const at = refusal ? positionOf(refusal).line - 2 : -1;
      if (!declarations[at]?.startsWith('Definition')) {
        fail(undefined, `Coq cannot extract ${source.name}`);
      }
      declarations[at] = `Axiom ${markers[at]} : Coq.Init.Datatypes.unit.`;
    }
    const annotations = await annotationsOf(coq, LIBRARY, { ...source, text }, names, constants);
    const json = coq
      .read('extracted.json')
      .replace(/\s*\}\s*$/, () => `,\n"annotations": ${JSON.stringify(annotations)}}\n`);
    return { name: source.name, text: json };
  });
}
