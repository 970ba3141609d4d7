// Damaged programs are refused with a message, or else they compile, print, read back and run.
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { printIr } from '../../kernel/compiler/print-ir.ts';
import { printSteps } from '../../kernel/dvm/print-steps.ts';
import { parse, type Program } from '../../kernel/dvm/program.ts';
import { HncpError, renderDiagnostic } from '../../kernel/language/diagnostics.ts';
import { LANGUAGE_SUITE } from '../support/language-suite.ts';
import { behaviourOf, parseIr } from '../support/behaviour.ts';

/** HNCP_FUZZ_RUNS asks for a longer search. */
const numRuns = Number(process.env.HNCP_FUZZ_RUNS ?? 1000);

const WITH_HOLES = `#define N 3
int a[N], x, y;
for (int i = 0; i < N - 1; i++) {
  <% x = encoder(observe(a[i], y++)); transform(linear(4), tanh()); decoder(choose(0..2, +, dup)) %>;
  (% observe(a[i], x); decoder(choose(swap, nop, INC(y), DEC)) %);
  <% observe(x, y); decoder(permute(x, y, a[i])) %>;
  <% observe(x); decoder(manipulate(x: 0..3, y)) %>;
  <% a[i] = observe(x); decoder(id(-1..1)) %>;
}
print(a, x, y);`;

const SKETCHES = [
  ...LANGUAGE_SUITE.filter(({ name }) => !name.includes('overflow')).map(({ text }) => text),
  ...Array<string>(10).fill(WITH_HOLES),
].map((text) => text.replace(/^\/\/.*|\/\/ \w+:.*/gm, ''));

/** One of `texts`, with a few pieces dropped, or replaced or joined by others or by noise. */
function mutationsOf(texts: string[], piece: RegExp) {
  const originals = texts.map((text) => text.match(piece)!);
  const borrowed = fc.constantFrom(...new Set(originals.flat()));
  const edit = fc.record({
    at: fc.noBias(fc.nat()),
    dropped: fc.nat(2),
    added: fc.oneof(
      borrowed,
      fc.constant(''),
      fc.nat(),
      fc.string({ unit: 'binary', maxLength: 2 }),
    ),
  });
  const edits = fc.array(edit, { minLength: 1, maxLength: 3 });
  return fc.tuple(fc.noBias(fc.constantFrom(...originals)), edits).map(([original, changes]) => {
    const pieces: string[] = [...original];
    for (const { at, dropped, added } of changes) {
      // A number stands for another piece of the same text, which often fits.
      const put = typeof added === 'number' ? original[added % original.length] : added;
      pieces.splice(at % pieces.length, dropped, put);
    }
    return pieces.join('');
  });
}

function survives(read: (text: string) => Program) {
  return (text: string) => {
    let program, behaviour;
    try {
      program = read(text);
      behaviour = behaviourOf(program, { turnLimit: 500 });
    } catch (error) {
      if (!(error instanceof HncpError)) throw error;
      expect(renderDiagnostic(error.diagnostic)).toMatch(/^.+:\d+:\d+: error: .+\n.+\n.+\^/);
      return;
    }
    expect(printSteps(program.executable)).not.toContain('undefined');
    const again = behaviourOf(parseIr(printIr(program.executable.ir)), { turnLimit: 500 });
    expect([again.printed, again.result]).toEqual([behaviour.printed, behaviour.result]);
  };
}

test('a damaged sketch', () => {
  fc.assert(fc.property(mutationsOf(SKETCHES, /\s*(?:\w+|\S)/g), survives(parse)), { numRuns });
});

test.each([
  ['words', /\s*\S+/g],
  ['lines', /.*\n/g],
])('IR with damaged %s', (_, piece) => {
  const listings = SKETCHES.map((text) => printIr(parse(text).executable.ir));
  const short = listings.filter((listing) => listing.length < 4000);
  fc.assert(fc.property(mutationsOf(short, piece), survives(parseIr)), { numRuns });
});
