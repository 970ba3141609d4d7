// Strokes → a grey picture of them, as an unsteady hand might write them on grainy paper.
import { pairs, range } from 'd3-array';
import type { Random } from '../../kernel/index.ts';
import { BOX, type Point, type Stroke } from './strokes.ts';

/** The rows of a picture, and its columns. */
export const SIDE = 28;

/**
 * The most by which each thing departs from the usual, to either side. Together they leave about one picture
 * in a hundred that the default network misreads.
 */
const VARIETY = {
  /** In the units of the strokes' box: for each point by itself, and for a wave through the whole. */
  tremor: 0.8,
  wave: 0.75,
  /** As shares. */
  size: 0.18,
  width: 0.25,
  slant: 0.35,
  /** In radians. */
  turn: 0.25,
  /** In pixels. */
  shift: 3,
  radius: 0.55,
  /** In levels of grey, out of 255. */
  ink: 50,
  paper: 15,
  grain: 24,
};

const USUAL = { pixelsInUnit: 1.7, radius: 1.05, ink: 60, paper: 220 };

/** The share of the pictures that have a stray line. */
const SCRATCHED = 0.25;

/** Straight pieces between two points of a stroke. */
const PIECES = 5;

/** Where one writer puts each point of the box, in pixels. */
function handOf(random: Random): (point: Point) => Point {
  const height = USUAL.pixelsInUnit * (1 + random.around(VARIETY.size));
  const width = height * (1 + random.around(VARIETY.width));
  const [slant, turn] = [random.around(VARIETY.slant), random.around(VARIETY.turn)];
  const [left, top] = [0, 1].map(() => SIDE / 2 + random.around(VARIETY.shift));
  const [across, down] = [0, 1].map(() => {
    const [reach, phase] = [random.around(VARIETY.wave), random.around(Math.PI)];
    return (along: number) =>
      reach * Math.sin(phase + (2 * Math.PI * along) / BOX.height) + random.around(VARIETY.tremor);
  });
  return ([x, y]) => {
    const row = height * (y + down(x) - BOX.height / 2);
    const column = width * (x + across(y) - BOX.width / 2) - slant * row;
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    return [left + column * cos - row * sin, top + column * sin + row * cos];
  };
}

/** Points along the Catmull–Rom spline through a stroke's own. */
function smoothed(stroke: Stroke): Stroke {
  const last = stroke.length - 1;
  return range(last * PIECES + 1).map((step) => {
    const [from, t] = [Math.floor(step / PIECES), (step % PIECES) / PIECES];
    const near = [-1, 0, 1, 2].map((by) => stroke[Math.max(0, Math.min(last, from + by))]);
    const [x, y] = [0, 1].map((axis) => {
      const [a, b, c, d] = near.map((point) => point[axis]);
      return b + (t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))) / 2;
    });
    return [x, y];
  });
}

/** Raises each pixel's `cover`, from 0 to 1, to what a round pen leaves there on its way between two points. */
function trace(cover: Float32Array, [x, y]: Point, [toX, toY]: Point, radius: number): void {
  const [across, down] = [toX - x, toY - y];
  const within = (one: number, other: number): number[] => [
    Math.max(0, Math.floor(Math.min(one, other) - radius)),
    Math.min(SIDE - 1, Math.ceil(Math.max(one, other) + radius)),
  ];
  const [[top, bottom], [left, right]] = [within(y, toY), within(x, toX)];
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      const along = ((column - x) * across + (row - y) * down) / (across ** 2 + down ** 2 || 1);
      const t = Math.max(0, Math.min(1, along));
      const distance = Math.sqrt((x + t * across - column) ** 2 + (y + t * down - row) ** 2);
      const at = row * SIDE + column;
      cover[at] = Math.max(cover[at], Math.min(1, radius + 0.5 - distance));
    }
  }
}

/** Row by row, from 0 for black to 255 for white. */
export function draw(strokes: readonly Stroke[], random: Random): Uint8ClampedArray {
  const cover = new Float32Array(SIDE * SIDE);
  const hand = handOf(random);
  const radius = USUAL.radius + random.around(VARIETY.radius);
  for (const stroke of strokes) {
    for (const [from, to] of pairs(smoothed(stroke.map(hand)))) trace(cover, from, to, radius);
  }
  if (random.fraction() < SCRATCHED) {
    const anywhere = (): Point => [random.below(SIDE), random.below(SIDE)];
    trace(cover, anywhere(), anywhere(), 0);
  }
  const ink = USUAL.ink + random.around(VARIETY.ink);
  const paper = USUAL.paper + random.around(VARIETY.paper);
  return new Uint8ClampedArray(cover.length).map(
    (_, at) => paper + cover[at] * (ink - paper) + random.around(VARIETY.grain),
  );
}
