// How a cause refers to examples, cells and parts of the sketch.
import { everyNode } from '../../core/queries.ts';
import { printExpression } from '../../core/text/print-expression.ts';
import type { IntegerType } from '../../core/types.ts';
import type { Diagnostic } from '../../diagnostics/diagnostics.ts';
import { lineOf, type Span, textOf } from '../../diagnostics/source.ts';
import type { BoundExample } from '../../dvm/binding.ts';
import { addressOf, lengthsOf } from '../../dvm/layout.ts';
import type { Program } from '../../dvm/program.ts';
import { declaredType } from '../../dvm/values.ts';
import type { Example } from '../../examples/example.ts';
import type { Unreachable } from './proofs.ts';

export function quoted(span: Span): string {
  return `'${textOf(span).replace(/\s+/g, ' ')}'`;
}

export function listed(values: readonly (number | string)[], joint: string): string {
  const shown = values.length > 6 ? [...values.slice(0, 5), 'others'] : values;
  return shown.length > 1
    ? `${shown.slice(0, -1).join(', ')} ${joint} ${shown.at(-1)}`
    : shown.join();
}

export class Naming {
  constructor(
    private readonly program: Program,
    private readonly examples: readonly BoundExample[],
  ) {}

  /** "line 2 of a.csv", "lines 2 and 3 of a.csv" or "example 4". */
  names(...examples: BoundExample[]): string {
    const spans = examples.flatMap(({ example }) => example.span ?? []);
    const plural = examples.length > 1 ? 's' : '';
    if (spans.length < examples.length) {
      return `example${plural} ${listed(
        examples.map(({ example }) => this.numberOf(example)),
        'and',
      )}`;
    }
    if (spans.some(({ source }) => source !== spans[0].source)) {
      return listed(
        examples.map((example) => this.names(example)),
        'and',
      );
    }
    return `line${plural} ${listed(
      spans.map((span) => lineOf(span).number),
      'and',
    )} of ${spans[0].source.name}`;
  }

  private numberOf(example: Example): number {
    return 1 + this.examples.findIndex((bound) => bound.example === example);
  }

  note(bound: BoundExample, say: (subject: string) => string): Diagnostic {
    const { span } = bound.example;
    return { span, message: say(span ? 'this example' : this.names(bound)) };
  }

  /** A cell of H as the sketch writes it, where its variable is declared, and its type. */
  cell({ example, address }: Pick<Unreachable, 'example' | 'address'>): {
    name: string;
    span: Span;
    type: IntegerType;
  } {
    for (const stored of this.program.executable.storage.globals.variables.values()) {
      const lengths = lengthsOf(example.layout, stored);
      const offset = address - addressOf(example.layout, stored);
      if (offset < 0 || offset >= lengths.reduce((cells, length) => cells * length, 1)) continue;
      const indexes =
        lengths.length === 2
          ? [Math.floor(offset / lengths[1]), offset % lengths[1]]
          : lengths.map(() => offset);
      const { name, span } = stored.variable;
      return {
        name: name + indexes.map((index) => `[${index}]`).join(''),
        span,
        type: declaredType(stored.variable),
      };
    }
    throw new Error(`no global has the cell ${address}`);
  }

  expressionAt(span: Span): string {
    const { core } = this.program;
    for (const node of core ? everyNode(core) : []) {
      const isThere = node.span.start === span.start && node.span.end === span.end;
      if (isThere && (node.kind === 'place' || node.kind === 'binary')) {
        return `'${printExpression(node)}'`;
      }
    }
    return quoted(span);
  }
}
