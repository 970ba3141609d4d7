// The notebook's sketches, examples and models as objects, so that `examples.pairs = […]` in a
// TypeScript cell is `%%examples pairs`.
import { fail } from '../../diagnostics/diagnostics.ts';
import type { Model } from '../../dvm/model/model.ts';
import type { Program } from '../../dvm/program.ts';
import type { Example } from '../../examples/example.ts';
import { checkExamples } from '../../examples/read.ts';
import { parse } from '../../language/parse.ts';
import { readModel, writeModel } from '../../learning/model-file.ts';
import type { Shelf } from '../shelf.ts';
import { markHarmless } from './peek.ts';

export const VIEW_NAMES = ['sketches', 'examples', 'models'] as const;

export function viewsOf(shelf: Shelf): PropertyDescriptorMap {
  const getters: Record<(typeof VIEW_NAMES)[number], () => object> = {
    sketches: () =>
      viewOf(shelf.sketches, (value, name) => {
        const sketch = typeof value === 'string' ? parse({ name, text: value }) : value;
        if (!has(sketch, 'executable')) fail(undefined, 'a sketch is a text, or what parse gives');
        shelf.latest = name;
        return sketch as Program;
      }),
    examples: () =>
      viewOf(shelf.examples, (value) => {
        // The cell may go on to fill an empty array. They are checked again when they are used.
        if (!Array.isArray(value) || value.length > 0) checkExamples(value);
        return value as Example[];
      }),
    models: () => viewOf(shelf.models, wholeModel),
  };
  return Object.fromEntries(
    VIEW_NAMES.map((name) => {
      const set = (): never =>
        fail(
          undefined,
          `'${name}' cannot be replaced as a whole`,
          `assign by name, as in ${name}.first = …`,
        );
      return [name, { get: markHarmless(getters[name]), set, enumerable: true }];
    }),
  );
}

/** A copy, which has passed every check that a model's file must pass. */
function wholeModel(value: unknown): Model {
  try {
    return readModel(writeModel(value as Model));
  } catch {
    return fail(undefined, 'this is not a model', 'train(…).model and readModel(…) give one');
  }
}

function has(value: unknown, field: string): boolean {
  return field in Object(value);
}

/** The things as they are now, in an object whose changes reach them too. */
function viewOf<Thing>(
  things: Map<string, Thing>,
  admit: (value: unknown, name: string) => Thing,
): Record<string, Thing> {
  const proxy = new Proxy(Object.fromEntries(things), {
    set(view, name: string, value) {
      const thing = admit(value, name);
      things.set(name, thing);
      return Reflect.set(view, name, thing);
    },
    deleteProperty(view, name: string) {
      things.delete(name);
      return Reflect.deleteProperty(view, name);
    },
  });
  return markHarmless(proxy);
}
