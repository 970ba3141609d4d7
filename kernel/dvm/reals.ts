// What is written for a variable of `float`: numbers, files, or lists of them. It becomes pieces of a run's data.
import { pictureExtent } from '../core/layers.ts';
import { HncpError } from '../diagnostics/diagnostics.ts';
import { type DataFile, DataFiles, FILE_NAME } from '../examples/data-files.ts';
import type { Shaped, Written } from '../examples/example.ts';
import { type Picture, pixelsOf } from '../examples/formats/pictures.ts';
import { hintAboutText, nameOf, REAL, type Refuse, shortened, shown } from '../examples/rules.ts';
import { countIn, type Data, type Piece } from './data.ts';
import { type Layout, layOut, lengthsOf } from './layout.ts';
import type { Measured, Sizer } from './sizing.ts';
import type { Executable } from './steps.ts';
import type { Stored } from './storage.ts';

type Value = Shaped<Written | null>;

/** What an input gives for a global of `float`. */
export interface GivenReals {
  readonly stored: Stored;
  /** Its name, as the input writes it. */
  readonly written: string;
  readonly value: Value;
  /** Where its paths start, if not in the working folder. */
  readonly folder: string | undefined;
  readonly refuse: Refuse;
}

/** Grey, and colour. */
const CHANNELS = [1, 3];

function isFile(value: Value): value is string {
  return typeof value === 'string' && !REAL.test(value.trim());
}

function described(shape: readonly number[]): string {
  if (shape.length === 0) return 'a single number';
  return shape.length === 1 ? `a list of ${shape[0]}` : shape.join(' by ');
}

/** Lengths of 1 make no difference to the order of the numbers. */
function isSameShape(one: readonly number[], other: readonly number[]): boolean {
  if (one.length === other.length) return one.every((length, at) => length === other[at]);
  const [first, second] = [one, other].map((shape) => shape.filter((length) => length !== 1));
  return first.join() === second.join();
}

function withoutLeadingOne(shape: readonly number[]): readonly number[] {
  return shape.length === 4 && shape[0] === 1 ? shape.slice(1) : shape;
}

/** `indices` lead to the value at fault, and `what` follows its name. */
function refuseAt(given: GivenReals, indices: number[], what: string, hint?: string): never {
  const path = ['input', given.written, ...indices];
  return given.refuse({ path, message: nameOf(path) + what, hint });
}

/** Gathers a run's data. Numbers that are written out share a piece until a file comes between them. */
class Gathering {
  private readonly pieces: Piece[] = [];
  private address = 0;
  written: number[] = [];

  add(numbers: ArrayLike<number>, name: string): void {
    this.finish().push({ address: this.address, numbers, name });
    this.address += numbers.length;
  }

  finish(): Piece[] {
    if (this.written.length === 0) return this.pieces;
    this.pieces.push({ address: this.address, numbers: new Float32Array(this.written) });
    this.address += this.written.length;
    this.written = [];
    return this.pieces;
  }
}

export class Reals {
  private readonly files = new DataFiles();
  /** For each way to lay out channels, the pictures that were converted to it. */
  private readonly converted = new Map<string, Map<Picture, Uint8Array>>();
  private declared?: Layout;

  constructor(
    private readonly executable: Executable,
    private readonly sizer: Sizer,
  ) {}

  /** The lengths that its first elements show, from which macros may be solved. `dataOf` checks them all. */
  measure(given: GivenReals): Measured {
    const rank = given.stored.variable.dimensions.length;
    const lengths: number[] = this.isLone(given) ? [1] : [];
    const indices: number[] = [];
    let { value } = given;
    for (; Array.isArray(value); value = value[0], indices.push(0)) lengths.push(value.length);
    if (!isFile(value)) return lengths.slice(0, rank);
    const file = this.open(given, indices, value);
    const left = rank - lengths.length;
    if (file.kind === 'array') {
      return (file.shape.length === left ? [...lengths, ...file.shape] : lengths).slice(0, rank);
    }
    const form = pictureExtent(this.declaredLengths(given).slice(lengths.length));
    if (!form) return lengths.slice(0, rank);
    const channels = form.hasChannelsFirst ? [undefined] : [];
    return [...lengths, ...channels, file.rows, file.columns];
  }

  /** `all` has every global of `float`, in the order of their declarations. */
  dataOf(all: readonly GivenReals[], layout: Layout): Data {
    const data = new Gathering();
    for (const given of all) {
      const shape = lengthsOf(layout, given.stored);
      const isLone = this.isLone(given);
      if (isLone && shape[0] !== 1) {
        refuseAt(given, [], ` is one item, but the sketch has ${described(shape)} there`);
      }
      this.gather(given, [], given.value, isLone ? shape.slice(1) : shape, data);
    }
    return data.finish();
  }

  /** Its lengths if the input set no macro. */
  private declaredLengths({ stored }: GivenReals): number[] {
    this.declared ??= layOut(this.executable, { macros: new Map(), lengths: new Map() });
    return lengthsOf(this.declared, stored);
  }

