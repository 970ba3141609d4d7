import { deserialize, serialize } from 'node:v8';
import { Binder } from '../../dvm/binding.ts';
import { evaluate, parse, probabilities, readModel, run, train, writeModel } from '../../index.ts';
import { Random } from '../random.ts';
import { summarise } from '../summary.ts';
import { Course, outcomesIn } from './course.ts';
import { Student } from './student.ts';

const SIDE = 10;

/** A bar across, a bar down or a slash, somewhere, among noise. */
function drawn(kind, random) {
  const at = 2 + random.below(SIDE - 4);
  const isInk = [
    (row) => row === at,
    (_, column) => column === at,
    (row, column) => row + column === at + 4,
  ][kind];
  return Array.from({ length: SIDE }, (_, row) =>
    Array.from(
      { length: SIDE },
      (_, column) => 100 * Number(isInk(row, column)) + random.around(20),
    ),
  );
}

const READER = `#define N 2
typedef float picture[${SIDE}][${SIDE}];
picture x[N];
int kind(const picture p) { return ??(p, 0..2); }
`;

const TOTAL = parse(`${READER} int total; for (int i = 0; i < N; i++) total += kind(x[i]);`);

function examplesOf(count, length, outputOf, seed = 1) {
  const random = new Random(seed);
  return Array.from({ length: count }, () => {
    const kinds = Array.from({ length }, () => random.below(3));
    return {
      input: { x: kinds.map((kind) => drawn(kind, random)) },
      output: outputOf(kinds, random),
    };
  });
}

const totals = (count, length, seed) =>
  examplesOf(count, length, (kinds) => ({ total: kinds.reduce((a, b) => a + b) }), seed);

const QUICKLY = { budget: 0.15 };

