// What a build of the library does with the files in this folder. record.js asks the release, and
// released.test.ts asks today's code, so only calls that the release documented may be used here.
import { readFileSync } from 'node:fs';

export function file(name) {
  return { name, text: readFileSync(new URL(name, import.meta.url), 'utf8') };
}

const digitsOf = (number, count) => [...number.toString(3).padStart(count, '0')].map(Number);
const upTo = (count) => [...Array(count).keys()];

/** For each sketch: examples that its model explains, and inputs, of which the last has no answer. */
export const CASES = {
  kinds: {
    examples: [7, 2, 9, 0, 4, 4, 1, 8, 3, 6, 0, 5, 9, 2, 2, 7].map((z, x) => ({
      input: { x },
      output: { y: x % 3, z, w: x % 2 },
    })),
    inputs: [{ x: 7 }, { x: 16 }],
  },
  sort: {
    examples: [
      [1, 0],
      [0, 1],
      [2, 0],
      [0, 2],
    ].map((a) => ({ input: { a }, output: { a: a.toSorted() } })),
    inputs: [{ a: [1, 0, 1] }, { a: [9, 0] }],
  },
  add: {
    examples: upTo(9).flatMap((x) =>
      upTo(9).map((y) => ({
        input: { terms: [digitsOf(x, 2), digitsOf(y, 2)] },
        output: { sum: digitsOf(x + y, 3) },
      })),
    ),
    inputs: [{ terms: [digitsOf(70, 4), digitsOf(44, 4)], calls: 0 }, { terms: [[-8], [0]] }],
  },
};

/** The table of `kinds` follows no rule, and the search for one would take the whole budget. */
export const BRIEFLY = { budget: 0.03 };

export const LISTS = ['31', '13', '09', '76', '45', '82', '21', '89']
  .map((digits) => [...digits].map(Number))
  .map((a) => ({ input: { a }, output: { best: Math.max(...a) } }));

function only(object, keys) {
  return Object.fromEntries(keys.split(' ').map((key) => [key, object[key]]));
}

function orFault(hncp, action) {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof hncp.HncpError)) throw error;
    return { fault: hncp.renderDiagnostic(error.diagnostic).split('\n')[0] };
  }
}

/** `ending` is `hncp` or `ir`. */
export function observeSketch(hncp, name, ending) {
  const { examples, inputs } = CASES[name];
  const program = hncp.parse(file(`${name}.${ending}`));
  const model = hncp.readModel(file(`${name}.model`));
  const spoiled = [...examples, { ...examples[0], output: examples[1].output }];
  const { misses, ...evaluation } = hncp.evaluate(program, spoiled, { model });
  return {
    runs: inputs.map((input) =>
      orFault(hncp, () => only(hncp.run(program, { model, input }), 'result globals printed')),
    ),
    evaluation: only(evaluation, 'examples correct accuracy'),
    misses: misses.map((miss) => only(miss, 'index actual')),
    holes: hncp.explain(program, { model }).holes,
    exports: orFault(hncp, () => !!hncp.export(program, { model, to: 'c' }).text),
    training: only(hncp.train(program, examples, BRIEFLY), 'examples explained misses'),
  };
}

const COINS = `int heads;
  for (int i = 0, coin; i < 2; i++) {
    <% coin = observe(); decoder(choose(0, 1)) %>;
    heads += coin;
  }`;
const HEADS = { input: {}, output: { heads: 1 } };
const COPY = 'int x, y; <% y = observe(x); decoder(id) %>;';
const NOT = 'int x, y; <% y = observe(x); decoder(choose(0, 1)) %>;';
const NOTS = [0, 1].map((x) => ({ input: { x }, output: { y: 1 - x } }));

function stopsAtCheckpoint(action) {
  const stop = new Error('stop');
  const checkpoint = () => {
    throw stop;
  };
  try {
    action(checkpoint);
  } catch (error) {
    return error === stop;
  }
  return false;
}

