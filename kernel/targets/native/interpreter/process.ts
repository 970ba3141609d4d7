// What a program in any of the back end's languages runs in: its memory, and the few functions of the
// C library that the run-time support calls. A wild address is an error here, and not a crash.
import { remembered } from '../../../core/remembered.ts';
import type { Heading, Unit } from '../languages/code.ts';
import { INTEGER_BYTES } from '../languages/terms.ts';

/** Each character of a text stands for a byte. */
export interface Ending {
  readonly stdout: string;
  readonly stderr: string;
  readonly status: number;
}

/** Gives a call's arguments by their positions. */
export type Arguments = (position: number) => number;

/** Functions and texts have addresses below this one, which cannot be read as integers. */
const FIRST_INTEGER = 2 ** 24;

/** What local arrays hold before they are written. */
const RUBBISH = 0x5a5a5a5a;

export class Process {
  /** It is set once the program has called `exit`. */
  ending?: Ending;
  private readonly written = { stdout: '', stderr: '' };
  private readonly addresses = new Map<string, number>();
  /** The name of the function, or the text, at each small address. */
  private readonly labelled = [''];
  private cells = new Int32Array(1024);
  private top = FIRST_INTEGER;

  constructor({ data }: Unit<Heading>) {
    for (const datum of data) {
      if (datum.kind === 'text') {
        this.addresses.set(datum.name, this.labelled.push(datum.text) - 1);
        continue;
      }
      const address = this.reserve(datum.length * INTEGER_BYTES);
      this.addresses.set(datum.name, address);
      const first = (address - FIRST_INTEGER) / INTEGER_BYTES;
      for (const { start, values } of datum.runs) this.cells.set(values, first + start);
    }
  }

  symbol(name: string): number {
    return remembered(this.addresses, name, () => this.labelled.push(name) - 1);
  }

  /** The text, or the name of the function, at this address. */
  textAt(address: number): string {
    if (!(address in this.labelled)) throw new Error(`there is no text at ${address}`);
    return this.labelled[address];
  }

  load(address: number): number {
    return this.cells[this.cellAt(address)];
  }

  store(address: number, value: number): void {
    this.cells[this.cellAt(address)] = value;
  }

  /** Gives the address of a call's local arrays. */
  pushFrame(bytes: number): number {
    const address = this.reserve(bytes);
    if (bytes > 0) this.fill(address, RUBBISH, bytes);
    return address;
  }

  popFrame(address: number): void {
    this.top = address;
  }

  exit(status: number): void {
    this.ending ??= { ...this.written, status: status & 0xff };
  }

  callLibrary(name: string, argument: Arguments): number {
    switch (name) {
      case 'putchar':
        this.written.stdout += String.fromCharCode(argument(0) & 0xff);
        return argument(0) & 0xff;
      case 'printf':
        this.written.stdout += this.formatted(argument, 0);
        return 0;
      case 'dprintf':
        this.written[argument(0) === 2 ? 'stderr' : 'stdout'] += this.formatted(argument, 1);
        return 0;
      case 'memset':
        this.fill(argument(0), argument(1) * 0x01010101, argument(2));
        return argument(0);
      case 'exit':
        this.exit(argument(0));
        return 0;
      // There is no thread to be had, so the program goes on without. This stack has no end anyway.
      case 'pthread_create':
        return 1;
      case 'fflush':
      case 'pthread_attr_init':
      case 'pthread_attr_setstacksize':
        return 0;
      default:
        throw new Error(`there is no function '${name}'`);
    }
  }

  private formatted(argument: Arguments, position: number): string {
    return this.textAt(argument(position)).replace(/%[%ds]/g, (mark) => {
      if (mark === '%%') return '%';
      const value = argument(++position);
      return mark === '%s' ? this.textAt(value) : `${value}`;
    });
  }

  private fill(address: number, value: number, bytes: number): void {
    const last = this.cellAt(address + bytes - INTEGER_BYTES);
    this.cells.fill(value, this.cellAt(address), last + 1);
  }

  private reserve(bytes: number): number {
    const address = this.top;
    this.top += bytes;
    const count = (this.top - FIRST_INTEGER) / INTEGER_BYTES;
    if (count > this.cells.length) {
      const larger = new Int32Array(Math.max(count, 2 * this.cells.length));
      larger.set(this.cells);
      this.cells = larger;
    }
    return address;
  }

  private cellAt(address: number): number {
    if (!(address >= FIRST_INTEGER && address < this.top && address % INTEGER_BYTES === 0)) {
      throw new Error(`there is no integer at ${address}`);
    }
    return (address - FIRST_INTEGER) / INTEGER_BYTES;
  }
}
