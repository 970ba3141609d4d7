// Where a quick run's verdicts differ from those of the full run that is kept with the study.
import { join } from 'node:path';
import * as v from 'valibot';
import { contentAt } from '../../../kernel/internal.ts';
import { VERDICTS } from '../../claims/claim.ts';
import { rateOf, wordFor } from '../../claims/verdict-table.ts';
import { PROVENANCE_FILE, VERDICTS_FILE } from '../paths.ts';
import type { Case } from './cases.ts';

const FULL = v.object({ profile: v.literal('full') });

const JUDGEMENTS = v.array(
  v.object({
    id: v.string(),
    method: v.string(),
    test: v.string(),
    value: v.string(),
    seeds: v.number(),
    passed: v.number(),
    verdict: v.picklist(VERDICTS),
  }),
);

/** A file that is missing or damaged gives nothing to compare with. To name it is the job of `harness verify`. */
function read<Value>(schema: v.GenericSchema<unknown, Value>, path: string): Value | undefined {
  const parsed = v.safeParse(
    v.pipe(v.string(), v.parseJson(), schema),
    contentAt(path)?.toString(),
  );
  return parsed.success ? parsed.output : undefined;
}

/** Has each case that the folder judged by the same test, with a sentence if it came out otherwise. */
export function compareWith(folder: string, cases: readonly Case[]): Map<Case, string | undefined> {
  const isFull = read(FULL, join(folder, PROVENANCE_FILE));
  const committed = (isFull && read(JUDGEMENTS, join(folder, VERDICTS_FILE))) ?? [];
  const compared = new Map<Case, string | undefined>();
  for (const each of cases) {
    const now = each.judged?.judgement;
    const then = committed.find(
      ({ id, method, test }) => id === now?.id && method === now.method && test === now.test,
    );
    if (!then) continue;
    const word = wordFor(then.verdict, each.isOfPaper);
    const remark = `The committed full run says “${word}”, with ${rateOf(then)} passing, at ${then.value}.`;
    compared.set(each, then.verdict === each.standing ? undefined : remark);
  }
  return compared;
}
