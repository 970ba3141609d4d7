// The files of real numbers that examples name. Each is read once, and its content tells its format.
import { counted, fail } from '../diagnostics/diagnostics.ts';
import { LIMITS } from '../diagnostics/limits.ts';
import { absolutePath, orFail, readNamedFile, startsWith } from './contents.ts';
import { decodeIdx, decodeNpy, isIdx, type NumberArray } from './formats/arrays.ts';
import { decodeJpeg, decodePng, type Picture } from './formats/pictures.ts';

export type DataFile = NumberArray | Picture;

interface Format {
  readonly name: string;
  readonly matches: (bytes: Uint8Array) => boolean;
  readonly decode: (bytes: Uint8Array) => DataFile;
  /** For a file that cannot be decoded. */
  readonly hint?: string;
}

const PICTURE_HINT = `a picture must be undamaged, with at most ${counted(LIMITS.pixels, 'pixel')}`;

const FORMATS: readonly Format[] = [
  {
    name: 'PNG',
    matches: (bytes) => startsWith(bytes, '\x89PNG'),
    decode: decodePng,
    hint: PICTURE_HINT,
  },
  {
    name: 'JPEG',
    matches: (bytes) => startsWith(bytes, '\xff\xd8\xff'),
    decode: decodeJpeg,
    hint: PICTURE_HINT,
  },
  {
    name: '.npy',
    matches: (bytes) => startsWith(bytes, '\x93NUMPY'),
    decode: decodeNpy,
    hint: "save it with numpy.save(path, array.astype('<f4'))",
  },
  { name: 'IDX', matches: isIdx, decode: decodeIdx },
];

/** How the names of such files, and of their items, usually end. */
export const FILE_NAME = /\.(png|jpe?g|npy|gz)$|#\d+$/i;

const ITEM = /#(\d+)$/;

function readDataFile(path: string): DataFile {
  const bytes = readNamedFile(path, LIMITS.dataFileBytes);
  const format =
    FORMATS.find(({ matches }) => matches(bytes)) ??
    fail(undefined, `${path} is not a PNG, JPEG, .npy or IDX file`);
  return orFail(`decode the ${format.name} file`, path, () => format.decode(bytes), format.hint);
}

function itemOf(file: DataFile, index: number): NumberArray {
  if (file.kind === 'picture' || file.shape.length === 0) {
    fail(undefined, 'that file has no items', 'name it without the #');
  }
  const { shape, numbers } = file;
  if (index >= shape[0]) {
    fail(undefined, `that file has ${counted(shape[0], 'item')}`, 'the first is #0');
  }
  const size = numbers.length / shape[0];
  return {
    kind: 'array',
    shape: shape.slice(1),
    numbers: numbers.subarray(index * size, (index + 1) * size),
  };
}

export class DataFiles {
  private readonly byPath = new Map<string, DataFile>();
  /** By the folder and then the path as it is written, since resolving a path is slow. */
  private readonly byName = new Map<string | undefined, Map<string, DataFile>>();

  /** `name` is a path, perhaps with `#` and the number of an item. An item is a view of its file. */
  open(name: string, folder: string | undefined): DataFile {
    const item = ITEM.exec(name);
    const file = this.fileAt(item ? name.slice(0, item.index) : name, folder);
    return item ? itemOf(file, Number(item[1])) : file;
  }

  private fileAt(written: string, folder: string | undefined): DataFile {
    if (!this.byName.has(folder)) this.byName.set(folder, new Map());
    const known = this.byName.get(folder)!;
    let file = known.get(written);
    if (!file) {
      const path = absolutePath(written, folder);
      file = this.byPath.get(path) ?? readDataFile(path);
      this.byPath.set(path, file);
      known.set(written, file);
    }
    return file;
  }
}
