// What a program prints, gathered into chunks of bytes.

const [SPACE, NEWLINE] = [32, 10];

/** A point in a run's output. */
export interface Place {
  readonly position: number;
  readonly lineHasItems: boolean;
}

export const BEGINNING: Place = { position: 0, lineHasItems: false };

export class Printer {
  private readonly bytes = new Uint8Array(2 ** 14);
  private length = 0;
  private lineHasItems = false;
  /** Where `bytes` begins in the run's output, and how much of that output has been written. */
  private position = 0;
  private written = 0;

  /** Without `write`, the output is dropped. */
  constructor(private readonly write?: (bytes: Uint8Array) => void) {}

  putchar(value: number): void {
    if (this.length === this.bytes.length) this.flush();
    this.bytes[this.length++] = value;
  }

  print(value: number): void {
    if (this.lineHasItems) this.putchar(SPACE);
    const digits = `${value}`;
    for (let index = 0; index < digits.length; index++) this.putchar(digits.charCodeAt(index));
    this.lineHasItems = true;
  }

  newline(): void {
    this.putchar(NEWLINE);
    this.lineHasItems = false;
  }

  /** For a run that starts again: nothing is written twice. Gives the place that it leaves. */
  seek(place: Place): Place {
    this.flush();
    const left = { position: this.position, lineHasItems: this.lineHasItems };
    ({ position: this.position, lineHasItems: this.lineHasItems } = place);
    return left;
  }

  /** A run that faults may leave its line unfinished. */
  endRun(): void {
    this.flush();
    this.lineHasItems = false;
    this.position = this.written = 0;
  }

  flush(): void {
    const { length } = this;
    const repeated = this.written - this.position;
    this.length = 0;
    this.position += length;
    if (length <= repeated) return;
    this.written = this.position;
    this.write?.(this.bytes.slice(repeated, length));
  }
}
