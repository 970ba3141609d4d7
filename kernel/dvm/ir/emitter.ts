// The code of one routine as it is being written, and the names of its variables and labels.
import { pointing, temporary } from '../../core/build.ts';
import { constantOf } from '../../core/constants.ts';
import type { Expression, Pointer, Routine, Variable } from '../../core/core.ts';
import { BINARY } from '../../core/operators.ts';
import { conversionTo, type IntegerType, isReal, type TypeName } from '../../core/types.ts';
import { counted, fail } from '../../diagnostics/diagnostics.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import type { Span } from '../../diagnostics/source.ts';
import {
  type Instruction,
  type IrVariable,
  type Label,
  measureKey,
  type Opcode,
  opcodeOf,
  type OperandsOf,
  type Size,
} from './ir.ts';

/** The name, with a number if it has been used before. */
export function numbered(stem: string, uses: Map<string, number>, outerUses = 0): string {
  const use = (uses.get(stem) ?? outerUses) + 1;
  uses.set(stem, use);
  return use === 1 ? stem : `${stem}.${use}`;
}

export function typeNameOf({ name }: IntegerType): TypeName | undefined {
  return name === 'int' ? undefined : name;
}

/** Whether `DATA` gives its address. A local scalar of `float` is a plain slot that holds one. */
export function isData({ type, storage, dimensions }: Variable): boolean {
  return isReal(type) && (storage === 'global' || dimensions.length > 0);
}

/** A temporary scalar, whose place another can take. */
function isSharable({ isTemporary, dimensions }: Variable): boolean {
  return !!isTemporary && dimensions.length === 0;
}

/** Gives each variable a name that no other in reach has. */
export class Names {
  readonly variables: IrVariable[] = [];
  private readonly names = new Map<Variable, string>();
  private readonly uses = new Map<string, number>();
  /** The names of temporaries that are no longer needed. */
  private readonly spare: string[] = [];
  readonly measured: Set<string>;

  constructor(private readonly outer?: Names) {
    this.measured = outer?.measured ?? new Set();
  }

  of(variable: Variable): string {
    return this.names.get(variable) ?? this.outer?.names.get(variable) ?? this.add(variable);
  }

  /** Gives the array's name, and notes that the program asks for this length. */
  measure(array: Variable, dimension: number): string {
    this.measured.add(measureKey(this.of(array), dimension));
    return this.of(array);
  }

  sizeOf(expression: Expression): Size {
    return constantOf(expression, (array, dimension) => this.measure(array, dimension))!;
  }

  /** Lets a later temporary take the place of this one. */
  release(temporary: Variable): void {
    if (isSharable(temporary)) this.spare.push(this.of(temporary));
  }

  private add(variable: Variable): string {
    const name = (isSharable(variable) && this.spare.pop()) || this.declare(variable);
    this.names.set(variable, name);
    return name;
  }

  private declare(variable: Variable): string {
    const stem = isSharable(variable) ? 'kept' : variable.name;
    const name = numbered(stem, this.uses, this.outer?.uses.get(stem));
    const dimensions = variable.dimensions.map((size) => this.sizeOf(size));
    this.variables.push({
      name,
      dimensions,
      hidden: variable.storage === 'static',
      type:
        variable.storage === 'global' || isData(variable) ? typeNameOf(variable.type) : undefined,
      isReference: variable.pointer && true,
      span: variable.span,
    });
    return name;
  }
}

/** Most instructions have no operands, and a long program need not keep an empty list for each. */
const NO_OPERANDS = Object.freeze([]);

export class Emitter {
  readonly code: (Instruction | Label)[] = [];
  /** The counted loops in progress, outermost first, with the variables that they count. */
  readonly counters: (Variable | undefined)[] = [];
  private nothing?: Variable;
  private labelCount = 0;

  /** `room` is how many instructions and labels the earlier routines have left for this one. */
  constructor(
    readonly names: Names,
    readonly routineNames: ReadonlyMap<Routine, string>,
    private readonly room: number,
  ) {}

  emit<Code extends Opcode>(span: Span, opcode: Code, ...operands: OperandsOf<Code>): void {
    const kept: unknown = operands.length > 0 ? operands : NO_OPERANDS;
    this.add({ opcode, operands: kept, span } as Instruction);
  }

  assert(span: Span, refusal: string | undefined): void {
    this.add({ opcode: 'ASSERT', operands: [], span, ...(refusal && { refusal }) });
  }

  /** Several instructions that take no operands. */
  emitAll(span: Span, ...opcodes: Opcode[]): void {
    for (const opcode of opcodes) this.emit(span, opcode);
  }

  newLabel(purpose: string): string {
    return `${purpose}${++this.labelCount}`;
  }

  place(span: Span, label: string): void {
    this.add({ label, span });
  }

  /** The name of what a pointer refers to. For `NULL` that is a reference which stands for nothing. */
  referent({ variable, to, span }: Pointer): string {
    return this.names.of(
      variable ??
        (this.nothing ??= {
          ...temporary('null', span),
          ...pointing({ ...to, width: undefined }, span),
        }),
    );
  }

  /** Converts the top of S. */
  convert(span: Span, type: IntegerType): void {
    for (const [operator, right] of conversionTo(type)) {
      this.emit(span, 'PUSH', right);
      if (!BINARY[operator].commutes) this.emit(span, 'SWAP');
      this.emit(span, opcodeOf(operator));
    }
  }

  /** Moves the top of S into a scalar. */
  saveInto(span: Span, variable: Variable): void {
    this.emit(span, 'ADDRESS', this.names.of(variable));
    this.emit(span, 'SAVE');
  }

  /**
   * Takes the first count and then the limit from S, and repeats `body` while the count is below
   * the limit. DO … LOOP tests after each turn, so this enters at the test with one count less.
   */
  countedLoop(
    span: Span,
    counter: Variable | undefined,
    body: (exits: { next: string; done: string }) => void,
  ): void {
    const [turn, next, done] = ['turn', 'next', 'done'].map((purpose) => this.newLabel(purpose));
    this.emitAll(span, 'SWAP', 'DEC', 'DO');
    this.emit(span, 'GOTO', next);
    this.place(span, turn);
    this.counters.push(counter);
    body({ next, done });
    this.counters.pop();
    this.place(span, next);
    this.emit(span, 'LOOP', turn);
    this.place(span, done);
    this.emit(span, 'ENDLOOP');
  }

  private add(line: Instruction | Label): void {
    if (this.code.push(line) <= this.room) return;
    const most = counted(LIMITS.instructions, 'instruction');
    fail(line.span, `the sketch compiles to more than ${most}`, 'give long data as input');
  }
}
