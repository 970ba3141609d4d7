// Figure B1: the dense engine's program counter, S and R, step by step. Nothing is trained or drawn at
// random, so it has no jobs.
import { parse, trace, traceChart } from '../../kernel/index.ts';
import { STYLE } from '../figures/style.ts';
import type { Run } from '../measures/runs.ts';
import type { Experiment } from './experiment.ts';
import { LOOP_WITH_CALL } from './figure-b1-program.ts';

const title = 'A loop and a call on the dVM';

export const figureB1: Experiment<Run> = {
  kind: 'figure',
  label: 'B1',
  title,
  jobs: () => [],
  async present() {
    const traced = await trace(parse(LOOP_WITH_CALL));
    const ran = traced.steps.map(({ counter }) => traced.listing[counter].text);
    const count = (opcode: string): number => ran.filter((text) => text.startsWith(opcode)).length;
    const rows = traced.steps.flatMap(({ counter, S, R }, index) =>
      Object.entries({ counter: [counter], S, R }).flatMap(([store, values]) =>
        values.map((value, depth) => ({
          method: 'dense',
          seed: '',
          step: index + 1,
          instruction: ran[index],
          store,
          depth,
          value,
        })),
      ),
    );
    const spec = traceChart(traced, { title });
    return {
      rows,
      spec: { ...spec, config: { ...spec.config, font: STYLE.font, background: STYLE.background } },
      lines: [
        `${ran.length} steps, with ${count('LOOP')} turns of the loop and ${count('CALL')} calls, ending in ${ran.at(-1)}`,
      ],
    };
  },
  claims: [],
};
