// What the magics' charts share. They set no colour for the background or for text on it, so that
// JupyterLab's dark theme can choose its own.
import type { TopLevelSpec } from 'vega-lite';

/** From Okabe and Ito's palette, which the colour-blind can tell apart. Dark ink shows on each. */
export const COLOURS = ['#56b4e9', '#e69f00', '#009e73', '#cc79a7', '#f0e442', '#d55e00'];

/** For text on a chart's own marks, which look the same in every theme. */
export const INK = '#222222';

/** Faint on white and on black alike. */
const FAINT = '#88888844';

/**
 * A user's words for a chart, without the characters that SVG or a Vega expression cannot hold.
 * Vega finds a text such as "constructor" in its own tables, unless a space follows it.
 */
export function drawable(text: string): string {
  if (text in Object.prototype) return `${text} `;
  return text.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Noncharacter_Code_Point}]/gu, '\ufffd');
}

export const STYLE = {
  $schema: 'https://vega.github.io/schema/vega-lite/v5.json',
  padding: 10,
  config: {
    // A description of every mark would double a picture's size, and there is the plain text.
    aria: false,
    view: { stroke: null },
    title: { anchor: 'start', fontSize: 12, fontWeight: 'normal' },
    axis: {
      labelFontSize: 11,
      titleFontSize: 11,
      titleFontWeight: 'normal',
      titleLimit: 400,
      gridColor: FAINT,
      domain: false,
      ticks: false,
      labelPadding: 5,
    },
    axisQuantitative: { labelFlush: true },
    header: { labelFontSize: 11, labelPadding: 4 },
    legend: {
      labelFontSize: 11,
      labelLimit: 500,
      orient: 'bottom',
      direction: 'vertical',
      offset: 8,
    },
  },
} satisfies Partial<TopLevelSpec>;

/** An axis from 0% to 100%. */
export const SHARE = {
  type: 'quantitative' as const,
  title: null,
  scale: { domain: [0, 1] },
  axis: { format: '.0%', values: [0, 0.25, 0.5, 0.75, 1] },
};
