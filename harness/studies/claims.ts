// From the claims and the published numbers that a study declares to those of its figures.
import * as v from 'valibot';
import { type Claim, isOf, type Party, type Published } from '../claims/claim.ts';
import type { Profile } from '../experiments/experiment.ts';
import type { Job } from '../jobs/job.ts';
import { accuracyAt } from '../measures/accuracy.ts';
import { exactly } from '../measures/bounds.ts';
import { COLLAPSE } from '../measures/collapse.ts';
import { EXAMPLES_NEEDED, SAMPLES_NEEDED } from '../measures/examples-needed.ts';
import { GEN } from '../measures/generalization.ts';
import { type Measure, readingOf } from '../measures/measure.ts';
import { bySeed, seriesOf } from '../measures/runs.ts';
import { METHODS } from '../methods/methods.ts';
import type { Declaration, Path } from './declaration.ts';
import type { Plan } from './lineup.ts';
import type { DeclaredClaim, MeasureName } from './schema.ts';

/** A figure, with its jobs in all profiles. */
export interface Planned {
  readonly label: string;
  readonly plan?: Plan;
  readonly jobs: readonly Job[];
  readonly byProfile: Readonly<Record<Profile, readonly Job[]>>;
}

const MEASURES: Record<MeasureName, { plan: Plan; at: (length?: number) => Measure }> = {
  accuracy: { plan: 'usual', at: accuracyAt },
  gen: { plan: 'usual', at: () => GEN },
  collapse: { plan: 'usual', at: () => COLLAPSE },
  examples: { plan: 'ladder', at: () => EXAMPLES_NEEDED },
  samples: { plan: 'ladder', at: () => SAMPLES_NEEDED },
};

const HOW_TO_PLAN = {
  usual: "add a figure that shows 'accuracy-by-length' or 'gen'",
  ladder: "add a figure that shows 'accuracy-by-examples' or 'examples-needed'",
};

/** Refuses a length that none of the jobs tests. */
export function checkLength(
  study: Declaration,
  path: Path,
  length: number | undefined,
  jobs: readonly Job[],
): void {
  const tested = new Set(jobs.flatMap(({ tests }) => tests.flatMap(({ lengths }) => lengths)));
  if (length === undefined || tested.has(length)) return;
  const tasks = [...new Set(jobs.map(({ task }) => `'${task}'`))].join(' or ');
  study.refuse(
    path,
    `length ${length} is not tested on ${tasks}\nthe test lengths are ${[...tested].join(', ')}`,
  );
}

function withUsualLayout({ declared }: Declaration, party: Party): Party {
  const { command, uses = party.method } = declared.methods.get(party.method) ?? {};
  const schema = command ? undefined : METHODS.find(({ name }) => name === uses)?.settings;
  const usual = schema && party.layout && v.safeParse(schema, {});
  const hasUsualLayout = usual && usual.success && usual.output.layout === party.layout;
  return hasUsualLayout ? { ...party, hasUsualLayout } : party;
}

/** Without a length, each party's accuracy is that on its own longest test. */
function checkSameLongest(
  study: Declaration,
  at: Path,
  task: string,
  parties: readonly Party[],
  { byProfile }: Planned,
): void {
  for (const jobs of Object.values(byProfile)) {
    const longest = new Map(
      jobs
        .filter((job) => job.task === task && parties.some((party) => isOf(party, seriesOf(job))))
        .map(({ method, tests }) => [Math.max(...tests.at(-1)!.lengths), method]),
    );
    if (longest.size < 2) continue;
    const each = [...longest].map(([length, method]) => `${length} for '${method}'`).join(', ');
    study.refuse(
      at,
      `this claim would compare accuracies at different lengths, so it needs the key 'length'\nthe longest test on '${task}' is ${each}`,
      true,
    );
  }
}

function checkMeasured(
  study: Declaration,
  at: Path,
  { task, measure, length }: Pick<DeclaredClaim, 'task' | 'measure' | 'length'>,
): void {
  if (task) study.checkName([...at, 'task'], 'task', task, [...study.declared.tasks.keys()]);
  if (length && measure !== 'accuracy') {
    study.refuse([...at, 'length'], 'only accuracy is measured at a length');
  }
}

/** An accuracy is a share, so 95 is a slip for 95%. */
function checkShare(study: Declaration, path: Path, value: number | undefined): void {
  if (value === undefined || Math.abs(value) <= 1) return;
  study.refuse(path, `an accuracy cannot be ${value}\nwrite ${value}% for a percentage`);
}

export function publishedIn(study: Declaration): Published[] {
  const { published, tasks, methods } = study.declared;
  return published.map((number, index) => {
    const at = ['published', index];
    const { name, task = [...tasks.keys()][0], measure, value, beside } = number;
    checkMeasured(study, at, number);
    if (!number.task && tasks.size > 1) {
      study.refuse(at, "this needs the key 'task', since the study has several");
    }
    if (methods.has(name)) {
      study.refuse([...at, 'name'], `'${name}' is already the name of a method`);
    }
    if (beside) study.checkName([...at, 'beside'], 'method', beside.method, [...methods.keys()]);
    if (measure === 'accuracy') checkShare(study, [...at, 'value'], value);
    if (measure === 'accuracy' && !number.length) {
      study.refuse(at, "a published accuracy needs the key 'length'");
    }
    return { ...number, task, beside: beside && withUsualLayout(study, beside) };
  });
}

