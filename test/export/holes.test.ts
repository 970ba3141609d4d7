// A filled hole answers and refuses as it does in `run`: in every export, and in the filled sketch.
import { describe, expect, test } from '@jest/globals';
import { asExportsSayIt } from '../../harness/difftest/ways/whole-programs.ts';
import { declaredOutcomes } from '../../kernel/dvm/model/model.ts';
import { putToWork } from '../../kernel/dvm/model/policy.ts';
import { explain, exportProgram, parse, run, train } from '../../kernel/index.ts';
import { behaviourOf } from '../support/behaviour.ts';
import { describeTargets, endingsOf, expectedEnding, runC, runPython } from '../support/exports.ts';
import { FILLED_HOLES, LARGE_NETWORK, LARGE_ONE_HOT_NETWORK } from '../support/filled-holes.ts';
import { modelOf, network, table } from '../support/models.ts';
import { examplesOf, TASKS } from '../support/sketches.ts';

/** The model's answers on this input, as tables. */
function tabulated(program, model, input) {
  const { decisions } = program.executable;
  const { policy } = putToWork(program.executable, model);
  const rows = decisions.map(() => new Map());
  behaviourOf(program, {
    input,
    policy(decision, observed) {
      const tuple = [...observed.subarray(0, decisions[decision].hole.observed.length)];
      rows[decision].set(tuple.join(), [...tuple, policy(decision, observed)]);
      return policy(decision, observed);
    },
  });
  return modelOf(program, ...rows.map((each) => table(...each.values())));
}

/** A random network for each decision, whose range is around that of the table. */
function scrambled(program, { fillings }) {
  const networks = fillings.map(({ tuples, outcomes }, at) => {
    const corners = tuples.flatMap((tuple) =>
      [-2, 2].map((by) => tuple.map((value) => value + by)),
    );
    return network(
      corners,
      declaredOutcomes(program.executable.decisions[at].shape) ?? [...new Set(outcomes)],
    );
  });
  return modelOf(program, ...networks);
}

/** The models need not be right, only the same everywhere, so they get little training. */
const TRAINED = Object.entries(TASKS).flatMap(([name, task], at) => {
  const program = parse(task.sketch);
  const examples = examplesOf(task, 40, 2);
  const inputs = [examplesOf(task, 1, 12, 2)[0].input];
  const trained = (learner) => train(program, examples, { learner, budget: 0.03 }).model;
  const learned = trained('auto');
  const table = tabulated(program, learned, inputs[0]);
  const models = {
    learned,
    table,
    ...(at === 0 && { paper: trained('paper') }),
    network: at === 0 ? trained('network') : scrambled(program, table),
  };
  return Object.entries(models).map(([kind, model]) => [
    `${name}: ${kind}`,
    { program, model, inputs },
  ]);
});

const CASES = [...Object.entries(FILLED_HOLES), ...TRAINED];

const reworded = (ending) => ({ ...ending, error: asExportsSayIt(ending.error) });

describeTargets('the export ends as the run does', (to) => {
  test.concurrent.each([
    ...CASES,
    ['a large network', LARGE_NETWORK],
    ['a large one-hot network', LARGE_ONE_HOT_NETWORK],
  ])('%s', async (_, { program, model, inputs }) => {
    for (const input of inputs) {
      const { text } = exportProgram(program, { to, model, input, printGlobals: true });
      const ending = await (to === 'c' ? runC(text) : runPython(text));
      expect(ending).toEqual(reworded(expectedEnding(program, { model, input })));
    }
  });

  test.concurrent.each([
    FILLED_HOLES['a sparse table'],
    FILLED_HOLES['observed values and a target with effects'],
    LARGE_NETWORK,
    LARGE_ONE_HOT_NETWORK,
  ])('unchecked %#', async ({ program, model, inputs: [input] }) => {
    for (const ending of await endingsOf(program, { to, model, input, unchecked: true })) {
      expect(ending).toEqual(expectedEnding(program, { model, input }));
    }
  });
});

describe('the filled sketch needs no model, and ends as the run does', () => {
  test.each(CASES)('%s', (_, { program, model, inputs }) => {
    const filled = parse(explain(program, { model }).sketch);
    expect(filled.core.holes).toEqual([]);
    for (const input of inputs) {
      const { error, ...expected } = expectedEnding(program, { model, input });
      expect(expectedEnding(filled, { input })).toEqual({
        ...expected,
        error: error && expect.stringMatching(/./),
      });
    }
  });

  test('of a network too large for it, it keeps the entries that were reached, and says so', () => {
    const { program, model } = LARGE_NETWORK;
    const { sketch, notices } = explain(program, { model });
    const input = { x: [40_000, -3], y: [2_000_000_000, -3] };
    expect(run(parse(sketch), { input }).globals).toEqual(run(program, { model, input }).globals);
    expect(() => run(parse(sketch))).toThrow('this assertion failed');
    expect(notices[0].message).toContain('too large to write out');
  });
});

test('the cases have rules, tables and networks, answers and refusals', () => {
  const kinds = TRAINED.flatMap(([, { model }]) => model.fillings.map(({ kind }) => kind));
  expect(new Set(kinds)).toEqual(new Set(['rule', 'table', 'network']));
  const finished = TRAINED.filter(
    ([, { program, model, inputs }]) => !expectedEnding(program, { model, input: inputs[0] }).error,
  );
  expect(finished.length).toBeGreaterThan(TRAINED.length / 2);
  for (const { program, model, inputs } of [LARGE_NETWORK, LARGE_ONE_HOT_NETWORK]) {
    expect(new Set(run(program, { model, input: inputs[0] }).globals.z).size).toBeGreaterThan(2);
    expect(exportProgram(program, { to: 'c', model }).text).toContain('apply_sigmoid');
  }
});
