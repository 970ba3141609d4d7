// Which edits of a sketch are worth a trial, judged by surveys alone.
import { HncpError } from '../../diagnostics/diagnostics.ts';
import { Binder, type BoundExample } from '../../dvm/binding.ts';
import { valueOf } from '../../dvm/model/model.ts';
import type { Program } from '../../dvm/program.ts';
import type { DecisionSite } from '../../dvm/steps.ts';
import { parse } from '../../language/parse.ts';
import { isWideConstant } from '../outcomes.ts';
import { type Edit, replaced } from './edit.ts';
import { editsOf } from './edits.ts';
import { type Proofs, prove, unreadIn } from './proofs.ts';
import { Surveyor } from './survey.ts';

export interface Suspect {
  readonly edit: Edit;
  readonly program: Program;
  readonly binder: Binder;
  readonly odds: number;
  /** A cell of the input that the sketch reads only with the edit. */
  readonly nowRead?: { readonly example: BoundExample; readonly address: number };
}

/** Each edit is surveyed on this many examples, or pairs of them, for at most this much work. */
const WITNESSES = { count: 8, work: 1.2e7 };

/** The estimated work of compiling an edited sketch: a fixed part, and a part for each character. */
const COMPILING = { work: 2e6, aCharacter: 3000 };

/** An edit that makes the sketch read more of its input is this much likelier, and the reverse. */
const READING = 12;

/** An edit must leave at most this share of the misses that were proven among the witnesses. */
const MOST_LEFT = 1 / 4;

function unreadBy({ surveys }: Proofs): number[][] {
  return [...surveys].map(([example, survey]) => unreadIn(example, survey));
}

function neededBy({ executable }: Program, { unreachable }: Proofs, hole: number): number[] {
  const needed = unreachable.flatMap(({ possible, expected }) => {
    const decision = typeof possible === 'number' ? undefined : possible.decision;
    const site = decision === undefined ? undefined : executable.decisions[decision];
    return site?.holeIndex === hole ? valueOf(site.shape, expected) : [];
  });
  return [...new Set(needed)];
}

/** Gives nothing if the edited text is no sketch for these examples. */
function compiled(
  edit: Edit,
  examples: readonly BoundExample[],
): { program: Program; binder: Binder; bound: BoundExample[] } | undefined {
  try {
    const program = parse(replaced(edit));
    const binder = new Binder(program.executable);
    return { program, binder, bound: binder.bindAll(examples.map(({ example }) => example)) };
  } catch (error) {
    if (error instanceof HncpError) return undefined;
    throw error;
  }
}

/** The edits that do away with what was proven, the likeliest first, and the work that finding them took. */
export function suspectsOf(
  program: Program,
  proofs: Proofs,
  allowance: number,
  checkpoint: () => void,
): { suspects: Suspect[]; work: number } {
  if (!program.core) return { suspects: [], work: 0 };
  const impossible = new Set([
    ...proofs.stopped,
    ...proofs.unreachable.map(({ example }) => example),
  ]);
  const paired = proofs.conflicts.slice(0, WITNESSES.count).flat();
  const witnesses = [
    ...new Set([
      ...[...impossible].slice(0, WITNESSES.count),
      ...paired.map(({ example }) => example),
      ...[...proofs.surveys.keys()].slice(0, WITNESSES.count / 2),
    ]),
  ];
  const unedited = new Surveyor(program.executable, checkpoint);
  const quick = prove(unedited, witnesses, WITNESSES.work);
  // Long witnesses show what they showed before only with as much work as they had then.
  const workEach =
    quick.leastMisses === 0 && proofs.leastMisses > 0 ? proofs.allowance : WITNESSES.work;
  const before =
    workEach === WITNESSES.work ? quick : prove(unedited, witnesses.slice(0, 2), workEach);
  const unreadBefore = unreadBy(before);
  const suspects: Suspect[] = [];
  let work = 0;
  const outputs = witnesses.flatMap(({ example }) => Object.keys(example.output));
  for (const edit of editsOf(program, outputs, (hole) => neededBy(program, proofs, hole))) {
    if (work > allowance) break;
    // What a hole observes has no part in what it may answer.
    if (edit.kind === 'observation' && impossible.size > proofs.conflicts.length) continue;
    // Any function of the input fits better than a constant that the search has not found.
    const isUnfound = (site: DecisionSite): boolean =>
      edit.kind === 'observation' && site.holeIndex === edit.hole && isWideConstant(site);
    if (proofs.conflicts.length === 0 && program.executable.decisions.some(isUnfound)) continue;
    checkpoint();
    work += COMPILING.work + COMPILING.aCharacter * program.source.text.length;
    const edited = compiled(edit, [...before.surveys.keys()]);
    if (!edited) continue;
    const surveyor = new Surveyor(edited.program.executable, checkpoint);
    const after = prove(surveyor, edited.bound, workEach);
    work += surveyor.work;
    if (after.leastMisses > MOST_LEFT * before.leastMisses) continue;

    const isComparable = after.surveys.size === before.surveys.size && before.stopped.length === 0;
    const unread = unreadBy(after);
    const gain = isComparable ? Math.sign(unreadBefore.flat().length - unread.flat().length) : 0;
    const [nowRead] = [...before.surveys.keys()].flatMap((example, at) =>
      unreadBefore[at]
        .filter((address) => gain > 0 && !unread[at].includes(address))
        .map((address) => ({ example, address })),
    );
    const leavesUnread = before.stopped.length > 0 && unread.flat().length > 0;
    const odds = (edit.odds * READING ** gain) / (1 + after.leastMisses) / (leavesUnread ? 2 : 1);
    suspects.push({ edit, program: edited.program, binder: edited.binder, odds, nowRead });
  }
  return { suspects: suspects.sort((first, second) => second.odds - first.odds), work };
}
