// The way into a module for runs on tables. It sets the globals from an example, runs the program and
// counts the wrong cells of the output, four cells at a time. JavaScript takes longer over that than the run.
import { QUAD, quadsIn } from '../table-map.ts';
import {
  type Code,
  constant,
  type Definition,
  get,
  load,
  loadFour,
  OP,
  plus,
  set,
  store,
  storeFour,
} from './encoding.ts';
import { CELLS, ENDINGS, type Program } from './program.ts';

/** Registers. The first two are its parameters: the example's first cell, and the most turns. */
const [EXAMPLE, TURNS, AT, GLOBAL, WRONG] = [0, 1, 2, 3, 4];

/** Its result is the number of wrong cells, or -1 if the run does not finish. */
export function scoring(program: Program): Definition {
  const forEachQuad = (...body: Code[]): Code => [
    [get(EXAMPLE), set(AT), constant(0), set(GLOBAL), OP.loop, body],
    [plus(get(AT), QUAD.cells), set(AT), plus(get(GLOBAL), 4), set(GLOBAL)],
    [get(GLOBAL), constant(4 * quadsIn(program.layout)), OP.lt, OP.brIf, 0, OP.end],
  ];
  const globals = { first: CELLS.globals, index: get(GLOBAL) };
  const [start, expected, mask] = [QUAD.start, QUAD.expected, QUAD.mask].map((first) => ({
    first,
    index: get(AT),
  }));
  const code = [
    forEachQuad(storeFour(globals, loadFour(start))),
    store({ first: CELLS.fuel }, get(TURNS)),
    store({ first: CELLS.ending }, constant(ENDINGS.none)),
    [constant(0), constant(0), program.callTo({ routine: 0, isDeep: false }), OP.drop],
    [load({ first: CELLS.ending }), constant(ENDINGS.failed), OP.eq],
    [OP.if, constant(-1), OP.return, OP.end],
    forEachQuad(
      [loadFour(globals), loadFour(expected), OP.maskOfUnequal, load(mask), OP.and],
      [OP.countOnes, get(WRONG), OP.add, set(WRONG)],
    ),
    [get(WRONG), OP.return],
  ];
  return { parameters: 2, registers: WRONG + 1, code };
}
