// Real numbers of 32 bits as text.

/** The shortest decimal that is read as the same number of 32 bits. It has a point or an exponent. */
export function printFloat(value: number): string {
  const single = Math.fround(value);
  // Nine digits always suffice. If fewer than six do, the rest of those six are zeros.
  let digits = 6;
  while (digits < 9 && Math.fround(Number(single.toPrecision(digits))) !== single) digits++;
  const text = `${Number(single.toPrecision(digits))}`;
  return /^-?\d+$/.test(text) ? `${text}.0` : text;
}
