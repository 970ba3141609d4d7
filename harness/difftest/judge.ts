// Sketches → what each way and each check says of them.
import { type Example, type Model, parse } from '../../kernel/index.ts';
import { usesPointers } from '../../kernel/internal.ts';
import { drawModel } from '../testgen/sketch/draw-model.ts';
import { attemptEach, type Crash, crashOf } from './attempt.ts';
import { type Abstention, type Case, type Ending, isAbstention, type Way } from './case.ts';
import { type Difference, differenceBetween, differenceOfCrash, withoutName } from './compare.ts';
import { EXACT } from './ways/engines.ts';
import { mayFaultOtherwise } from './ways/two-faults.ts';
import { CHECKS, WAYS } from './ways/ways.ts';

/** A case as plain data. Without a model, it gets the one that its seed draws. */
export interface Sample {
  readonly text: string;
  readonly input: Example['input'];
  readonly model?: Model;
  readonly seed: number;
  readonly isPlainC: boolean;
  readonly isInSurvey?: boolean;
}

export interface Verdict extends Partial<Abstention> {
  /** Or the check. */
  readonly way: string;
  readonly ending?: Ending;
  readonly difference?: Difference;
}

export interface Judgement {
  /** With its model, unless it does not compile. */
  readonly sample: Sample;
  /** That of the exact engine is first. */
  readonly verdicts: Verdict[];
}

function caseOf(sample: Sample): Case {
  const program = parse(sample.text);
  const model = sample.model ?? drawModel(program, sample.seed, { inputs: [sample.input] });
  return { ...sample, program, model };
}

function verdictOnCrash(way: string, ending: Crash): Verdict {
  return { way, ending, difference: differenceOfCrash(ending.crash) };
}

export function weigh(
  { sharesIr }: Way,
  subject: Case,
  expected: Ending,
  ending: Ending | Abstention,
): Omit<Verdict, 'way'> {
  if (isAbstention(ending)) return ending;
  if (sharesIr || !expected.fault || !ending.fault) {
    return { ending, difference: differenceBetween(expected, ending) };
  }
  const difference = usesPointers(subject.program.core!)
    ? differenceBetween(withoutName(expected), withoutName(ending))
    : differenceBetween(expected, ending);
  return difference &&
    ending.printed === expected.printed &&
    mayFaultOtherwise(subject, ending.line)
    ? { abstains: 'one statement faults in two ways' }
    : { ending, difference };
}

/** For each case, the verdicts of the named ways and checks. */
async function consult(
  names: readonly string[],
  cases: Case[],
  expected: Ending[],
): Promise<Verdict[][]> {
  const columns: Verdict[][] = [];
  for (const way of WAYS.filter(({ name }) => names.includes(name))) {
    const answers = await way
      .run(cases, expected)
      .catch((thrown) => cases.map(() => crashOf(thrown)));
    columns.push(
      answers.map((answer, at) => ({
        way: way.name,
        ...weigh(way, cases[at], expected[at], answer),
      })),
    );
  }
  for (const check of CHECKS.filter(({ name }) => names.includes(name))) {
    const findings = await attemptEach(cases, (subject) => check.check(subject));
    const way = check.name;
    columns.push(
      findings.map((finding) => {
        if (typeof finding === 'string') {
          return { way, difference: { kind: 'check', words: finding } };
        }
        return finding && 'crash' in finding ? verdictOnCrash(way, finding) : { way, ...finding };
      }),
    );
  }
  return cases.map((_, at) => columns.map((column) => column[at]));
}

/** Only the samples whose ending on the exact engine `matters` go on to the named ways. */
export async function judge(
  samples: readonly Sample[],
  names: readonly string[],
  matters: (ending: Ending) => boolean = () => true,
): Promise<Judgement[]> {
  const prepared = await attemptEach(samples, caseOf);
  const compiled = prepared.filter((each) => 'program' in each);
  const endings = (await EXACT.run(compiled, [])) as Ending[];
  const cases = compiled.filter((_, at) => matters(endings[at]));
  const others = await consult(names, cases, endings.filter(matters));
  return prepared.map((each, at) => {
    const way = EXACT.name;
    if ('crash' in each) return { sample: samples[at], verdicts: [verdictOnCrash(way, each)] };
    const ending = endings.shift()!;
    const first = ending.crash ? verdictOnCrash(way, { crash: ending.crash }) : { way, ending };
    const verdicts = [first, ...(matters(ending) ? others.shift()! : [])];
    return { sample: { ...samples[at], model: each.model }, verdicts };
  });
}
