import { eastAsianWidth } from 'get-east-asian-width';

/** How many columns of a terminal the text takes. */
export default function columnsOf(text: string): number {
  const spacing = [...text.replace(/[\p{Mn}\p{Me}\p{Cf}]/gu, '')];
  return spacing.reduce((total, character) => total + eastAsianWidth(character.codePointAt(0)!), 0);
}