  /** Whether it is one item, given for an array of any number of them. A table cannot tell that from a list of one. */
  private isLone(given: GivenReals): boolean {
    const { value, stored } = given;
    const { name, dimensions } = stored.variable;
    const rank = dimensions.length;
    if (Array.isArray(value) || rank === 0) return false;
    if (this.sizer.ruleFor(name, 0).kind !== 'solved') return false;
    if (!isFile(value)) return rank === 1;
    const file = this.open(given, [], value);
    return file.kind === 'array' ? file.shape.length === rank - 1 : rank >= 3;
  }

  private open(given: GivenReals, indices: number[], name: string): DataFile {
    try {
      return this.files.open(name, given.folder);
    } catch (error) {
      if (!(error instanceof HncpError)) throw error;
      const { message, hint } = error.diagnostic;
      if (FILE_NAME.test(name) || /[./\\]\p{L}\w/u.test(name)) {
        refuseAt(given, indices, ` is '${name}': ${message}`, hint);
      }
      return refuseAt(
        given,
        indices,
        ` is ${shown(name)}, not a number, nor a file that can be read`,
        hintAboutText(name),
      );
    }
  }

  private gather(
    given: GivenReals,
    indices: number[],
    value: Value,
    shape: readonly number[],
    data: Gathering,
  ): void {
    if (isFile(value)) return data.add(this.numbersIn(given, indices, value, shape), value);
    if (!Array.isArray(value)) {
      if (countIn(shape) === 1) return void data.written.push(realOf(given, indices, value));
      refuseAt(given, indices, ` is ${shown(value)}, but the sketch has ${described(shape)} there`);
    }
    if (value.length !== shape[0]) {
      const found = described([value.length]);
      refuseAt(given, indices, ` is ${found}, but the sketch has ${described(shape)} there`);
    }
    const inner = shape.slice(1);
    for (let index = 0; index < value.length; index++) {
      const item = value[index];
      if (typeof item === 'number' && inner.length === 0 && Number.isFinite(Math.fround(item))) {
        data.written.push(item);
      } else {
        this.gather(given, [...indices, index], item, inner, data);
      }
    }
  }

  private numbersIn(
    given: GivenReals,
    indices: number[],
    name: string,
    shape: readonly number[],
  ): ArrayLike<number> {
    const file = this.open(given, indices, name);
    const refuseAs = (found: string, hint?: string): never =>
      refuseAt(
        given,
        indices,
        ` is '${name}', ${found}, but the sketch has ${described(shape)} there`,
        hint,
      );
    if (file.kind === 'picture') {
      const { rows, columns } = file;
      const found = `a picture of ${rows} rows and ${columns} columns`;
      const form = pictureExtent(withoutLeadingOne(shape));
      if (!form || !CHANNELS.includes(form.extent[2])) {
        return refuseAs(
          found,
          'a picture fills rows and columns, with 1 or 3 channels before or after them',
        );
      }
      if (form.extent[0] !== rows || form.extent[1] !== columns) {
        refuseAs(found, 'resize the picture, or change the sketch');
      }
      return this.pixels(file, form.extent[2], form.hasChannelsFirst);
    }
    if (!isSameShape(file.shape, shape)) {
      const hasItems = isSameShape(file.shape.slice(1), shape);
      refuseAs(
        `which is ${described(file.shape)}`,
        hasItems ? `name one item, as in ${name}#0` : undefined,
      );
    }
    const { numbers } = file;
    if (numbers.BYTES_PER_ELEMENT < Float32Array.BYTES_PER_ELEMENT) return numbers;
    for (let at = 0; at < numbers.length; at++) {
      if (Number.isFinite(numbers[at])) continue;
      const element = file.shape.map(
        (length, dimension) =>
          `[${Math.floor(at / countIn(file.shape.slice(dimension + 1))) % length}]`,
      );
      const fault = Number.isNaN(numbers[at]) ? 'NaN' : 'infinite, or too large for a float';
      refuseAt(given, indices, `${element.join('')} is ${fault}, in '${name}'`);
    }
    return numbers;
  }

  private pixels(picture: Picture, channels: number, hasChannelsFirst: boolean): Uint8Array {
    const way = `${channels} ${hasChannelsFirst}`;
    if (!this.converted.has(way)) this.converted.set(way, new Map());
    const known = this.converted.get(way)!;
    if (!known.has(picture)) known.set(picture, pixelsOf(picture, channels, hasChannelsFirst));
    return known.get(picture)!;
  }
}

function realOf(given: GivenReals, indices: number[], value: Written | null): number {
  const number = typeof value === 'string' || typeof value === 'number' ? Number(value) : NaN;
  if (Number.isFinite(Math.fround(number))) return number;
  const fault = Number.isNaN(number) ? 'not a number' : 'which is too large for a float';
  const hint = typeof value === 'boolean' ? 'write 1 for true and 0 for false' : undefined;
  return refuseAt(given, indices, ` is ${shortened(String(value))}, ${fault}`, hint);
}