/** The calls of the release's docs/library.md, with their options. */
export const CALLS = {
  'the first example'(hncp) {
    const program = hncp.parse(file('best.hncp').text);
    const { model } = hncp.train(program, LISTS);
    const stored = hncp.readModel({ name: 'best.json', text: hncp.writeModel(model) });
    const { text, notices } = hncp.exportProgram(program, { model: stored, to: 'python' });
    // The release wrote this rule with an `if`, and now it has `max`. So it is compared by what it does.
    const { rule } = hncp.explain(program, { model }).holes[0];
    const filled = hncp.parse(file('best.hncp').text.replace(/<%.*%>;/, rule));
    return {
      ruleAccuracy: hncp.evaluate(filled, LISTS).accuracy,
      best: hncp.run(program, { model, input: { a: [40, 700, 12] } }).globals.best,
      accuracy: hncp.evaluate(program, LISTS, { model }).accuracy,
      hasRun: text.includes('def run(**inputs)'),
      notices: Array.isArray(notices),
    };
  },
  train(hncp) {
    return ['auto', 'network', 'paper'].map((learner) => {
      let last;
      const options = { learner, seed: 7, budget: 0.5, onProgress: (each) => (last = each) };
      const { model, seconds, rivals, ...rest } = hncp.train(hncp.parse(NOT), NOTS, options);
      const training = only(rest, 'examples explained misses');
      return [
        only(model, 'learner seed'),
        training,
        typeof seconds,
        Array.isArray(rivals),
        last.explained,
      ];
    });
  },
  'train that fails'(hncp) {
    const examples = [...NOTS, ...NOTS, { input: { x: 0 }, output: { y: 0 } }];
    const { explained, misses } = hncp.train(hncp.parse(NOT), examples, { budget: 0.01 });
    return [explained, misses.map((miss) => only(miss, 'index actual'))];
  },
  run(hncp) {
    const program = hncp.parse('int n; int main() { print(n, 2); return n + 1; }');
    const bytes = [];
    hncp.run(program, { write: (chunk) => bytes.push(...chunk) });
    return [hncp.run(program, { input: { n: 4 } }), bytes];
  },
  checkpoint(hncp) {
    const endless = hncp.parse('int x; while (1) x++;');
    const example = { input: {}, output: { x: 0 } };
    return [
      stopsAtCheckpoint((checkpoint) => hncp.run(endless, { checkpoint })),
      stopsAtCheckpoint((checkpoint) => hncp.evaluate(endless, [example], { checkpoint })),
      stopsAtCheckpoint((checkpoint) => hncp.train(hncp.parse(NOT), NOTS, { checkpoint })),
    ];
  },
  readExamples(hncp) {
    return ['{"input": {"a": [1, 2]}, "output": {"b": 3}}', 'input.a,output.b\n1 2,3']
      .flatMap((text) => hncp.readExamples(text))
      .map((example) => only(example, 'input output'));
  },
  errors(hncp) {
    return [
      orFault(hncp, () => hncp.parse({ name: 'a.hncp', text: 'int x = y;' })),
      orFault(hncp, () => hncp.run(hncp.parse('int a[1]; a[1] = 0;'))),
      orFault(hncp, () => hncp.readModel({ name: 'm.json', text: '' })),
    ];
  },
  Random(hncp) {
    const random = new hncp.Random(1);
    return upTo(8).map(() => random.below(10));
  },
  SoftLoss(hncp) {
    const even = () => [0.5, 0.5];
    const copied = { input: { x: 1 }, output: { y: 5 } };
    return [
      new hncp.SoftLoss(hncp.parse(COINS), HEADS, even),
      new hncp.SoftLoss(hncp.parse(COINS), HEADS, even, { merges: false }),
      new hncp.SoftLoss(hncp.parse(COINS), HEADS, even, { turnLimit: 0 }),
      new hncp.SoftLoss(hncp.parse(COPY), copied, even, { values: [4, 5] }),
    ].map((recorded) => [
      only(recorded, 'questions weight isPruned isCrowded'),
      recorded.gradient(),
      recorded.gradient(() => [0.25, 0.75]),
    ]);
  },
  Sequences(hncp) {
    const model = hncp.readModel(file('best.model'));
    return [
      ...new hncp.Sequences(hncp.parse(COINS), {}).all(),
      ...new hncp.Sequences(hncp.parse(`${COPY} x /= y;`), {}, { values: [0, 1] }).all(),
      new hncp.Sequences(hncp.parse(file('best.hncp')), { a: [2, 1] }).of(model),
    ].map((sequence) => only(sequence, 'choices globals'));
  },
  async 'runDense, trace and traceChart'(hncp) {
    const program = hncp.parse(file('best.ir'));
    const options = { model: hncp.readModel(file('best.model')), input: { a: [2] } };
    const trace = await hncp.trace(program, options);
    const chart = hncp.traceChart(trace, { title: 'Best', heap: true, from: 1, to: 3 });
    return [
      await hncp.runDense(program, options),
      await hncp.runDense(program, { ...options, literal: true }),
      { ...trace, steps: [trace.steps.length, trace.steps.at(-1)] },
      [chart.$schema, JSON.stringify(chart).includes('Best')],
    ];
  },
  async 'trainDense and DenseTrainer'(hncp) {
    const program = hncp.parse(NOT);
    const options = { seed: 2, learningRate: 0.2 };
    const { model, losses } = await hncp.trainDense(program, NOTS, { ...options, steps: 20 });
    const trainer = await hncp.DenseTrainer.create(program, NOTS, options);
    const step = trainer.step();
    const stepped = [
      typeof step,
      trainer.model().fillings[0].kind,
      Object.keys(trainer.dimensions),
    ];
    trainer.dispose();
    return [model.fillings, losses[0].toFixed(3), stepped];
  },
};

/** Those that need Coq. */
export const COQ_CALLS = {
  async prove(hncp) {
    const text =
      'Require Import Learned Hncp.\nTheorem same : main = main. Proof. reflexivity. Qed.';
    return hncp.prove(hncp.parse('int main() { return 6 * 7; }'), text, { seconds: 200 });
  },
  async extract(hncp) {
    const json = await hncp.coqToJson('Definition flip (b : bool) := if b then false else true.');
    const { text, names, notices } = hncp.extract(json);
    return [text.includes('def flip('), names, notices];
  },
};
