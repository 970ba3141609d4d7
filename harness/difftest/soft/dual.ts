// Dual numbers, which are forward mode: a value that carries its derivative by each named variable.

export interface Dual {
  readonly value: number;
  /** A variable that is left out has no effect on the value. */
  readonly slopes: ReadonlyMap<string, number>;
}

export function constant(value: number): Dual {
  return { value, slopes: new Map() };
}

export function variable(name: string, value: number): Dual {
  return { value, slopes: new Map([[name, 1]]) };
}

/** The chain rule, given the value's derivative by each operand. */
function chain(value: number, operands: readonly (readonly [Dual, number])[]): Dual {
  const slopes = new Map<string, number>();
  for (const [operand, factor] of operands) {
    operand.slopes.forEach((slope, name) => {
      slopes.set(name, (slopes.get(name) ?? 0) + factor * slope);
    });
  }
  return { value, slopes };
}

export function sum(terms: readonly Dual[]): Dual {
  const total = terms.reduce((others, { value }) => others + value, 0);
  return chain(
    total,
    terms.map((term) => [term, 1]),
  );
}

export function product(left: Dual, right: Dual): Dual {
  return chain(left.value * right.value, [
    [left, right.value],
    [right, left.value],
  ]);
}

export function negativeLogarithm(operand: Dual): Dual {
  return chain(-Math.log(operand.value), [[operand, -1 / operand.value]]);
}
