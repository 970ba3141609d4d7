// Each analysis is held to its definition, worked out by plain search.
import fc from 'fast-check';
import {
  block,
  compute,
  give,
  jump,
  literal,
  RTL_PROGRAMS,
  upTo,
} from '../../../../test/support/made-up-processor.ts';
import type { Block, Label } from '../languages/code.ts';
import { dominators } from './dominators.ts';
import { reversePostorder, successors } from './graph.ts';
import { liveness } from './liveness.ts';
import { isInLoop, loops } from './loops.ts';

type Blocks = readonly Block<number>[];

/** The blocks that can be entered from `start`, without leaving one that `ends` the way. */
function reached(blocks: Blocks, start: Label, ends: (label: Label) => boolean): Label[] {
  const found = new Set([start]);
  for (const label of found) {
    if (!ends(label)) successors(blocks[label].exit).forEach((next) => found.add(next));
  }
  return [...found];
}

function dominatesPlainly(blocks: Blocks, above: Label, below: Label): boolean {
  return above === below || !reached(blocks, 0, (label) => label === above).includes(below);
}

function forAnyGraph(check: (blocks: Blocks, labels: Label[]) => void): void {
  const graphs = RTL_PROGRAMS.map(({ functions }) => functions[0].blocks);
  fc.assert(
    fc.property(graphs, (blocks) => check(blocks, reversePostorder(blocks))),
    { numRuns: 60 },
  );
}

test('a block dominates those that cannot be reached without it', () => {
  forAnyGraph((blocks, labels) => {
    const { dominates } = dominators(blocks);
    for (const above of labels) {
      expect(labels.filter((below) => dominates(above, below))).toEqual(
        labels.filter((below) => dominatesPlainly(blocks, above, below)),
      );
    }
  });
});

test('a loop has the blocks that its header dominates and that lead back to it', () => {
  forAnyGraph((blocks, labels) => {
    const nest = loops(blocks);
    for (const header of labels) {
      const isInside = (label: Label): boolean => dominatesPlainly(blocks, header, label);
      const body = labels.filter(
        (label) =>
          isInside(label) &&
          successors(blocks[label].exit).some((next) =>
            reached(blocks, next, (on) => !isInside(on)).includes(header),
          ),
      );
      const loop = nest.all.find((each) => each.header === header);
      expect(loop?.blocks ?? []).toEqual(body);
      if (loop) expect(labels.filter((label) => isInLoop(nest, label, loop))).toEqual(body);
    }
  });
});

test('a place is live where some way reads it before writing it', () => {
  forAnyGraph((blocks, labels) => {
    const { liveIn } = liveness(blocks);
    const firstUse = (label: Label, place: number) =>
      [...blocks[label].instructions, { ...blocks[label].exit, result: undefined }].find(
        ({ operands, result }) => result === place || operands.includes(place),
      );
    for (const start of labels) {
      const live = upTo(15).filter((place) =>
        reached(blocks, start, (label) => !!firstUse(label, place)).some((label) =>
          firstUse(label, place)?.operands.includes(place),
        ),
      );
      expect(liveIn(start).sort((one, other) => one - other)).toEqual(live);
    }
  });
});

test('a set of live places may be large', () => {
  const written = upTo(1000).filter((place) => place % 3 === 0);
  const { liveIn } = liveness([
    block(
      written.map((place) => compute(place, literal(0))),
      jump(1),
    ),
    block([], give(...upTo(1000))),
  ]);
  expect(liveIn(0).sort((one, other) => one - other)).toEqual(
    upTo(1000).filter((place) => place % 3 !== 0),
  );
});
