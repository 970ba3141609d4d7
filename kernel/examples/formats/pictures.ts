// PNG and JPEG files, as upright and opaque pixels from 0 to 255.
import type readExif from 'exif-reader';
import type * as Jpeg from 'jpeg-js';
import type * as Png from 'pngjs';
import { counted } from '../../diagnostics/diagnostics.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import { loadCodec } from '../contents.ts';

export interface Picture {
  readonly kind: 'picture';
  readonly rows: number;
  readonly columns: number;
  /** 1 if all its pixels are grey, and otherwise 3. */
  readonly channels: number;
  /** Row by row, with a pixel's channels together. */
  readonly pixels: Uint8Array;
}

/** As both decoders give a picture: red, green, blue and alpha for each pixel. */
interface Decoded {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

/** The luma of ITU-R BT.601, rounded as Pillow does. */
function greyAt(pixels: Uint8Array, at: number): number {
  return (19595 * pixels[at] + 38470 * pixels[at + 1] + 7471 * pixels[at + 2] + 0x8000) >> 16;
}

/** Lays it over white, or over black if it would show twice as well there, as chalk would. */
function makeOpaque(data: Uint8Array): void {
  let [onWhite, onBlack, isOpaque] = [0, 0, true];
  for (let at = 0; at < data.length; at += 4) {
    const [grey, alpha] = [greyAt(data, at), data[at + 3]];
    onWhite = Math.max(onWhite, alpha * (255 - grey));
    onBlack = Math.max(onBlack, alpha * grey);
    isOpaque &&= alpha === 255;
  }
  if (isOpaque) return;
  const background = onBlack > 2 * onWhite ? 0 : 255;
  for (let at = 0; at < data.length; at++) {
    const alpha = data[at | 3];
    data[at] = Math.round((data[at] * alpha + background * (255 - alpha)) / 255);
  }
}

/** `orientation` is EXIF's, from 1 to 8. From 5 on, the stored rows are the picture's columns. */
function upright({ width, height, data }: Decoded, orientation = 1): Picture {
  const isTransposed = [5, 6, 7, 8].includes(orientation);
  const isMirrored = [2, 3, 7, 8].includes(orientation);
  const isUpsideDown = [3, 4, 6, 7].includes(orientation);
  const [rows, columns] = isTransposed ? [width, height] : [height, width];
  let channels = 1;
  for (let at = 0; at < data.length && channels === 1; at += 4) {
    if (data[at] !== data[at + 1] || data[at] !== data[at + 2]) channels = 3;
  }
  const pixels = new Uint8Array(rows * columns * channels);
  for (let y = 0, from = 0; y < height; y++) {
    for (let x = 0; x < width; x++, from += 4) {
      const across = isMirrored ? width - 1 - x : x;
      const down = isUpsideDown ? height - 1 - y : y;
      const to = channels * (isTransposed ? across * columns + down : down * columns + across);
      for (let channel = 0; channel < channels; channel++) {
        pixels[to + channel] = data[from + channel];
      }
    }
  }
  return { kind: 'picture', rows, columns, channels, pixels };
}

/** Where a PNG file has its width, which its height follows. */
const PNG_WIDTH_AT = 16;
/** The name and checksum of its last chunk. pngjs refuses bytes after them, which viewers ignore. */
const PNG_END = 'IEND\xae\x42\x60\x82';

export function decodePng(bytes: Uint8Array): Picture {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const end = buffer.lastIndexOf(PNG_END, undefined, 'latin1');
  if (end < PNG_WIDTH_AT) throw new Error('it is cut short');
  const [width, height] = [0, 4].map((offset) => buffer.readUInt32BE(PNG_WIDTH_AT + offset));
  if (width * height > LIMITS.pixels) {
    throw new Error(`it has more than ${counted(LIMITS.pixels, 'pixel')}`);
  }
  const decoded = loadCodec<typeof Png>('pngjs').PNG.sync.read(
    buffer.subarray(0, end + PNG_END.length),
  );
  makeOpaque(decoded.data);
  return upright(decoded);
}

/** Viewers show a picture whose EXIF data is damaged as it is stored, and so does this. */
function orientationIn(exif: Uint8Array): number | undefined {
  try {
    // jpeg-js leaves one byte of padding before the data.
    return loadCodec<typeof readExif>('exif-reader')(Buffer.from(exif.subarray(1))).Image
      ?.Orientation;
  } catch {
    return undefined;
  }
}

export function decodeJpeg(bytes: Uint8Array): Picture {
  const options = { useTArray: true, maxResolutionInMP: LIMITS.pixels / 1e6 } as const;
  const decoded: Decoded & { exifBuffer?: Uint8Array } = loadCodec<typeof Jpeg>('jpeg-js').decode(
    bytes,
    options,
  );
  return upright(decoded, decoded.exifBuffer && orientationIn(decoded.exifBuffer));
}

/** Its pixels with 1 or 3 channels, and with each channel by itself if `hasChannelsFirst`. */
export function pixelsOf(
  picture: Picture,
  channels: number,
  hasChannelsFirst: boolean,
): Uint8Array {
  const { rows, columns, pixels, channels: own } = picture;
  if (own === channels && (own === 1 || !hasChannelsFirst)) return pixels;
  const count = rows * columns;
  return new Uint8Array(count * channels).map((_, at) => {
    if (channels === 1) return greyAt(pixels, 3 * at);
    const pixel = hasChannelsFirst ? at % count : Math.floor(at / 3);
    return pixels[own === 1 ? pixel : 3 * pixel + Math.floor(at / count)];
  });
}
