// An IR file holds a hole's expressions only as quoted texts, so their facts are read from those.
import type { ActionFacts, HoleFacts, HoleShape } from '../../core/holes.ts';
import { isInteger32 } from '../../core/operators.ts';
import { number, type Term } from '../../core/term.ts';

/** Whether it has an operator outside all brackets. */
function isCompound(text: string): boolean {
  let depth = 0;
  return [...text].some((character) => {
    depth += Number('(['.includes(character)) - Number(')]'.includes(character));
    return depth === 0 && /[^\w\])]/.test(character);
  });
}

function readAction(text: string, observed: readonly string[]): ActionFacts {
  const [, target, given] = /^(.+?) = (.+)$/.exec(text) ?? [];
  if (!target) return { isIdle: text === 'nop' };
  const index = observed.indexOf(given);
  const literal = /^-?\d+$/.test(given) && isInteger32(+given) ? number(+given) : undefined;
  const value: Term | undefined = index < 0 ? literal : { kind: 'observed', index };
  const mayHaveEffect = /=|\+\+|--|\w\(/.test(given);
  return { isIdle: target === given && !mayHaveEffect, gives: value && { target, value } };
}

export function readFacts({
  observed,
  decisions,
}: Pick<HoleShape, 'observed' | 'decisions'>): HoleFacts {
  return {
    isCompound: observed.map(isCompound),
    decisions: decisions.map((shape) =>
      shape.kind === 'value'
        ? { observedTarget: observed.indexOf(shape.target), actions: [] }
        : { observedTarget: -1, actions: shape.actions.map((text) => readAction(text, observed)) },
    ),
  };
}
