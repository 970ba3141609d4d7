// A sketch or an IR text is refused at a place in it, or else it loads, runs, prints and reads back.
import assert from 'node:assert/strict';
import { HncpError, renderDiagnostic } from '../../../kernel/diagnostics/diagnostics.ts';
import { printIr } from '../../../kernel/dvm/ir/print-ir.ts';
import { printSteps } from '../../../kernel/dvm/print-steps.ts';
import type { Program } from '../../../kernel/dvm/program.ts';
import { parse } from '../../../kernel/language/parse.ts';
import { behaviourOf, parseIr } from '../../support/behaviour.ts';
import { LANGUAGE_SUITE } from '../../support/language-suite.ts';
import { ACCEPTED, type Grammar, type Target } from './fuzzer.ts';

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

export const SKETCHES = [
  ...LANGUAGE_SUITE.filter(({ name }) => !name.includes('overflow')).map(({ text }) => text),
  ...Array<string>(10).fill(WITH_HOLES),
].map((text) => text.replace(/^\/\/.*|\/\/ \w+:.*/gm, ''));

/** Alternatives, parted by two or more spaces or by lines. `¶` ends a line of the text. */
export function either(forms: string) {
  return forms.split(/\s{2,}/).map((form) => form.replaceAll('¶', '\n').replaceAll('∅', ''));
}

const SKETCH_GRAMMAR: Grammar = {
  start: [
    `#define N 3\n#define M «constant»\nint x, y = «constant», a[N], m[2][N];
    int f(int x) { «item*» return «value»; } «ending» «item*» «item»`,
  ],
  ending: either('∅  int main() {«item*»}  void g(void);  main() {«item»} main();'),
  item: either('«statement»  «statement»  «statement»  {«declaration» «item*»}  ¶«directive»¶'),
  directive: either(`#pragma once  #undef M¶#define M «value»  #include <limits.h>
    #if «constant»¶«item»¶#elif defined N¶«item*»¶#else¶#endif  #ifdef M¶«item»¶#endif`),
  declaration: either(`int x;  int y = «value», z;  static int x = «constant»;  extern int a[];
    int a[«constant»];  int a[] = {«value», [«constant»] = «value»};  const int y = «value»;
    static int m[][N] = {{«constant»}, 1, 2};  int a[len(m) + «constant»] = {0};  int f();`),
  statement: either(`«effect»;  «effect»;  «hole»  if («value») «statement» else «statement»
    while («value») «turn»  do «turn» while («value»);  for («effect»; ; «effect») «turn»
    for (int x = «value»; x < «value»; x++) «turn»  switch («value») {«case*» default: «item»}`),
  turn: either('«statement»  {«item*» if («value») break; «item*»}  {«item» continue;}'),
  case: either(
    'case «constant»: «turn»  case «constant»: break;  for (int y = 0; y < 2; y++) {«case»}',
  ),
  effect: either(`x++  «place» = «value»  «place» «operator»= «value»  swap(«place», «place»)
    print(«value», a, m[«value»])  assert(«value»)  (void)«value»  («value» ? «effect» : «effect»)`),
  place: either('x  y  a[«value»]  m[«value»][«value»]'),
  value: either(`x  «constant»  «place»  («value» «operator» «value»)  («value» «test» «value»)
    («value» ? «value» : «value»)  f(«value»)  «place»++  (--«place»)  («place» = «value»)
    («effect», «value»)  min(«value», «value»)  abs(«value»)  !«value»  putchar(«value»)
    sizeof «place»  len(m[«value»])`),
  constant: either(`1  0  2  N  M  'a'  2147483647  (-2147483648)  ~«constant»  sizeof(int)
    «constant» «operator» «constant»  («constant» «test» «constant»)`),
  operator: either('+  -  *  /  %  &  |  ^  <<  >>'),
  test: either('<  >=  ==  !=  &&  ||'),
  hole: either(`<% «place» = observe(«value», «place»); «layers» decoder(«valued») %>;
    (% observe(«place», «place»); «layers» decoder(«plain») %);`),
  layers: either('∅  transform(linear(«constant»), relu());'),
  valued: either('id  id(0..«constant»)  choose(«value», «action», «action»)'),
  action: either('nop  +  mod  dup  INC  DEC(«place»)  -1..«constant»  «effect»  swap'),
  plain: either(`choose(swap, nop, «effect», INC)  permute(«place», «place», «place»)
    manipulate(«place»: 0..3, «place»)`),
};

