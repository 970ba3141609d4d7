// Specifications drawn at random, for when the user gives none.
import type { Random } from '../../kernel/index.ts';
import { several } from './several.ts';
import {
  CONSTRUCTS,
  type Func,
  type Group,
  type Nest,
  NUMBER_TYPES,
  OPTIONS,
  type Specification,
} from './specification.ts';

/** It uses everything that a specification can ask for, some of it each time, and suits every language. */
export function drawSpecification(random: Random): Specification {
  const numbers = (): Group => ({
    type: random.pick(NUMBER_TYPES),
    isPointer: false,
    count: 1 + random.below(2),
  });
  const structs = several(random, 0, 1, () => ({
    name: 'record',
    members: several(random, 1, 2, numbers),
  }));
  const variables = (): Group =>
    structs.length > 0 && random.below(4) === 0
      ? { type: structs[0], isPointer: false, count: 1 }
      : numbers();
  const nest = (depth: number): Nest => ({
    construct: random.pick(CONSTRUCTS),
    inside: depth > 1 ? several(random, 0, 1 + random.below(2), () => nest(depth - 1)) : [],
  });

  const functions = several(random, 1, 3, (index): Func => {
    const name = `f${index + 1}`;
    const outputs = several(random, 1, 2, numbers);
    const recursion = random.below(4) === 0 ? 1 + random.below(2) : 0;
    const earlier = several(random, index, index, (other) => `f${other + 1}`);
    return {
      name,
      type: random.below(4) === 0 ? 'void' : (outputs[0].type as Func['type']),
      inputs: several(random, 1, 2, () => ({ ...variables(), isPointer: random.below(3) === 0 })),
      outputs,
      locals: several(random, 0, 2, variables),
      nests: several(random, 0, 2, () => nest(3)),
      calls: [...earlier.filter(() => random.below(3) > 0), ...(recursion ? [name] : [])],
      recursion,
    };
  });
  const options = new Set(
    OPTIONS.filter((option) => option !== 'only-ints' && random.below(3) === 0),
  );
  return { functions, globals: several(random, 0, 2, variables), structs, options };
}

/**
 * For a sketch. Most are plain C with wide values, where types differ most and gcc can judge them. Some
 * are one short function with small values, since little else fits the dense engine.
 */
export function drawSketchSpecification(random: Random): Specification {
  const specification = drawSpecification(random);
  const options = new Set(specification.options);
  if (random.below(2)) options.delete('beyond-c');
  if (random.below(5) > 0) {
    if (random.below(4) > 0) options.add('large-ints');
    return { ...specification, options };
  }
  options.delete('large-ints');
  if (random.below(3) === 0) options.add('only-ints');
  const [first] = specification.functions;
  const nests = first.nests.slice(0, 1).map((nest) => ({ ...nest, inside: [] }));
  return { ...specification, options, functions: [{ ...first, nests }] };
}
