// What a program in any of the back end's languages runs in: its memory, and the few functions of the
// C library that the run-time support calls. A wild address is an error here, and not a crash.
import { remembered } from '../../../core/remembered.ts';
import { type IntegerType, wrapTo } from '../../../core/types.ts';
import type { Heading, Unit } from '../languages/code.ts';
import { CELL_SIZES } from '../languages/terms.ts';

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
const RUBBISH = 0x5a;

export class Process {
  /** It is set once the program has called `exit`. */
  ending?: Ending;
  private readonly written = { stdout: '', stderr: '' };
  private readonly addresses = new Map<string, number>();
  /** The name of the function, or the text, at each small address. */
  private readonly labelled = [''];
  private memory = new Uint8Array(4096);
  private top = FIRST_INTEGER;

  constructor({ data }: Unit<Heading>) {
    for (const datum of data) {
      if (datum.kind === 'text') {
        this.addresses.set(datum.name, this.labelled.push(datum.text) - 1);
        continue;
      }
      const { name, type, length, runs } = datum;
      const address = this.reserve(length * type.bytes);
      this.addresses.set(name, address);
      for (const { start, values } of runs) {
        values.forEach((value, at) => this.store(address + (start + at) * type.bytes, type, value));
      }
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

  load(address: number, type: IntegerType): number {
    const first = this.positionOf(address, type.bytes);
    let bits = 0;
    for (let at = 0; at < type.bytes; at++) bits |= this.memory[first + at] << (8 * at);
    const unused = 32 - 8 * type.bytes;
    return type.low < 0 ? (bits << unused) >> unused : bits;
  }

  store(address: number, type: IntegerType, value: number): void {
    if ((wrapTo(type, value) | 0) !== value) throw new Error(`${value} is no ${type.name}`);
    const first = this.positionOf(address, type.bytes);
    for (let at = 0; at < type.bytes; at++) this.memory[first + at] = value >> (8 * at);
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
        this.fill(argument(0), argument(1), argument(2));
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
    return this.textAt(argument(position)).replace(/%[%dsux]/g, (mark) => {
      if (mark === '%%') return '%';
      const value = argument(++position);
      if (mark === '%s') return this.textAt(value);
      return mark === '%d' ? `${value}` : (value >>> 0).toString(mark === '%x' ? 16 : 10);
    });
  }

  private fill(address: number, value: number, bytes: number): void {
    const last = this.positionOf(address + bytes - 1, 1);
    this.memory.fill(value, this.positionOf(address, 1), last + 1);
  }

  private reserve(bytes: number): number {
    const address = this.top;
    this.top += Math.ceil(bytes / CELL_SIZES[0]) * CELL_SIZES[0];
    const count = this.top - FIRST_INTEGER;
    if (count > this.memory.length) {
      const larger = new Uint8Array(Math.max(count, 2 * this.memory.length));
      larger.set(this.memory);
      this.memory = larger;
    }
    return address;
  }

  private positionOf(address: number, bytes: number): number {
    if (!(address >= FIRST_INTEGER && address < this.top && address % bytes === 0)) {
      throw new Error(`there is no integer at ${address}`);
    }
    return address - FIRST_INTEGER;
  }
}
