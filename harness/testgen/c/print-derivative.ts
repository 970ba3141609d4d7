// derivative.c: forward mode, as in section 3.1 of the paper. Each expression is broken into basic
// operations, and beside each stands the same step of the chain rule.
import type { NumberType } from '../specification.ts';
import {
  argumentsOf,
  isStored,
  printExpression,
  printPassed,
  printPlace,
} from './print-expression.ts';
import { type Named, printFile, wordsIn, type Writer } from './print-file.ts';
import type { Call, CProgram, Expression, Operator, Statement, Variable } from './program.ts';

const HEADING = String.raw`/* The values of program.c and their derivatives, by forward mode. dx is the derivative of x. */
#include <stdio.h>

/* A test's pass 0 prints the values, and its pass n the derivatives by its nth input. */
long pass = 0;

#define SHOW(name, value) if (pass == 0) printf("%s = %.17g\n", name, (double) (value))
#define OUTPUT(name, variable, derivative) \
    SHOW(name, variable); \
    else printf("d %s / d %s = %.17g\n", name, inputs[pass], derivative)`;

/** A name or a constant, and the name of its derivative unless that is always 0. */
interface Operand {
  readonly value: string;
  readonly slope?: string;
}

function sum(first: string | undefined, sign: string, second: string | undefined): string {
  if (first && second) return `${first} ${sign} ${second}`;
  return first ?? (second ? `${sign === '-' ? '-' : ''}${second}` : '0.0');
}

/** The derivative of z = a OPERATOR b. */
const RULES: Record<Operator, (a: Operand, b: Operand, z: string) => string> = {
  '+': (a, b) => sum(a.slope, '+', b.slope),
  '-': (a, b) => sum(a.slope, '-', b.slope),
  '*': (a, b) =>
    sum(a.slope && `${a.slope} * ${b.value}`, '+', b.slope && `${a.value} * ${b.slope}`),
  '/': (a, b, z) =>
    `${b.slope ? `(${sum(a.slope, '-', `${z} * ${b.slope}`)})` : (a.slope ?? '0.0')} / ${b.value}`,
};

/** Of the temporaries, which each statement numbers from 1 again. */
const LETTERS = { double: 'z', int: 'w' };

class ForwardWriter implements Writer {
  private lines: string[] = [];
  private taken = { double: 0, int: 0 };
  private readonly mostTaken = { double: 0, int: 0 };
  /** Everything that was written on the right of an assignment. */
  private readonly read: string[] = [];

  constructor(private readonly program: CProgram) {}

  statement({ target, operator, value }: Statement): string[] {
    this.lines = [];
    this.taken = { double: 0, int: 0 };
    const result = this.operand(value);
    if (target) {
      const place = { value: printPlace(target), slope: printPlace(target, 'd') };
      this.assign(place, result.value, result.slope ?? '0.0', operator);
    }
    return this.lines;
  }

  declarations(variables: readonly Variable[]): string[] {
    const temporaries = (['double', 'int'] as const).flatMap((type) => {
      const names = Array.from(
        { length: this.mostTaken[type] },
        (_, at) => LETTERS[type] + (at + 1),
      );
      if (names.length === 0) return [];
      return [`${type} ${names.join(', ')};`, `double d${names.join(', d')};`];
    });
    // A double that is only ever compared has a derivative that nothing reads.
    const read = wordsIn(this.read);
    const idle = variables.filter(({ name }) => !read.has(`d${name}`));
    return [...temporaries, ...idle.map(({ name }) => `(void) d${name};`)];
  }

  private operand(expression: Expression): Operand {
    switch (expression.kind) {
      case 'constant':
      case 'comparison':
        return { value: printExpression(expression, this.program) };
      case 'place':
        return { value: printPlace(expression), slope: printPlace(expression, 'd') };
      case 'wrap': {
        const { value, slope = '0.0' } = this.operand(expression.operand);
        return this.assign(this.temporary('int'), `wrap(${value})`, slope);
      }
      case 'binary': {
        const { operator } = expression;
        const [a, b] = [this.operand(expression.left), this.operand(expression.right)];
        const z = this.temporary(expression.type);
        return this.assign(z, `${a.value} ${operator} ${b.value}`, RULES[operator](a, b, z.value));
      }
      case 'call':
        return this.call(expression);
    }
  }

  private call(call: Call): Operand {
    const texts = argumentsOf(call, this.program).flatMap(([parameter, passed]) => {
      if (isStored(passed)) {
        return [printPassed(parameter, passed, ''), printPassed(parameter, passed, 'd')];
      }
      const { value, slope = '0.0' } = this.operand(passed);
      return [value, slope];
    });
    this.read.push(...texts);
    const opened = `${call.callee}(${texts.concat(call.depth ?? []).join(', ')}`;
    if (call.type === 'void') {
      this.lines.push(`${opened});`);
      return { value: '' };
    }
    const z = this.temporary(call.type);
    this.lines.push(`${z.value} = ${opened}${texts.length || call.depth ? ', ' : ''}&${z.slope});`);
    return z;
  }

  private temporary(type: NumberType): Operand {
    const value = LETTERS[type] + ++this.taken[type];
    this.mostTaken[type] = Math.max(this.mostTaken[type], this.taken[type]);
    return { value, slope: `d${value}` };
  }

  private assign(target: Operand, value: string, slope: string, operator = '='): Operand {
    this.lines.push(
      `${target.value} ${operator} ${value};`,
      `${target.slope} ${operator} ${slope};`,
    );
    this.read.push(slope);
    return target;
  }
}

function seeds(inputs: readonly Named[]): string[] {
  return [
    `const char *inputs[] = {${['""', ...inputs.map(({ name }) => `"${name}"`)].join(', ')}};`,
    ...inputs.flatMap(({ name, place }, at) => [
      `SHOW("${name}", ${printPlace(place)});`,
      `${printPlace(place, 'd')} = pass == ${at + 1};`,
    ]),
  ];
}

export function printDerivative(program: CProgram): string {
  return printFile(program, {
    prefixes: ['', 'd'],
    heading: [HEADING],
    writer: () => new ForwardWriter(program),
    before: seeds,
    after: (outputs) =>
      outputs.map(
        ({ name, place }) => `OUTPUT("${name}", ${printPlace(place)}, ${printPlace(place, 'd')});`,
      ),
    run: (test, inputs) => [
      `for (pass = 0; pass <= ${inputs.length}; pass++) ${test}`,
      'pass = 0;',
    ],
  });
}
