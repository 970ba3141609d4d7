// Why a file that Coq compiles is still not accepted, said at the lines that are to blame.
import { counted, type Diagnostic, HncpError } from '../diagnostics/diagnostics.ts';
import type { Source } from '../diagnostics/source.ts';
import type { Coq } from './coqc.ts';
import { type Declaration, originOf } from './declarations.ts';
import { abridged } from './errors.ts';
import { type Assumption, assumptionsOfEach, THEOREMS } from './inquiry.ts';

const MOST_SHOWN = 10;

const OWN = `${THEOREMS}.`;

function faultOf({ unchecked }: Assumption, origin?: Declaration): string {
  if (unchecked) return `${unchecked}, as a check of Coq's was switched off`;
  return origin && ['prf', 'def'].includes(origin.kind)
    ? 'is Admitted, not proved'
    : 'is an axiom: it is assumed, not proved';
}

function blameOwn(assumption: Assumption, declarations: readonly Declaration[]): Diagnostic {
  const name = assumption.name.slice(OWN.length);
  const origin = originOf(name, declarations);
  return { message: `'${name}' ${faultOf(assumption, origin)}`, span: origin?.span };
}

/** What comes from another library is blamed on the first declaration that needs it. */
async function blameUsers(
  coq: Coq,
  foreign: readonly Assumption[],
  constants: readonly string[],
  declarations: readonly Declaration[],
): Promise<Diagnostic[]> {
  if (foreign.length === 0) return [];
  const users = declarations.filter(
    ({ kind, name }) => kind !== 'binder' && constants.includes(name),
  );
  const needs = await assumptionsOfEach(
    coq,
    users.map(({ name }) => name),
  );
  return foreign.map((assumption) => {
    const user = users.find((_, at) => needs[at].some(({ name }) => name === assumption.name));
    const who = user ? `'${user.name}'` : 'the file';
    return {
      message: `${who} rests on '${assumption.name}', which ${faultOf(assumption)}`,
      span: user?.span,
    };
  });
}

/**
 * A check that is off for only a part of a proof leaves no mark on the theorem, so the kernel reports no
 * assumption. Checking the finished terms again finds that.
 */
export async function recheck(
  coq: Coq,
  source: Source,
  declarations: readonly Declaration[],
): Promise<void> {
  const complaint = await coq.recheck(THEOREMS, source);
  if (!complaint) return;
  const name = complaint.constant?.slice(OWN.length);
  throw new HncpError({
    message: `${name ? `'${name}'` : source.name} does not pass coqchk, Coq's separate checker`,
    span: name ? originOf(name, declarations)?.span : undefined,
    quotation: abridged(complaint.words),
    hint: name && 'leave guard, positivity and universe checking on throughout a proof',
  });
}

/** The first in the file is the error, and the others are its notes. */
export async function refusalOf(
  coq: Coq,
  assumptions: readonly Assumption[],
  constants: readonly string[],
  declarations: readonly Declaration[],
): Promise<HncpError> {
  const own = assumptions.filter(({ name }) => name.startsWith(OWN));
  const foreign = assumptions.filter((each) => !own.includes(each));
  const startOf = ({ span }: Diagnostic): number => span?.start ?? Number.MAX_SAFE_INTEGER;
  const [first, ...others] = [
    ...own.map((each) => blameOwn(each, declarations)),
    ...(await blameUsers(coq, foreign, constants, declarations)),
  ].sort((one, other) => startOf(one) - startOf(other));
  const notes = others.slice(0, MOST_SHOWN - 1);
  const hidden = others.length - notes.length;
  if (hidden > 0) notes.push({ message: `and ${counted(hidden, 'more assumption')}` });
  return new HncpError({ ...first, hint: 'a file is accepted only if it assumes nothing', notes });
}
