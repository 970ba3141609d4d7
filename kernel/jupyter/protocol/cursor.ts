// The protocol counts positions in code points, and JavaScript in UTF-16 units.
// Both conversions take a position outside the text to be at its nearer end.

export function unitsBefore(text: string, codePoints: number): number {
  return [...text].slice(0, Math.max(0, codePoints)).join('').length;
}

export function codePointsBefore(text: string, units: number): number {
  return [...text.slice(0, Math.max(0, units))].length;
}
