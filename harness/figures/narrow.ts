// The same chart with the same data, laid out for a phone, where shrinking it would make it illegible.
import type { TopLevelSpec } from 'vega-lite';

/** What is left for a picture on a screen of 390 pixels. */
export const PHONE_WIDTH = 358;

/** The widths of a plot that leave room for its axes, and for the values that end its rows. */
const WIDTHS = { single: 280, paired: 135, rows: 220 };

/** A row's label of more characters would take a third of the screen, so it goes above the row. */
const LONGEST_LABEL = 18;
const LABEL_ABOVE = {
  labelAlign: 'left',
  labelBaseline: 'bottom',
  labelPadding: 0,
  labelOffset: -11,
};
const LABELLED_ROW = { step: 40 };

/** The parts of a Vega-Lite view that decide its layout. */
interface View {
  readonly concat?: View[];
  readonly hconcat?: View[];
  readonly vconcat?: View[];
  readonly facet?: { readonly column?: object };
  readonly columns?: number;
  readonly spec?: View;
  readonly width?: unknown;
  readonly height?: unknown;
  readonly encoding?: { readonly y?: { scale?: { domain?: unknown }; axis?: object } };
}

function narrowPlot(view: View, most: number): View {
  if (typeof view.width !== 'number') return view;
  const y = view.encoding?.y;
  const labels = [y?.scale?.domain].flat().filter((label) => typeof label === 'string');
  if (labels.every(({ length }) => length <= LONGEST_LABEL)) {
    return { ...view, width: Math.min(view.width, most) };
  }
  const encoding = { ...view.encoding, y: { ...y, axis: { ...y?.axis, ...LABEL_ABOVE } } };
  return { ...view, width: WIDTHS.rows, height: LABELLED_ROW, encoding };
}

function narrowView({ hconcat, vconcat = hconcat, ...view }: View): View {
  if (view.concat) return { ...view, columns: 1, concat: view.concat.map(narrowView) };
  if (vconcat) return { ...view, vconcat: vconcat.map(narrowView) };
  const { facet, spec, columns = 1 } = view;
  if (!facet || !spec) return narrowPlot(view, WIDTHS.single);
  if (columns > 1) return { ...view, columns: 2, spec: narrowPlot(spec, WIDTHS.paired) };
  const stacked = {
    facet: facet.column ?? facet,
    columns,
    resolve: { axis: { x: 'independent' } },
  };
  return { ...view, ...stacked, spec: narrowPlot(spec, WIDTHS.single) };
}

/** Panels are stacked, and plots are less wide. A plot whose width follows from its data stays as it is. */
export function narrowed(spec: TopLevelSpec): TopLevelSpec {
  const legend = { ...spec.config?.legend, columns: 1 };
  const header = { ...spec.config?.header, labelFontSize: 10 };
  return {
    ...narrowView(spec as View),
    config: { ...spec.config, legend, header },
  } as TopLevelSpec;
}
