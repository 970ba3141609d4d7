// Each checker stands between its pass and the text of an export. The passes are wrapped, to make them slip.
import { expect, jest, test } from '@jest/globals';
import { HncpError } from '../../diagnostics/diagnostics.ts';

const withoutStores = (steps) => steps.filter(({ kind }) => kind !== 'store');

const SLIPS = {
  'register allocation': {
    module: './allocation/allocate.ts',
    name: 'allocate',
    spoil: ({ blocks }) => ({
      blocks: blocks.map((block) => ({
        ...block,
        instructions: withoutStores(block.instructions),
      })),
    }),
  },
  linearization: {
    module: './layout/linearize.ts',
    name: 'linearize',
    spoil: ({ code }) => ({ code: withoutStores(code) }),
  },
  'frame layout': {
    module: './layout/frame.ts',
    name: 'layOutFrame',
    spoil: ({ frame }) => ({ frame: { ...frame, size: frame.size + 4 } }),
  },
};

let slipping: string | undefined;
for (const [pass, { module, name, spoil }] of Object.entries(SLIPS)) {
  const { [name]: translate } = await import(module);
  jest.unstable_mockModule(module, () => ({
    [name](...given) {
      const func = translate(...given);
      return pass === slipping ? { ...func, ...spoil(func) } : func;
    },
  }));
}

const { parse } = await import('../../language/parse.ts');
const { exportProgram, PROCESSOR_NAMES } = await import('../export.ts');

test.each(Object.keys(SLIPS))('a slip in the %s gives an error in place of an export', (pass) => {
  for (const to of PROCESSOR_NAMES) {
    const exported = () => exportProgram(parse('int x; void set() { x = 1; }'), { to }).text;
    slipping = undefined;
    expect(exported()).toContain('set:');
    slipping = pass;
    expect(exported).toThrow(HncpError);
    expect(exported).toThrow(`the ${pass} of 'set' failed its check, so nothing was written`);
  }
});
