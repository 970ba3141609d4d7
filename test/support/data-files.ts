// Files of real numbers, written from their formats' specifications.
import { crc32, deflateSync } from 'node:zlib';
import jpeg from 'jpeg-js';

function words(...values: number[]) {
  const bytes = Buffer.alloc(4 * values.length);
  values.forEach((value, at) => bytes.writeUInt32BE(value, 4 * at));
  return bytes;
}

/** `type` is PNG's colour type, and each row is its bytes. */
export function pngFile(
  columns: number,
  rows: number[][],
  type = 0,
  depth = 8,
  palette?: number[],
) {
  const chunk = (name: string, data: Buffer) => {
    const body = Buffer.concat([Buffer.from(name), data]);
    return Buffer.concat([words(data.length), body, words(crc32(body))]);
  };
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', Buffer.concat([words(columns, rows.length), Buffer.of(depth, type, 0, 0, 0)])),
    ...(palette ? [chunk('PLTE', Buffer.from(palette))] : []),
    chunk('IDAT', deflateSync(Buffer.from(rows.flatMap((row) => [0, ...row])))),
    chunk('IEND', Buffer.of()),
  ]);
}

/** A grey picture, with EXIF data that give only its orientation. */
export function jpegFile(rows: number[][], orientation: number) {
  const data = rows.flat().flatMap((grey) => [grey, grey, grey, 255]);
  const plain = jpeg.encode({ width: rows[0].length, height: rows.length, data }, 100).data;
  const exif = Buffer.concat([
    Buffer.from('Exif\0\0MM\0*'),
    words(8),
    Buffer.of(0, 1),
    words(0x0112_0003, 1, orientation << 16, 0),
  ]);
  const marker = Buffer.of(0xff, 0xe1, 0, exif.length + 2);
  return Buffer.concat([plain.subarray(0, 2), marker, exif, plain.subarray(2)]);
}

export function npyFile(type: string, shape: number[], data: ArrayBufferView, isFortran = false) {
  const order = isFortran ? 'True' : 'False';
  const lengths = shape.map((length) => `${length},`).join(' ');
  const header = `{'descr': '${type}', 'fortran_order': ${order}, 'shape': (${lengths}), }`;
  return Buffer.concat([
    Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header.padEnd(0x75)}\n`, 'latin1'),
    Buffer.from(data.buffer),
  ]);
}

export function idxFile(shape: number[], bytes: number[], type = 8) {
  return Buffer.concat([Buffer.of(0, 0, type, shape.length), words(...shape), Buffer.from(bytes)]);
}
