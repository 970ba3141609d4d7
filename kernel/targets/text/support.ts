// The functions that an export brings along, of which only those that it uses are written out.
// In their texts `$name` stands for the name that the function `name` ends up with.
import type { Names } from './names.ts';

export class Support<Name extends string> {
  private readonly used = new Map<Name, string>();

  /** `definitions` are written out in their own order. */
  constructor(
    private readonly definitions: Readonly<Record<Name, string>>,
    private readonly names: Names,
  ) {}

  /** Gives the name to call it by. */
  use(name: Name): string {
    if (!this.used.has(name)) {
      this.used.set(name, '');
      const text = this.definitions[name].replace(/\$(\w+)/g, (_, other: Name) =>
        other in this.definitions ? this.use(other) : this.names.add(other),
      );
      this.used.set(name, text);
    }
    return this.names.add(name);
  }

  /** The lines of each one that has been used. */
  print(): string[][] {
    const names = Object.keys(this.definitions) as Name[];
    return names.flatMap((name) =>
      this.used.has(name) ? [this.used.get(name)!.trim().split('\n')] : [],
    );
  }
}
