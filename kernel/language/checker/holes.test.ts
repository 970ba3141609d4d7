import { describe, expect, test } from '@jest/globals';
import { behaviourOf, parseIr, testMistakes } from '../../../test/support/behaviour.ts';
import { printBlocks, printIr } from '../../dvm/ir/print-ir.ts';
import { parse } from '../parse.ts';

const inSketch = (hole: string) =>
  `int t = 9, x = 7, y = 2, a[3] = {4, 5, 6}; ${hole}; print(t, x, y);`;
const shapeOf = (hole: string) => parse(inSketch(hole)).executable.ir.holes[0];

/** `t x y` after each action of the hole. */
function outcomesOf(hole: string) {
  const program = parse(inSketch(hole));
  const [decision] = program.executable.ir.holes[0].decisions;
  if (decision.kind !== 'action') throw new Error('the hole decides a value');
  return decision.actions.map((_, action) =>
    behaviourOf(program, { policy: () => action }).printed.trim(),
  );
}

describe('the forms of a hole', () => {
  test.each([
    '<% t = encoder(observe(x, a[y])); transform(linear(8), tanh()); decoder(choose(0, 1)) %>',
    '(% t = encoder(observe(x, a[y])); transform(linear(8), tanh()); decoder(choose(0, 1)) %)',
    '<%t=observe(x,a[ y ]);transform(linear(2*4),tanh);\n/* 注 */decoder(choose(0..1));%>',
  ])('%s', (hole) => {
    expect(shapeOf(hole)).toMatchObject({
      observed: ['x', 'a[y]'],
      layers: [{ kind: 'linear', width: 8 }, { kind: 'tanh' }],
      decisions: [{ kind: 'value', target: 't', values: [0, 1] }],
    });
  });

  test('observed expressions keep the parentheses that they need', () => {
    const observed = ['(x + y) * -(-t)', 'x - (y - 1)', 'x && (y || !t)', 'x ? y : min(t, len(a))'];
    expect(shapeOf(`<% t = observe((${observed.join('), (')})); decoder(id) %>`).observed).toEqual(
      observed,
    );
  });

  test.each([printIr, printBlocks])('read back from %p', (print) => {
    const { ir } = parse(
      inSketch(`<% t = observe('"', '\t', '\\\\', ';'); transform(relu(), sigmoid(), linear(3)); decoder(id) %>;
        <% observe(x, y); decoder(choose(nop, swap)) %>; <% observe(); decoder(manipulate(x: -1..1, y)) %>`),
    ).executable;
    const withoutSpans = ({ holes }: typeof ir) =>
      holes.map((hole) => ({ ...hole, span: undefined }));
    expect(withoutSpans(parseIr(print(ir)).executable.ir)).toEqual(withoutSpans(ir));
  });
});

describe('choose', () => {
  test('among constants decides a value, and lists each once', () => {
    const { decisions } = shapeOf(
      "<% a[y] = observe(x); decoder(choose(-1..1, 'a', 97, 0, -5)) %>",
    );
    expect(decisions).toEqual([{ kind: 'value', target: 'a[y]', values: [-1, 0, 1, 97, -5] }]);
  });

  test.each([
    ['t = ', 'x * y, 0..1, nop', ['14 7 2', '0 7 2', '1 7 2', '9 7 2']],
    ['t = ', '+, -, *, /', ['9 7 2', '5 7 2', '14 7 2', '3 7 2']],
    ['t = ', 'mod, max, min', ['1 7 2', '7 7 2', '2 7 2']],
    ['t = ', 'INC, DEC, dup, swap', ['8 7 2', '6 7 2', '7 7 2', '9 2 7']],
    ['t = ', 'INC(y), DEC(y + 5)', ['3 7 2', '6 7 2']],
    ['', 'swap(t, y), noop, nop()', ['2 7 9', '9 7 2']],
    ['', 'INC, DEC, INC(y), DEC(t)', ['9 8 2', '9 6 2', '9 7 3', '8 7 2']],
    ['', 'swap, y = x, t += a[y]', ['9 2 7', '9 7 7', '15 7 2']],
  ])('%schoose(%s)', (target, actions, outcomes) => {
    expect(outcomesOf(`<% ${target}observe(x, y); decoder(choose(${actions})) %>`)).toEqual(
      outcomes,
    );
  });

  test("a variable wins over an action's word", () => {
    expect(outcomesOf('int dup = 3; <% t = observe(x); decoder(choose(dup, INC)) %>')).toEqual([
      '3 7 2',
      '8 7 2',
    ]);
  });

  test('evaluates what it observes once', () => {
    expect(outcomesOf('<% t = observe(x++, y); decoder(choose(dup, -)) %>')).toEqual([
      '7 8 2',
      '5 8 2',
    ]);
  });
});

test('permute has every ordering, and the first changes nothing', () => {
  const outcomes = outcomesOf('<% observe(x); decoder(permute(t, x, y)) %>');
  expect(outcomes[0]).toBe('9 7 2');
  expect(outcomes.toSorted()).toEqual(['2 7 9', '2 9 7', '7 2 9', '7 9 2', '9 2 7', '9 7 2']);
});

test('manipulate decides each variable from the values as they were before', () => {
  const hole = '<% observe(x, y); decoder(manipulate(x: 0..2, y)) %>';
  expect(shapeOf(hole).decisions).toEqual([
    { kind: 'value', target: 'x', values: [0, 1, 2] },
    { kind: 'value', target: 'y' },
  ]);
  const { printed } = behaviourOf(inSketch(hole), {
    policy: (decision, observed) => observed[1 - decision],
  });
  expect(printed).toBe('9 2 7\n');
});

