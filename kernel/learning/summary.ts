// What a model has learnt, in a line or a few for each decision.
import { counted } from '../diagnostics/diagnostics.ts';
import { isPerception, type Model, nameOf } from '../dvm/model/model.ts';
import { printRule } from '../dvm/model/print-rule.ts';
import { printPerception } from '../dvm/perception/print.ts';
import type { Executable } from '../dvm/steps.ts';

/** Of all holes, or of those with these indexes. */
export function summarise(
  { decisions }: Executable,
  { fillings }: Model,
  holes?: readonly number[],
): string[] {
  return decisions.flatMap((site, decision) => {
    if (holes && !holes.includes(site.holeIndex)) return [];
    const filling = fillings[decision];
    const name = nameOf(site);
    if ('tuples' in filling) {
      if (filling.tuples.length === 0) return `${name}: no example reaches it`;
      return `${name}: a ${filling.kind}, from ${counted(filling.tuples.length, 'observed tuple')}`;
    }
    const lines = isPerception(filling)
      ? printPerception(site, filling)
      : printRule(filling.rule, site);
    return lines.length === 1
      ? `${name}: ${lines[0]}`
      : [`${name}:`, ...lines.map((line) => `    ${line}`)];
  });
}
