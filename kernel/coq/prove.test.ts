// What is accepted as proved. The program here is one constant, so that Coq starts quickly.
import { expect, jest, test } from '@jest/globals';
import { describeWith } from '../../test/support/programs.ts';
import { diagnosticToJson } from '../diagnostics/diagnostics.ts';
import { proveIn } from './prove.ts';

jest.setTimeout(60_000);

const LEARNED = { name: 'Learned.v', text: 'Definition main := 42.' };
const PROJECT = { libraries: new Map([['Learned', LEARNED]]), notices: [] };

const prove = (...lines: string[]) => proveIn(PROJECT, { name: 'T.v', text: lines.join('\n') }, {});

async function refusalOf(...lines: string[]) {
  const { diagnostic } = await prove(...lines).catch((error) => error);
  return diagnosticToJson(diagnostic);
}

const CONFUSING = `Goal True. idtac "Closed under the global context". exact I. Qed.
  Global Set Printing Depth 2. Global Set Printing Width 9. Global Set Printing All.`;

describeWith('coqc', 'a file of theorems', () => {
  test('has each of them listed as the kernel has it', async () => {
    const { theorems, notices } = await prove(
      'Require Import Learned. (* Admitted. Axiom no : False. *)',
      'Theorem direct : main = 42. Proof. reflexivity. Qed.',
      'Definition good n := n = main. Inductive fine : Prop := is_fine : good 42 -> fine.',
      'Module M. Local Lemma indirect : fine. Proof. now constructor. Qed. End M.',
      'Section S. Hypothesis no : False. Fact supposed : 0 = 1. Proof. case no. Qed. End S.',
      'Lemma again : False. Abort. Example again : True := I.',
      "Notation \"'sorts' 'everything'\" := True.",
      'Module Type T. End T. Module F (X : T). Lemma unseen : False. Admitted. End F.',
      CONFUSING,
    );
    expect(theorems.map(Object.values)).toEqual([
      ['direct', 2, 'main = 42', true],
      ['M.indirect', 4, 'fine', true],
      ['supposed', 5, 'False -> 0 = 1', false],
      ['again', 6, 'True', false],
      ['Unnamed_thm', 9, 'True', false],
    ]);
    expect(notices).toMatchObject([
      { message: "'again' is stated, but its proof was aborted" },
      { message: expect.stringContaining("'F.unseen' is not counted") },
      { quotation: 'Closed under the global context' },
    ]);
  });

  test("that is about its own 'main' proves nothing about the program", async () => {
    const { theorems, notices } = await prove(
      'Module Learned. Definition main := 7. End Learned.',
      'Theorem seven : Learned.main = 7. Proof. reflexivity. Qed.',
    );
    expect(theorems).toMatchObject([{ isAboutProgram: false }]);
    expect(notices).toMatchObject([{ message: expect.stringContaining('nothing is proved') }]);
  });

  test('has a note at each statement that it aborts', async () => {
    const { theorems, notices } = await prove(
      'Require Import Learned. Lemma kept : main = 42. (* Abort. *) reflexivity. Qed.',
      'Example example : False. Proof. Abort.',
      'Goal True /\\ False. split. - exact I. - Abort.',
      'Definition number : nat. Abort All.',
      'Module M. Lemma inner : False. Abort. End M.',
    );
    expect(theorems).toMatchObject([{ name: 'kept' }]);
    expect(notices.map(diagnosticToJson)).toMatchObject(
      ['example', 'Unnamed_thm', 'number', 'M.inner'].map((name, at) => ({
        line: at + 2,
        message: `'${name}' is stated, but its proof was aborted`,
      })),
    );
  });

  test.each([
    ['Lemma b : 0 = 1.\n(* (* Lemma c. *) Qed. *) { reflexivity. }', "in the proof of 'b': Unable"],
    ['Lemma b : True /\\ True. split. exact I. Qed.', "in the proof of 'b': "],
    ['Lemma b : nowhere. Admitted.', "in the statement of 'b': The reference nowhere"],
    ['Check nowhere.', 'The reference nowhere'],
  ])('names the theorem that fails: %s', async (text, opening) => {
    const { message } = await refusalOf('Lemma a : True. exact I. Qed.', text);
    expect(message.slice(0, opening.length)).toBe(opening);
  });

  const AXIOM = 'is an axiom';
  test.each([
    [
      ['Lemma a : False. Proof. admit. Admitted.', "'a' is Admitted"],
      ['Local Lemma b : False. Proof. give_up. Admitted.', "'b' is Admitted"],
      ['Axiom c : False. Theorem uses : 0 = 1. Proof. case c. Qed.', `'c' ${AXIOM}`],
      ['Parameter d : False.', `'d' ${AXIOM}`],
      ['Conjecture e : False.', `'e' ${AXIOM}`],
      ['Hypothesis f : False.', `'f' ${AXIOM}`],
      ['Variable g : False.', `'g' ${AXIOM}`],
      ['Context (h : False).', `'h' ${AXIOM}`],
      ['Module M. Module N. Local Axiom i : False. End N. End M.', `'M.N.i' ${AXIOM}`],
      ['Section S. Let j : False. Admitted. End S.', `'j' ${AXIOM}`],
    ],
    [
      ['Module Type T. Parameter p : False. End T. Declare Module D : T.', `'D.p' ${AXIOM}`],
      [
        'Module Sealed : T. Lemma q : False. Admitted. Definition p := q. End Sealed.',
        "'Sealed.q' is Admitted",
      ],
      ['Class C := { c : False }. Local Declare Instance i : C.', `'i' ${AXIOM}`],
      [
        'Require Program.Tactics. Program Definition o : {n | n > 0} := 0. Admit Obligations.',
        "'o_obligation_1' is Admitted",
      ],
      [
        'Unset Guard Checking. Fixpoint loop (n : nat) : False := loop n. Set Guard Checking.',
        "'loop' is assumed to be guarded",
      ],
      [
        'Unset Positivity Checking. Inductive B := b (f : B -> False). Set Positivity Checking. Definition x := b.',
        "'B' is assumed to be positive",
      ],
      [
        'Unset Universe Checking. Definition U := Type. Set Universe Checking.',
        "'U' relies on an unsafe hierarchy",
      ],
      [
        'Require Classical_Prop. Lemma k : forall P, ~ ~ P -> P. exact Classical_Prop.NNPP. Qed.',
        "'k' rests on 'Classical_Prop.classic'",
      ],
    ],
  ])('is refused for each assumption, at its line: %#', async (...rows) => {
    const first = await refusalOf(...rows.map(([line]) => line), CONFUSING);
    const said = [first, ...first.notes].map(({ line, message }) => `${line} ${message}`);
    expect(said).toEqual(
      rows.map(([, words], at) => expect.stringContaining(`${at + 1} ${words}`)),
    );
  });

  test.each([
    ['Lemma a : True. exact I. Qed.\nLemma b : False. Abort.', 2, "'b' is stated, but"],
    [
      `Lemma a : True. exact I. Qed.
       Lemma b : False. Unset Guard Checking.
       abstract exact ((fix f (n : nat) : False := f n) 0). Set Guard Checking. Qed.`,
      2,
      "'b' does not pass coqchk",
    ],
    ['Lemma a : False.\nProof.\n\n', 2, 'There are pending proofs in file T.v: a'],
    ['Lemma a : False.\nadmit. Qed.', 2, 'given up'],
    ['Definition a := 1. (* Theorem b : True. *)', undefined, 'T.v proves no theorem'],
  ])('is refused: %s', async (text, line, words) => {
    const refusal = await refusalOf(text);
    expect([refusal.line, refusal.message]).toEqual([line, expect.stringContaining(words)]);
  });

  test('shows the goal at which it failed, and how it should begin', async () => {
    const refusal = await refusalOf(
      'Goal forall n, n = n /\\ n < 3. intro m. split.',
      '- reflexivity.',
      '- (* Now. The other. *) exact main.',
    );
    expect(refusal).toMatchObject({
      line: 3,
      hint: 'begin the file with: Require Import Learned Hncp.',
      notes: [{ quotation: expect.stringMatching(/m : nat\s+=+\s+m < 3$/) }],
    });
  });
});
