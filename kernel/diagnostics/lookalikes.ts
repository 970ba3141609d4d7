// Characters that come with text pasted from a PDF or typed in a Chinese input mode, and what to type
// for them. Sketches, IR, examples and magics all give the same advice.
import type { Diagnostic } from './diagnostics.ts';

/** Those that Unicode's compatibility forms do not take back to ASCII, by what they stand for. */
const LOOKALIKES: Readonly<Record<string, string>> = {
  "'": '‘’‚′´',
  '"': '“”„″「」',
  '-': '‐‑‒–—―−',
  '*': '×∗⋅·',
  '/': '÷∕⁄',
  '<': '\u2329〈⟨《',
  '>': '\u232a〉⟩》',
  '[': '【〔',
  ']': '】〕',
  ',': '、',
  ';': '。',
  ':': '∶',
  '^': 'ˆ',
  '~': '˜∼〜',
  '|': '∣',
  '!': '¬',
  '&&': '∧',
  '||': '∨',
  '<=': '≤⩽',
  '>=': '≥⩾',
  '!=': '≠',
  '..': '…',
};

/** "U+FF1B" */
export function codeOf(character: string): string {
  return `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`;
}

function remedyFor(character: string): string | undefined {
  if (/\p{Default_Ignorable_Code_Point}/u.test(character)) return 'it is invisible; delete it';
  const plain =
    Object.keys(LOOKALIKES).find((key) => LOOKALIKES[key].includes(character)) ??
    character.normalize('NFKC');
  return /^[!-~]+$/.test(plain) ? `type ${plain} in its place` : undefined;
}

/** The complaint about the first such character in `text`, if it has one. */
export function lookalikeIn(text: string): Pick<Diagnostic, 'message' | 'hint'> | undefined {
  for (const [character] of text.matchAll(/[^\p{ASCII}\s]/gu)) {
    const hint = remedyFor(character);
    if (hint) {
      return { message: `unexpected character '${character}' (${codeOf(character)})`, hint };
    }
  }
  return undefined;
}

/** The same as a hint, for an error that has a message of its own. */
export function retypingHint(text: string): string | undefined {
  const found = lookalikeIn(text);
  return found && `${found.message}: ${found.hint}`;
}
