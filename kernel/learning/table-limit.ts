import { grouped, HncpError } from '../diagnostics/diagnostics.ts';
import { nameOf } from '../dvm/model/model.ts';
import type { DecisionSite } from '../dvm/steps.ts';

/** A hole observes more different tuples than a learner can keep. */
export class TableTooLarge extends HncpError {
  constructor(site: DecisionSite, entries: number) {
    super({
      span: site.hole.span,
      message: `the table of ${nameOf(site)} is too large to learn: it has passed ${grouped(entries)} entries`,
      hint: 'observe fewer or smaller values, or train on shorter examples',
    });
  }
}
