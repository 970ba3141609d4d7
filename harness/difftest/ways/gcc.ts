// gcc on the filled sketch, which shares nothing with our compiler or our C export. Even the input is
// written into the text here, and not by the kernel.
import type { Example, Globals } from '../../../kernel/index.ts';
import type { Ending } from '../case.ts';
import { differenceBetween, withTextsOf } from '../compare.ts';
import { runC, SKETCH_FLAGS, withBuiltIns } from '../outside/c.ts';
import { type Node, replaced, type Replacement, treeOf } from '../syntax-tree.ts';
import { filledSketchOf } from './engines.ts';
import { endingOf, gccWith, wholeProgramWay } from './whole-programs.ts';

/** A string that is not a text is a number, which C reads as it stands. */
function initialiserOf(value: unknown, rank: number): string {
  if (Array.isArray(value)) return `{${value.map((it) => initialiserOf(it, rank - 1)).join()}}`;
  if (rank === 0) return String(value);
  return `{${[...Buffer.from(value as string)].join()}}`;
}

function withInput(text: string, input: Example['input']): string {
  const values = new Map<string, unknown>(Object.entries(input));
  const initialisers = treeOf(text).flatMap((node): Replacement[] => {
    if (node.kind !== 'variable' || !values.has(node.name.name)) return [];
    const value = values.get(node.name.name);
    let row = value as unknown[] | string | undefined;
    const sizes = node.dimensions.map((size) => {
      const [given, written] = [row, text.slice(size?.span.start, size?.span.end)];
      row = given?.[0] as typeof row;
      if (given === undefined) return `[${written}]`;
      // A text of N bytes suits both `[N]` and `[N + 1]`, and does not change a fixed size.
      const isText = typeof given === 'string';
      const length = isText ? Buffer.byteLength(given) : given.length;
      const first = isText && size?.kind === 'binary' ? size.left : size;
      const macro = first?.kind === 'macro' && first.definition.name;
      if (macro && !values.has(macro)) values.set(macro, length);
      return `[${isText ? written : length}]`;
    });
    const start = initialiserOf(value, sizes.length);
    return [[node.span, `${node.name.name}${sizes.join('')} = ${start}`]];
  });
  return replaced(text, initialisers).replace(/^\s*#\s*define\s+(\w+).*/gm, (line, name: string) =>
    values.has(name) ? `#define ${name} ((int) ${JSON.stringify(values.get(name))})` : line,
  );
}

/** C that prints, as JSON, a variable which has as many dimensions as `like`. */
function printing(place: string, like: unknown, at = 'hncp_at'): string {
  if (typeof like === 'string') return printing(place, [0], at);
  if (!Array.isArray(like)) return `printf("%ld", (long) ${place});`;
  return `putchar('[');
    for (unsigned ${at} = 0; ${at} * sizeof ${place}[0] < sizeof ${place}; ${at}++) {
      if (${at}) putchar(',');
      ${like.length > 0 ? printing(`${place}[${at}]`, like[0], `${at}_`) : ''}
    }
    putchar(']');`;
}

function mainOf(text: string): Node | undefined {
  return treeOf(text).find(
    (node) => node.kind === 'function' && node.body && node.name.name === 'main',
  );
}

/** The tables of a filled sketch are defined after their uses. */
function withPrototypes(text: string): string {
  const definitions = treeOf(text).filter((node) => node.kind === 'function' && node.body);
  const main = mainOf(text)!;
  const heads = definitions
    .filter(({ span }) => span.start > main.span.start)
    .map(({ span }) => `${text.slice(span.start, text.indexOf('{', span.start))};\n`);
  const { start } = definitions[0].span;
  return replaced(text, [[{ start, end: start }, heads.join('')]]);
}

function wholeProgram(text: string, globals: Globals): string {
  const fields = Object.entries(globals).map(
    ([name, like], at) => `printf("${at ? ',' : ''}\\"${name}\\":"); ${printing(name, like)}`,
  );
  // In C, only a function named main gives 0 at its end.
  const { end } = mainOf(text)!.span;
  const ended = replaced(text, [[{ start: end - 1, end }, 'return 0; }']]);
  return `${withBuiltIns(withPrototypes(ended).replace(/\bmain\b/g, 'hncp_main'))}
    int main(void) {
      int hncp_result = hncp_main();
      printf("\\n{"); ${fields.join('\n')} printf("}\\n");
      return hncp_result;
    }`;
}

const STRICT = [
  ...['return-type', 'sequence-point', 'implicit'].map((warning) => `-Werror=${warning}`),
  '-fsanitize=shift-exponent,integer-divide-by-zero,bounds',
  '-fsanitize-undefined-trap-on-error',
];

/** C settles nothing for a program that fails these checks, or that reads what it has not written. */
async function isSettled(text: string): Promise<boolean> {
  const filledWith = async (filler: string): Promise<Ending> =>
    endingOf(
      await runC(text, [...SKETCH_FLAGS, ...STRICT, `-ftrivial-auto-var-init=${filler}`]),
      true,
    );
  const zeroed = await filledWith('zero');
  return !zeroed.crash && !differenceBetween(zeroed, await filledWith('pattern'));
}

export const GCC = wholeProgramWay('gcc', gccWith(...SKETCH_FLAGS, '-w'), {
  write(subject, { fault, globals = {} }) {
    if (!subject.isPlainC || !mainOf(subject.text)) {
      return { abstains: 'the sketch is not plain C' };
    }
    if (fault) return { abstains: 'the run faults' };
    const text = filledSketchOf(subject);
    return typeof text === 'string' ? wholeProgram(withInput(text, subject.input), globals) : text;
  },
  async read(exit, { text }, expected) {
    const ending = withTextsOf(expected, endingOf(exit, true));
    // INT_MIN / -1 raises SIGFPE. Any other crash is of our making.
    const isOurs = ending.crash && !/SIGFPE|signal 8$/.test(ending.crash);
    const stands = isOurs || !differenceBetween(expected, ending) || (await isSettled(text));
    return stands ? ending : { abstains: 'it differs, but C leaves its meaning open' };
  },
});