test.each([
  ['id', undefined],
  ['id()', undefined],
  ['id(3..4)', [3, 4]],
])('%s gives its target a value', (decoder, values) => {
  const hole = `<% t = observe(x + y); decoder(${decoder}) %>`;
  expect(shapeOf(hole).decisions).toEqual([{ kind: 'value', target: 't', values }]);
  expect(behaviourOf(inSketch(hole), { policy: (_, [sum]) => sum - 5 }).printed).toBe('4 7 2\n');
});

test("a sketch may have the quirks of the paper's listings", () => {
  const text = `# define size 2
    int seen=0,bit,flips[size],p=0; /* 状态 */
    int walk(){
      if (p==size){ return; } else
    <%bit=encoder(observe(p,seen));transform(tanh(),
    sigmoid(),linear(5));decoder(choose(0,1))%>;
      flips[p]=bit; p++; walk();
    }
    go(){ walk(); }
    go();
    print(seen,flips);`;
  expect(behaviourOf(text, { policy: (_, [position]) => position }).printed).toBe('0 0 1\n');
});

describe('mistakes', () => {
  testMistakes(
    [
      [
        '<% x = encoder(«obsrve»(y)); decoder(id) %>;',
        "expected 'observe'",
        "did you mean 'observe'?",
      ],
      ['<% x = «encodr»(observe(y)); decoder(id) %>;', 'expected', "'encoder'"],
      ['<% x = observe(y); «transfrom»(tanh()); decoder(id) %>;', 'expected', "'transform'"],
      ['<% x = observe(y); «choose»(0, 1) %>;', 'expected', 'decoder(choose(…))'],
      ['<% x = observe(y)«,» decoder(id) %>;', "expected ';'"],
      ['<% x = observe(y); «%>»;', "'decoder'"],
      ['<% x = observe(y); decoder(id) «%)»;', "expected '%>'"],
      ['(% x = observe(y); decoder(id) «%>»;', "expected '%)'"],
      ['<% x = observe(y); decoder(id) %>«»\ny++;', "expected ';'", 'a hole is a statement'],
      ['<% x = observe(y); decoder(id) %>«.»', "expected ';'", 'full stop'],
      ['x = «<%» observe(y); decoder(id) %>;', 'is a statement, not a value', 'target inside'],
      ['<% «a» = observe(y); decoder(id) %>;', 'is an array'],
      ['<% «3» = observe(y); decoder(id) %>;', 'can be changed'],
      ['<% x = observe(«a»); decoder(id) %>;', 'is an array'],
      ['<% x = observe(y); transform(«tahn»()); decoder(id) %>;', 'no layer', "'tanh'"],
      ['<% x = observe(y); transform(«softmax»()); decoder(id) %>;', 'no layer', 'linear, tanh'],
      ['<% x = observe(y); transform(«linear»()); decoder(id) %>;', 'takes its width'],
      ['<% x = observe(y); transform(linear(«y»)); decoder(id) %>;', 'must be a constant'],
      ['<% x = observe(y); transform(linear(«0»)); decoder(id) %>;', 'from 1 to'],
      ['<% x = observe(y); transform(relu(«2»)); decoder(id) %>;', 'takes nothing'],
      ['<% x = observe(y); decoder(«chose»(0)) %>;', 'no decoder', "'choose'"],
      ['<% x = observe(y); decoder(«choose»()) %>;', 'needs actions'],
      ['<% observe(y); decoder(choose(«0», 1)) %>;', 'has no target'],
      ['<% observe(x, y); decoder(choose(«+»)) %>;', 'has no target'],
      ['<% x = observe(y); decoder(choose(«9..0»)) %>;', 'is empty', '0..9'],
      ['<% x = observe(y); decoder(choose(0..«y»)) %>;', 'must be a constant'],
      ['<% x = observe(y); decoder(choose(0..«len(a)»)) %>;', "an array's length"],
      ['<% x = observe(y); decoder(choose(«y: 0..1»)) %>;', "for the hole's target"],
      ['<% x = observe(y); decoder(choose(«max»)) %>;', 'needs 2 observed values'],
      ['<% observe(y); decoder(choose(«swap»)) %>;', 'needs 2 observed values'],
      ['<% observe(x, y + 1); decoder(choose(«swap»)) %>;', 'must be a variable'],
      ['<% observe(y); decoder(choose(«swpa»)) %>;', 'neither a variable nor an action', "'swap'"],
      ['<% observe(y); decoder(choose(«INC(x, y)»)) %>;', 'takes one variable'],
      ['<% observe(y); decoder(choose(DEC(«1»))) %>;', 'can be changed'],
      ['<% «x» = observe(y); decoder(permute(x, y)) %>;', 'has no target'],
      ['<% observe(y); decoder(«permute»()) %>;', 'needs variables'],
      ['<% observe(y); decoder(permute(x, «1»)) %>;', 'can be changed'],
      ['<% observe(y); decoder(permute(«x: 0..1», y)) %>;', 'takes no range'],
      ['<% observe(y); decoder(permute(x, «a[y++]»)) %>;', 'cannot have effects'],
      [
        '<% observe(y); decoder(permute(x, y, a[«x»])) %>;',
        'depends on a variable that permute moves',
      ],
      ['<% «x» = observe(y); decoder(manipulate(y)) %>;', 'has no target'],
      ['<% observe(y); decoder(manipulate(«0..9»)) %>;', 'expected a variable'],
      ['<% observe(y); decoder(manipulate(x: 9«)») %>;', "expected '..'", '0..9'],
      ['<% observe(y); decoder(«id») %>;', 'needs a target'],
      ['<% x = observe(y); decoder(id(«y»)) %>;', 'takes one range'],
      ['<% x = observe(y); decoder(id(0..1, «2..3»)) %>;', 'takes one range'],
    ],
    (hole) => parse(`int x, y, a[2]; ${hole}`),
  );
});