const IR_GRAMMAR: Grammar = {
  start: either(`.define N «size»¶.global x¶.global a «size»¶.static m 2 N¶«holes»«routines»`),
  size: either(
    '3  0  -1  65536  (+ «size» «size»)  (/ «size» «size»)  (? «size» 1 «size»)  (- «size»)',
  ),
  holes: either('.hole "x"¶.layer linear 2¶.value "x" 0 1¶.actions "p" "q"¶'),
  routines: either(`.start¶«body»HALT¶.function f p¶«body»«value»RET¶`),
  body: either(`.local b (len a 0)¶«code*»one:¶«code*»two:¶«code*»
    .local b «size»¶«value»«value»DO¶one:¶«code*»two:¶LOOP one¶ENDLOOP¶
    .local b 2¶«value»one:¶«code*»two:¶«code*»DROP¶`),
  code: either(`NEWLINE¶  «value»«address»SAVE¶  «value»PRINT¶  «value»ASSERT¶  CLEAR «variable»¶
    «address»«address»EXCHANGE¶  «value»GOTOF «label»¶  GOTO «label»¶  «value»CHOOSE 1 one two¶
    «address»«code*»LOAD¶PUTCHAR¶  «value»«code*»DROP¶  «loose»¶`),
  loose: either('DUP  OVER  SWAP  DROP  DO  NEXT  ENDLOOP  RET  HALT  COUNTER 0  LOOP «label»'),
  value: either(`PUSH 1¶  PUSH 0¶  PUSH -2147483648¶  MACRO N¶  LENGTH m 1¶  GIVEN «variable»¶
    «address»LOAD¶  «value»«value»«binary»¶  «value»DUP¶«binary»¶  «value»NEG¶  «value»INC¶
    «value»CALL f¶  «value»HOLE 0¶  «value»«value»OVER¶SWAP¶«binary»¶«binary»¶`),
  address: either('ADDRESS x¶  «value»ADDRESS a¶  «value»ADDRESS b¶  «value»«value»ADDRESS m¶'),
  binary: either('+  -  *  /  %  <  ==  <<  MIN'),
  variable: either('x  a  b  m'),
  label: either('two  one'),
};

function attemptWith(read: (text: string) => Program) {
  return (text: string) => {
    let program, behaviour;
    try {
      program = read(text);
      behaviour = behaviourOf(program, { turnLimit: 500 });
    } catch (error) {
      if (!(error instanceof HncpError)) throw error;
      assert.match(renderDiagnostic(error.diagnostic), /^.+:\d+:\d+: error: .+\n.+\n.+\^/s);
      return error.message;
    }
    assert.doesNotMatch(printSteps(program.executable), /undefined/);
    const again = behaviourOf(parseIr(printIr(program.executable.ir)), { turnLimit: 500 });
    assert.deepEqual([again.printed, again.result], [behaviour.printed, behaviour.result]);
    return ACCEPTED;
  };
}

export const sketchTarget = (): Target => ({
  samples: SKETCHES,
  grammar: SKETCH_GRAMMAR,
  cuts: [/\s*(?:\w+|\S)/g, /[^;]*;?/g, /[^]/g],
  attempt: attemptWith(parse),
});

export const irTarget = (): Target => ({
  samples: SKETCHES.map((text) => printIr(parse(text).executable.ir)).filter(
    (listing) => listing.length < 4000,
  ),
  grammar: IR_GRAMMAR,
  cuts: [/\s*\S+/g, /.*\n/g, /.*\n/g, /[^]/g],
  attempt: attemptWith(parseIr),
});
