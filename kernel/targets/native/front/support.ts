// The run-time support, in Minor over a few functions of the C library. Each piece is made when a program
// first uses it. Its names have a dot, which none of a sketch's can.
import { TOO_MANY_CELLS, tooManyCalls } from '../../../core/faults.ts';
import { remembered } from '../../../core/remembered.ts';
import { INT } from '../../../core/types.ts';
import { LIMITS } from '../../../diagnostics/limits.ts';
import type { Datum, Unit } from '../languages/code.ts';
import type { MinorFunction, Read, Value } from '../languages/minor.ts';
import { binary, constant, leaf, symbol } from '../languages/terms.ts';
import { Builder } from './builder.ts';

const STANDARD_ERROR = 2;

/** A deep stack takes memory only as far as it is used. If the system refuses one, half as much is tried. */
const STACK_BYTES = { most: 2 ** 30, least: 2 ** 24 };

/** Room for a `pthread_attr_t` or a `pthread_t` on any Linux, in integers. */
const THREAD_CELLS = 32;

/** What the calls in progress use up, and what a run says when there is no more. */
export const STACK_LIMITS = {
  calls: { most: LIMITS.callDepth, message: tooManyCalls(LIMITS.callDepth) },
  cells: { most: LIMITS.cells, message: TOO_MANY_CELLS },
};

export class Support {
  private readonly data = new Map<string, Datum>();
  private readonly functions = new Map<string, MinorFunction>();

  constructor(private readonly fileName: string) {}

  /** All that has been used. */
  unit(): Unit<MinorFunction> {
    return { data: [...this.data.values()], functions: [...this.functions.values()] };
  }

  text(text: string): Value {
    const { name } = remembered(this.data, `"${text}`, (): Datum => {
      return { kind: 'text', name: `hncp.text${this.data.size}`, linkage: 'local', text };
    });
    return symbol(name);
  }

  /** One of the support's own variables, which starts as 0. */
  variable(stem: 'mid_line' | keyof typeof STACK_LIMITS): Read {
    const name = `hncp.${stem}`;
    const shape = { type: INT, length: 1, runs: [], isReadOnly: false };
    this.data.set(name, { kind: 'integers', name, linkage: 'local', ...shape });
    return { address: symbol(name), type: INT };
  }

  /** Gives the name of the function, which `write` writes the first time. */
  define(stem: string, arity: number, write: (code: Builder, ...given: Value[]) => void): string {
    const name = `hncp.${stem}`;
    remembered(this.functions, name, () => {
      const code = new Builder(arity, 0);
      write(code, ...code.parameters.map(leaf));
      code.leave();
      return code.finish({ name, line: 0, linkage: 'local' });
    });
    return name;
  }

  /** Ends the run with a message, in which each `%d` or `%u` stands for one of `values`. */
  fail(caller: Builder, message: string, values: readonly Value[] = []): void {
    const { length } = values;
    const callee = this.define(`fail${length}`, 2 + length, (code, line, ...rest) => {
      const [file, prefix] = [this.text(this.fileName), this.text('%s:%d: error: ')];
      code.call('fflush', [constant(0)]);
      code.call('dprintf', [constant(STANDARD_ERROR), prefix, file, line]);
      code.call('dprintf', [constant(STANDARD_ERROR), ...rest]);
      code.stop('exit', [constant(1)]);
    });
    caller.stop(callee, [constant(caller.line), this.text(`${message}\n`), ...values]);
  }

  /** Calls a function that ends the process, on a thread with a deep stack if it can have one. */
  onDeepStack(code: Builder, callee: string): void {
    const [attributes, thread] = [0, 1].map(() => code.array(THREAD_CELLS, INT.bytes));
    const [bytes, error] = [code.variable(), code.variable()];
    const [attempt, refused, waiting, givenUp] = [0, 1, 2, 3].map(() => code.label());
    code.call('pthread_attr_init', [attributes]);
    code.assign(bytes, constant(STACK_BYTES.most));
    code.place(attempt);
    code.call('pthread_attr_setstacksize', [attributes, leaf(bytes)]);
    code.call('pthread_create', [thread, attributes, symbol(callee), constant(0)], error);
    code.branch(leaf(error), refused, waiting);
    code.place(waiting);
    code.call('pause', []);
    code.jump(waiting);
    code.place(refused);
    code.assign(bytes, binary(leaf(bytes), '>>', constant(1)));
    code.branch(binary(leaf(bytes), '>=', constant(STACK_BYTES.least)), attempt, givenUp);
    code.place(givenUp);
    code.stop(callee, []);
  }
}

/** `for (int at = first; at < end; at++)` */
export function repeat(code: Builder, first: number, end: Value, write: (at: Value) => void): void {
  const [at, top, done] = [code.variable(), code.label(), code.label()];
  const goesOn = binary(leaf(at), '<', end);
  code.assign(at, constant(first));
  code.branch(goesOn, top, done);
  code.place(top);
  write(leaf(at));
  code.assign(at, binary(leaf(at), '+', constant(1)));
  code.branch(goesOn, top, done);
  code.place(done);
}
