// A chart's SVG → a PNG. The library is native, and is loaded only by what draws.
import { createRequire } from 'node:module';
import { fail } from '../../diagnostics/diagnostics.ts';

/** 144 dots to the inch, which is readable in print. A notebook grows with it. */
const ZOOM = 1.5;
/** A larger picture is zoomed less. Each pixel takes four bytes while it is drawn. */
const MOST_PIXELS = 8_000_000;

/** What XML cannot hold, though a user's labels may. */
const NOT_XML = /(?![\t\n\r])[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]/gu;
/** Arimo has the Latin, Greek and Cyrillic letters, punctuation and the minus sign. */
const NOT_IN_ARIMO = /[^ -\u052f\u2010-\u2026\u2212\s]/u;

export interface Png {
  readonly bytes: Uint8Array;
  /** The size at which to show it, which is the SVG's. */
  readonly width: number;
  readonly height: number;
}

/** Arimo, regular and bold. It has the widths of Arial and Helvetica, which stand in for it in an SVG. */
export function fontFiles(): string[] {
  return ['400Regular', '700Bold'].map((face) =>
    createRequire(import.meta.url).resolve(`@expo-google-fonts/arimo/${face}/Arimo_${face}.ttf`),
  );
}

/** `svg` is from `renderSvg`. It is drawn on another thread, so an interrupt does not wait for it. */
export async function renderPng(svg: string): Promise<Png> {
  const { renderAsync } = await import('@resvg/resvg-js');
  const [width, height] = /viewBox="0 0 (\S+) (\S+)"/.exec(svg)!.slice(1).map(Number);
  const image = await renderAsync(svg.replace(NOT_XML, '\ufffd'), {
    fitTo: { mode: 'zoom', value: Math.min(ZOOM, Math.sqrt(MOST_PIXELS / (width * height))) },
    font: {
      fontFiles: fontFiles(),
      // Reading the system's fonts can take longer than drawing.
      loadSystemFonts: NOT_IN_ARIMO.test(svg),
      defaultFontFamily: 'Arimo',
      sansSerifFamily: 'Arimo',
    },
    logLevel: 'off',
  }).catch((error: Error) => fail(undefined, `cannot draw this chart: ${error.message}`));
  return { bytes: image.asPng(), width, height };
}
