// A figure as SVG, PNG and PDF. The last two carry their own font, so they look the same everywhere.
import { buffer } from 'node:stream/consumers';
import { Resvg } from '@resvg/resvg-js';
import PDFDocument from 'pdfkit';
import drawSvg from 'svg-to-pdfkit';
import * as vega from 'vega';
import type { TopLevelSpec } from 'vega-lite';
import { renderSvg } from '../../kernel/index.ts';
import { fontFiles } from '../../kernel/internal.ts';

const [REGULAR, BOLD] = fontFiles();

/** 300 dots to the inch, where the SVG has 96. */
const ZOOM = 300 / 96;
const POINTS_PER_PIXEL = 72 / 96;

interface TextItem {
  readonly fontSize?: number;
  readonly fontWeight?: string;
}

// Without a canvas Vega guesses the width of text, half as much again as it is, and leaves wide margins.
const ruler = new PDFDocument({ font: REGULAR });
const { textMetrics } = vega as unknown as { textMetrics: object };
Object.assign(textMetrics, {
  width: ({ fontSize = 11, fontWeight }: TextItem, text: unknown): number =>
    ruler.font(fontWeight === 'bold' ? BOLD : REGULAR, fontSize).widthOfString(String(text)),
});

export interface Pictures {
  readonly svg: string;
  readonly png: Uint8Array;
  readonly pdf: Uint8Array;
}

function toPdf(svg: string, { width, height }: Resvg): Promise<Uint8Array> {
  const document = new PDFDocument({
    size: [width * POINTS_PER_PIXEL, height * POINTS_PER_PIXEL],
    font: REGULAR,
    // So that the same figure gives the same bytes.
    info: { CreationDate: new Date(0) },
  });
  drawSvg(document, svg, 0, 0, { fontCallback: (_, isBold) => (isBold ? BOLD : REGULAR) });
  document.end();
  return buffer(document);
}

export async function svgOf(spec: TopLevelSpec): Promise<string> {
  return `${await renderSvg(spec)}\n`;
}

export async function picturesOf(svg: string): Promise<Pictures> {
  const drawing = new Resvg(svg, {
    fitTo: { mode: 'zoom', value: ZOOM },
    font: { fontFiles: [REGULAR, BOLD], loadSystemFonts: false, defaultFontFamily: 'Arimo' },
  });
  return { svg, png: drawing.render().asPng(), pdf: await toPdf(svg, drawing) };
}
