// program.c, which is what a differentiation tool is given.
import { printExpression, printPlace } from './print-expression.ts';
import { type Named, printFile } from './print-file.ts';
import type { CProgram, Statement } from './program.ts';

const HEADING = String.raw`/* A test program for automatic differentiation. derivative.c prints its derivatives. */
#include <stdio.h>

/* A tool may define these three itself. */
#ifndef SHOW
#define SHOW(name, value) printf("%s = %.17g\n", name, (double) (value))
#define INPUT(name, variable) SHOW(name, variable)
#define OUTPUT(name, variable) SHOW(name, variable)
#endif`;

export function printStatement({ target, operator, value }: Statement, program: CProgram): string {
  return `${target ? `${printPlace(target)} ${operator} ` : ''}${printExpression(value, program)};`;
}

export function printProgram(program: CProgram): string {
  const marked = (macro: string) => (numbers: readonly Named[]) =>
    numbers.map(({ name, place }) => `${macro}("${name}", ${printPlace(place)});`);
  return printFile(program, {
    prefixes: [''],
    heading: [HEADING],
    writer: () => ({
      statement: (statement) => [printStatement(statement, program)],
      declarations: () => [],
    }),
    before: marked('INPUT'),
    after: marked('OUTPUT'),
    run: (test) => [test],
  });
}
