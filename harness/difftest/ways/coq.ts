// The export to Coq, as Coq evaluates it. Its report has the kind of a fault, but no message.
import { exportProgram, type Globals } from '../../../kernel/index.ts';
import { type DiagnosticCode, HOW_TO_GET_COQ } from '../../../kernel/internal.ts';
import type { Case, Ending } from '../case.ts';
import { withTextsOf } from '../compare.ts';
import { runCoq } from '../outside/coq.ts';
import { ifItAnswers, runExactly } from './engines.ts';
import { type Toolchain, wholeProgramWay, withFaultOf } from './whole-programs.ts';

/** Coq takes about a third of a second over a sketch, which would slow every survey. */
const SURVEYED_SHARE = 16;

const COQC: Toolchain = {
  needs: { Coq: HOW_TO_GET_COQ },
  run: (programs) => runCoq(programs.map(({ text }) => text)),
};

/** The export's constructor for each fault. */
const CONSTRUCTORS: Partial<Record<DiagnosticCode, string>> = {
  noAnswer: 'HoleRefused',
  outOfBounds: 'IndexOutOfBounds',
  unrelatedPointers: 'UnrelatedPointers',
  divisionByZero: 'DivisionByZero',
  ruleDividesByZero: 'DivisionByZero',
  failedAssertion: 'AssertionFailed',
  stackOverflow: 'StackOverflow',
};

function constructorOfFault(subject: Case): string | undefined {
  const code = runExactly(subject).problem?.code;
  return code && CONSTRUCTORS[code];
}

type Report =
  ['Ended', number, [string, Globals[string]][], number[]] | ['Stopped', string, number[]];

/** `Ended 0 [Vector "a" [1; -2]] [10]` is nearly JSON. */
function reportIn(value: string): Report {
  const list = value
    .replace(/[=()]|%\w+/g, '')
    .replace(/(?:Scalar|Vector|Matrix)\s+("\w+")([^"]*?)(?=;\s*[SVM]|\]\s*\[[^[]*$)/g, '[$1,$2]')
    .replace(/(?<![\w"])[A-Z]\w*/g, '"$&"')
    .replace(/;|(?<=["\d\]])\s+(?=["\d[-])/g, ',');
  return JSON.parse(`[${list}]`) as Report;
}

function endingOf(value: string, expected: Ending): Ending {
  if (!/^\s*= (Ended|Stopped)\b/.test(value)) return { crash: `it gives ${value.trim()}` };
  const report = reportIn(value);
  const printed = Buffer.from(report.at(-1) as number[]).toString('latin1');
  if (report[0] === 'Stopped') return { printed, fault: report[1] };
  const [, result, bindings] = report;
  // Where there is no result, the export gives 0.
  const isNone = expected.result === null && result === 0;
  return { printed, result: isNone ? null : result, globals: Object.fromEntries(bindings) };
}

export const COQ = wholeProgramWay('coq', COQC, {
  write(subject) {
    const { program, model, input, seed, isInSurvey } = subject;
    if (isInSurvey && seed % SURVEYED_SHARE !== 0) {
      return { abstains: `it takes one seed in ${SURVEYED_SHARE} unless --way names it` };
    }
    const written = exportProgram(program, { to: 'coq', model, input, printGlobals: true });
    return ifItAnswers(subject, written);
  },
  read({ stdout, stderr, status }, { subject }, expected) {
    if (status !== 0) return { crash: `${status}\n${stderr}` };
    return withFaultOf(expected, withTextsOf(expected, endingOf(stdout, expected)), () =>
      constructorOfFault(subject),
    );
  },
});
