// The names that a specification may give to its functions and structs.
import { fail, isReservedInC } from '../../kernel/index.ts';
import type { Word } from './s-expressions.ts';

const LONGEST_NAME = 31;

export function checkName(word: Word): Word {
  const { text, span } = word;
  if (!/^[A-Za-z]\w*$/.test(text) || text.length > LONGEST_NAME) {
    fail(span, `a name is a letter and up to ${LONGEST_NAME - 1} more letters, digits or _`);
  }
  if (isReservedInC(text)) fail(span, `C keeps the name ${text} for itself`);
  return word;
}