/** Each seed meets a published number as it would a method that always gave it. */
function withPublished(measure: Measure, numbers: readonly Published[]): Measure {
  return {
    ...measure,
    read: (runs) => [
      ...measure.read(runs),
      ...numbers.flatMap(({ name, value }) =>
        bySeed(runs).map(([run]) => ({ ...readingOf(run, exactly(value)), method: name })),
      ),
    ],
  };
}

/** The first figure that trains all the parties as the measure needs. */
function figureFor(
  study: Declaration,
  at: Path,
  { figure, measure, length }: DeclaredClaim,
  task: string,
  parties: readonly (readonly [Party, Path])[],
  figures: readonly Planned[],
): string {
  const { plan } = MEASURES[measure];
  if (figure) {
    study.checkName(
      [...at, 'figure'],
      'figure',
      figure,
      figures.map(({ label }) => label),
    );
  }
  let able = figures.filter((each) => each.plan === plan && (figure ?? each.label) === each.label);
  if (able.length === 0) {
    const which = figure ? 'this figure does not measure' : 'no figure measures';
    study.refuse(
      [...at, figure ? 'figure' : 'measure'],
      `${which} ${measure}\n${HOW_TO_PLAN[plan as keyof typeof HOW_TO_PLAN]}`,
    );
  }
  for (const [party, path] of parties) {
    const jobsIn = ({ jobs }: Planned): Job[] =>
      jobs.filter((job) => job.task === task && isOf(party, seriesOf(job)));
    const jobs = able.flatMap(jobsIn);
    if (jobs.length === 0) {
      study.refuse(
        path,
        `no figure that could judge this claim trains '${party.method}' on '${task}' in this way`,
      );
    }
    checkLength(study, [...at, 'length'], length, jobs);
    able = able.filter((each) =>
      jobsIn(each).some(
        ({ tests }) => !length || tests.some(({ lengths }) => lengths.includes(length)),
      ),
    );
  }
  if (measure === 'accuracy' && !length) {
    checkSameLongest(
      study,
      at,
      task,
      parties.map(([party]) => party),
      able[0],
    );
  }
  return able[0].label;
}

/** Each with the label of the figure whose jobs judge it. A claim that names no task is made of each. */
export function claimsIn(
  study: Declaration,
  figures: readonly Planned[],
  published: readonly Published[],
): { key: string; label: string; claim: Claim }[] {
  const methods = [...study.declared.methods.keys()];
  return [...study.declared.claims].flatMap(([id, written]) => {
    const declared = {
      ...written,
      subject: written.subject.map((party) => withUsualLayout(study, party)),
      rivals: written.rivals?.map((party) => withUsualLayout(study, party)),
    };
    const at = ['claims', id];
    const { statement = id, subject: subjects, rivals = [], length, section = '' } = declared;
    const { by = declared.measure === 'accuracy' ? 'lead' : 'ratio' } = declared;
    const { atLeast: low = -Infinity, atMost: high = Infinity } = declared.accepts;
    checkMeasured(study, at, declared);
    if (low === -Infinity && high === Infinity) {
      study.refuse([...at, 'accepts'], "this needs the key 'atLeast' or 'atMost'");
    }
    if (low > high) study.refuse([...at, 'accepts'], 'no value could be accepted');
    if (declared.by && !declared.rivals) {
      study.refuse([...at, 'by'], "'by' needs 'rivals' to compare with");
    }
    if (declared.measure === 'accuracy' && by === 'lead') {
      for (const [key, value] of Object.entries(declared.accepts)) {
        checkShare(study, [...at, 'accepts', key], value);
      }
    }

    const tasks = declared.task ? [declared.task] : [...study.declared.tasks.keys()];
    return tasks.map((task) => {
      const numbers = published.filter(
        (each) =>
          each.task === task &&
          each.measure === declared.measure &&
          each.length === length &&
          rivals.some(({ method }) => method === each.name),
      );
      const parties = (['subject', 'rivals'] as const).flatMap((key) =>
        (declared[key] ?? []).flatMap((party, index): [Party, Path][] => {
          const path = [...at, key, index];
          if (key === 'rivals' && published.some(({ name }) => name === party.method)) {
            if (numbers.some(({ name }) => name === party.method)) return [];
            study.refuse(
              path,
              `'${party.method}' has no published number for this claim's task, measure and length`,
            );
          }
          study.checkName(path, 'method', party.method, [
            ...methods,
            ...(key === 'rivals' ? published.map(({ name }) => name) : []),
          ]);
          return [[party, path]];
        }),
      );
      const measure = withPublished(MEASURES[declared.measure].at(length), numbers);
      const claim: Claim = {
        id: tasks.length > 1 ? `${id}-${task}` : id,
        statement: tasks.length > 1 ? `${statement} (${task})` : statement,
        section,
        ...(declared.own && { isOwn: true }),
        paper: declared.paper ?? numbers.map(({ value }) => measure.format(value)).join(', '),
        task,
        subjects,
        measure,
        versus: declared.rivals && { by, rivals },
        accepts: { low, high },
      };
      return { key: id, label: figureFor(study, at, declared, task, parties, figures), claim };
    });
  });
}
