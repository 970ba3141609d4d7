// Lays a hole's observed values out as rows, columns and panels, few enough to be drawn.
import {
  boxSize,
  compareTuples,
  type Range,
  rangesOf,
  tuplesWithin,
} from '../../dvm/model/tuples.ts';

export interface Axis {
  /** Which of the observed values vary along it. With none, the axis has one place. */
  readonly positions: number[];
  /** For each of its places, those values. */
  readonly places: number[][];
}

export interface Grid {
  readonly panels: Axis;
  readonly rows: Axis;
  readonly columns: Axis;
  /** The whole tuple of each cell, panel by panel and row by row. */
  readonly tuples: number[][];
  /** Whether it covers the whole range. */
  readonly isWhole: boolean;
}

const MOST = { cells: 1024, panels: 10 };

/** Of three values the narrowest gets the panels. More than three share the rows and the columns. */
function shareOut(ranges: readonly Range[]): number[][] {
  const positions = [...ranges.keys()];
  const widths = ranges.map(({ low, high }) => high - low);
  const panels =
    ranges.length === 3 ? positions.splice(widths.lastIndexOf(Math.min(...widths)), 1) : [];
  const half = Math.floor(positions.length / 2);
  return [panels, positions.slice(0, half), positions.slice(half)];
}

/** `known` has at least one tuple. A range that is too wide keeps the known tuples nearest to 0. */
export function gridOver(known: readonly number[][]): Grid {
  const ranges = rangesOf(known, known[0].length);
  const magnitudeOf = (tuple: number[]): number => Math.max(...tuple.map(Math.abs));
  let fitting = known.toSorted((first, second) => magnitudeOf(first) - magnitudeOf(second));

  function axisOf(positions: number[], most: number): Axis {
    const own = positions.map((position) => ranges[position]);
    if (boxSize(own) <= most) return { positions, places: tuplesWithin(own) };
    const places = new Map<string, number[]>();
    fitting = fitting.filter((tuple) => {
      const place = positions.map((position) => tuple[position]);
      if (places.size < most) places.set(place.join(), place);
      return places.has(place.join());
    });
    return { positions, places: [...places.values()].sort(compareTuples) };
  }

  const [across, ...within] = shareOut(ranges);
  const panels = axisOf(across, MOST.panels);
  const side = Math.floor(Math.sqrt(MOST.cells / panels.places.length));
  const [rows, columns] = within.map((positions) => axisOf(positions, side));
  const order = [panels, rows, columns].flatMap(({ positions }) => positions);
  const tuples = panels.places
    .flatMap((panel) =>
      rows.places.flatMap((row) => columns.places.map((column) => [...panel, ...row, ...column])),
    )
    .map((values) => ranges.map((_, position) => values[order.indexOf(position)]));
  return { panels, rows, columns, tuples, isWhole: tuples.length === boxSize(ranges) };
}
