// What a program prints, gathered into chunks of bytes.

const [SPACE, NEWLINE] = [32, 10];

export class Printer {
  private readonly bytes = new Uint8Array(2 ** 14);
  private length = 0;
  private lineHasItems = false;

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

  /** A run that faults may leave its line unfinished. */
  endRun(): void {
    this.lineHasItems = false;
    this.flush();
  }

  flush(): void {
    const { length } = this;
    this.length = 0;
    if (length > 0) this.write?.(this.bytes.slice(0, length));
  }
}
