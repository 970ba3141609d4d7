/** The outputs of the sketch that adds two numbers of one length, whose lowest digits come first. */
export function columnSum(
  x: readonly number[],
  y: readonly number[],
): { sum: number[]; carry: number } {
  let carry = 0;
  const sum = x.map((digit, at) => {
    const column = digit + y[at] + carry;
    carry = Math.floor(column / 10);
    return column % 10;
  });
  return { sum, carry };
}