describe('a reader that is learned from totals alone', () => {
  const examples = totals(400, 2);
  const snapshots = [];
  let training;
  beforeAll(() => {
    training = train(TOTAL, examples, {
      ...QUICKLY,
      onSnapshot: (each) => snapshots.push(serialize(each)),
    });
  });

  test('is approximate, and right on longer lists', () => {
    expect(training).toMatchObject({
      verdict: 'approximate',
      heldBack: { examples: 80 },
      causes: [],
    });
    expect(training.heldBack.correct).toBeGreaterThan(76);
    expect(evaluate(TOTAL, totals(100, 6, 2), { model: training.model }).accuracy).toBeGreaterThan(
      0.9,
    );
  });

  test('is stored whole, and refused once a weight is changed', () => {
    const text = writeModel(training.model);
    expect(writeModel(readModel(text))).toBe(text);
    expect(() => readModel(text.replace(/"bias":\[/, '"bias":[1,'))).toThrow('edited or damaged');
    const [filling] = training.model.fillings;
    const short = { ...training.model, fillings: [{ ...filling, head: [] }] };
    expect(() => readModel(writeModel(short))).toThrow('edited or damaged');
  });

  test('goes on from a snapshot to the same model, unless anything differs', () => {
    const resume = deserialize(snapshots.at(-4));
    const shares = [];
    const again = train(TOTAL, examples, {
      ...QUICKLY,
      resume,
      onProgress: ({ spent }) => spent > 0 && shares.push(spent),
    });
    expect(shares[0]).toBeGreaterThan(resume.standing.share);
    expect(writeModel(again.model)).toBe(writeModel(training.model));
    expect(again.notices[0].message).toMatch(/went on from/);

    const firstShare = (given, options) => {
      const onProgress = ({ spent }) => {
        if (spent > 0) throw spent;
      };
      try {
        return train(TOTAL, given, { ...QUICKLY, ...options, resume, onProgress });
      } catch (spent) {
        return spent;
      }
    };
    const changed = structuredClone(examples);
    changed[7].input.x[1][3][3]++;
    expect(firstShare(changed)).toBeLessThan(0.1);
    expect(firstShare(examples, { seed: 2 })).toBeLessThan(0.1);
  });

  test('gives the same answers in a batch as one by one', () => {
    const many = totals(1500, 8, 3).map((each) => ({ ...each, output: { total: 8 } }));
    const { misses } = evaluate(TOTAL, many, { model: training.model });
    for (const { example, actual } of misses.slice(0, 50)) {
      expect(run(TOTAL, { input: example.input, model: training.model }).globals.total).toBe(
        actual.total,
      );
    }
  });

  test('serves another sketch, whose hole over integers becomes a rule', () => {
    const sketch = parse(
      `${READER} int y; void main() { int a = kind(x[0]), b = kind(x[1]); y = ??(a, b); }`,
    );
    const given = examplesOf(300, 2, ([a, b]) => ({ y: 3 * a + b }));
    const { model, verdict, kept } = train(sketch, given, { reuse: training.model });
    expect([verdict, kept[0].function]).toEqual(['approximate', 'kind']);
    expect(model.fillings[0]).toEqual(training.model.fillings[0]);
    expect(summarise(sketch.executable, model)[1]).toMatch(/y = (3 \* a \+ b|b \+ 3 \* a);/);
  });

  test.each([
    [
      'a running maximum',
      'for (int i = 0; i < N; i++) { int k = kind(x[i]); y = ??(y, k, 0..2); }',
      (kinds) => Math.max(...kinds),
      /max\((y, k|k, y)\)/,
    ],
    [
      'a score that no example shows',
      'int k = kind(x[0]); int score = ??(k); y = score + 5000;',
      ([first]) => 5007 + 20 * first,
      /score = .*\bk\b/,
    ],
    [
      'a weight',
      'for (int i = 0; i < N; i++) y += ?? * kind(x[i]);',
      (kinds) => 60 * kinds.reduce((a, b) => a + b),
      /: 60$/,
    ],
  ])('lets the default learner find %s around it', (_, code, outputOf, rule) => {
    const sketch = parse(`${READER} int y; void main() { ${code} }`);
    const given = examplesOf(150, 3, (kinds) => ({ y: outputOf(kinds) }));
    const { model } = train(sketch, given, { reuse: training.model });
    expect(summarise(sketch.executable, model)[1]).toMatch(rule);
  });

  test('is judged on all the examples if nothing else is left to learn', () => {
    const sketch = parse(`${READER} int y; y = max(kind(x[0]), kind(x[1]));`);
    const right = examplesOf(60, 2, (kinds) => ({ y: Math.max(...kinds) }));
    const wrong = examplesOf(60, 2, (_, random) => ({ y: random.below(3) }));
    const [good, bad] = [right, wrong].map((given) =>
      train(sketch, given, { reuse: training.model }),
    );
    expect([good.verdict, good.heldBack.examples, bad.verdict]).toEqual([
      'approximate',
      60,
      'unexplained',
    ]);
  });

  test('gives no probabilities for a const table', () => {
    const program = parse(`${READER}const int price[3] = {2, 5, 7}; int k; k = price[kind(x[0])];`);
    const input = { x: [drawn(0, new Random(5))] };
    const { outputs } = probabilities(program, { model: training.model, input });
    expect(Object.keys(outputs)).toEqual(['k']);
  });

  test('gives probabilities in which two askings about one picture are one decision', () => {
    const { model } = training;
    const random = new Random(5);
    const [across, down] = [drawn(0, random), drawn(1, random)];
    const blend = across.map((row, at) =>
      row.map((value, column) => (value + down[at][column]) / 2),
    );
    const outputsOf = (code, x) => probabilities(parse(READER + code), { model, input: { x } });
    const own = outputsOf('int k; k = kind(x[0]);', [blend]).outputs.k;
    expect(own.length).toBeGreaterThan(1);
    expect(outputsOf('int k; k = kind(x[0]) + kind(x[0]);', [blend]).outputs).toEqual({
      k: own.map(({ value, probability }) => ({
        value: 2 * value,
        probability: expect.closeTo(probability, 9),
      })),
    });

    const hashing =
      'int first, h; first = kind(x[0]); for (int i = 0; i < N; i++) h = 3 * h + kind(x[i]);';
    const { outputs, samples } = outputsOf(hashing, Array(16).fill(blend));
    expect(samples).toBe(2000);
    expect(outputs.first[0].probability).toBeCloseTo(own[0].probability, 1);
  });
});

test.each([
  ['the whole output', 'int total; for (int i = 0; i < N; i++) total += kind(x[i]);', 3, true],
  [
    'each cell',
    'int total; for (int i = 0; i < N; i++) total = (total * 7 + kind(x[i])) % 1009 + 0 * kind(x[(i * 5) % N]);',
    14,
    false,
  ],
])(
  'the gradient of %s agrees with finite differences, from the output back to each layer',
  (_, code, length, isWhole) => {
    const { executable } = parse(
      READER.replace(
        'return ??(p, 0..2);',
        'int k; <% k = observe(p); transform(conv(2, 3), tanh(), linear(5), tanh()); decoder(choose(0, 1, 2)) %>; return k;',
      ) + code,
    );
    const bound = new Binder(executable).bindAll(totals(3, length));
    const outcomes = outcomesIn(executable, bound, () => undefined);
    const course = new Course(executable, bound, outcomes, new Random(1), { checkpoint() {} });
    expect(course.isWhole).toBe(isWhole);
    const student = new Student(course, new Map(), new Random(1));
    const { networks } = student;
    const random = new Random(2);
    const count = networks.gradient().length;
    const state = networks.save().map((each, at) => (at < count ? random.around(0.4) : each));
    const lossAt = (at, change) => {
      networks.load(state.with(at, state[at] + change));
      return student.differentiate(bound);
    };
    lossAt(0, 0);
    const gradient = networks.gradient();
    const largest = Math.max(...gradient.map(Math.abs));
    for (const at of [0, 7, 19, 20, 300, 600, count - 22, count - 10, count - 1]) {
      const slope = (lossAt(at, 0.01) - lossAt(at, -0.01)) / 0.02;
      expect(Math.abs(slope - gradient[at]) / largest).toBeLessThan(0.005);
    }
    networks.close();
  },
);

describe('a hole over a few measurements', () => {
  const sketch = parse('float heat, v[2]; int alarm; alarm = ??(heat, v, 0..1);');
  const measured = (count, alarmOf) => {
    const random = new Random(3);
    return Array.from({ length: count }, () => {
      const input = {
        heat: 37 + random.around(3),
        v: [1000 * random.fraction(), random.around(0.01)],
      };
      return { input, output: { alarm: Number(alarmOf(input, random)) } };
    });
  };

  test('becomes thresholds if they are as good', () => {
    const { model, verdict } = train(
      sketch,
      measured(1500, ({ heat, v }) => heat >= 38.5 && v[0] < 700),
      QUICKLY,
    );
    expect(verdict).toBe('approximate');
    expect(summarise(sketch.executable, readModel(writeModel(model))).join('\n')).toMatch(
      /heat < 38.5\b.*v\[0\] < 700\b|v\[0\] < 700\b.*heat < 38.5\b/s,
    );
  });

  test('keeps its network if they are not', () => {
    const { model, heldBack } = train(
      sketch,
      measured(1500, ({ heat, v }) => (heat - 37) / 3 + v[0] / 500 + 100 * v[1] > 1),
      QUICKLY,
    );
    expect(model.fillings[0].kind).toBe('perceiver');
    expect(heldBack.correct / heldBack.examples).toBeGreaterThan(0.95);
  });

  test.each([0.5, 0.05])(
    'is unexplained where the outputs are random, and %d of them are 1',
    (share) => {
      const { verdict, causes } = train(
        sketch,
        measured(500, (_, random) => random.fraction() < share),
        QUICKLY,
      );
      expect([verdict, causes[0].message]).toEqual([
        'unexplained',
        expect.stringMatching(/no better than|nothing shows/),
      ]);
    },
  );

  test('says when no answers give the outputs, and stops at a fault that none avoid', () => {
    const { verdict, causes } = train(
      sketch,
      measured(50, () => 2),
    );
    expect([verdict, causes.map(({ kind }) => kind)]).toEqual(['unexplained', ['unreachable']]);
    const faulty = parse(
      'float heat, v[2]; int alarm; alarm = ??(heat, 0..1); alarm = ??(v[2 + alarm], 0..1);',
    );
    expect(() =>
      train(
        faulty,
        measured(50, () => 1),
      ),
    ).toThrow(/index 2/);
  });
});

test('a layer that would be too large is refused at its hole', () => {
  const sketch = parse(
    'float v[10000]; int y; <% y = observe(v); transform(linear(1024)); decoder(choose(0, 1)) %>;',
  );
  const examples = [{ input: { v: new Float32Array(10_000) }, output: { y: 1 } }];
  expect(() => train(sketch, examples)).toThrow('the layer linear(1024) would be too large');
});

describe('a sketch over single measurements', () => {
  function trained(code, count, exampleOf, options = QUICKLY) {
    const [sketch, random] = [parse(code), new Random(4)];
    const training = train(
      sketch,
      Array.from({ length: count }, (_, at) => exampleOf(random, at)),
      options,
    );
    return { ...training, summary: summarise(sketch.executable, training.model).join('\n') };
  }
  const draws = (random, length) => Array.from({ length }, () => random.fraction());

  test('is unexplained if only its outline is right, whatever the lengths', () => {
    const code = `#define N 2
      float v[N]; int total, y; for (int i = 0; i < N; i++) total += i; y = ??(v[0], 0..1);`;
    const { verdict, causes } = trained(code, 150, (random, at) => ({
      input: { v: draws(random, at + 1) },
      output: { total: (at * (at + 1)) / 2, y: random.below(2) },
    }));
    expect([verdict, causes[0].message]).toEqual([
      'unexplained',
      expect.stringContaining('random answers'),
    ]);
  });

  test('is approximate if it finds a rare alarm, and doubts a hole on which nothing depends', () => {
    const code = 'float heat, g; int alarm, z; alarm = ??(heat, 0..1); z = ??(g, 0..3);';
    const { verdict, doubts } = trained(code, 400, (random) => {
      const [heat, g] = draws(random, 2);
      return { input: { heat, g }, output: { alarm: Number(heat > 0.95) } };
    });
    expect([verdict, doubts.map(({ message }) => message)]).toEqual([
      'approximate',
      [expect.stringMatching(/^hole 2 .* may have learned nothing/)],
    ]);
  });

  test('learns from the few examples that run far longer than the others', () => {
    const code = 'float v; int n, y; for (int i = 0; i < n; i++); y = ??(v, 0..1);';
    const { causes, explained } = trained(code, 600, (random, at) => {
      const v = random.below(2);
      return { input: { v, n: at === 77 ? 90_000 : 1 }, output: { y: v } };
    });
    expect([causes, explained]).toEqual([[], 600]);
  });

  test('finds a limit on a difference, and one among very small numbers, from counts alone', () => {
    const code = (observed) =>
      `float p[6]; int n; for (int i = 1; i < 6; i++) n += ??(${observed}, 0..1);`;
    const counting = (valuesOf, holds) => (random) => {
      const p = valuesOf(random);
      return {
        input: { p },
        output: { n: p.filter((value, at) => at > 0 && holds(value, p[at - 1])).length },
      };
    };
    const walk = (random) => {
      let at = 30 * random.fraction();
      return draws(random, 6).map((step) => (at += 6 * step - 3));
    };
    const jumps = trained(
      code('p[i], p[i - 1]'),
      500,
      counting(walk, (now, before) => now - before > 1),
      {},
    );
    expect(jumps.summary).toMatch(
      /^[^<]*(p\[i\] - p\[i - 1\] < 1.0|p\[i - 1\] - p\[i\] < -1.0)[^<]*$/,
    );
    const decades = (random) => draws(random, 6).map((each) => 10 ** (-5 * each));
    expect(
      trained(
        code('p[i]'),
        500,
        counting(decades, (now) => now < 0.001),
        {},
      ).summary,
    ).toMatch(/^[^<]*p\[i\] < 0.001\b[^<]*$/);
  });
});
