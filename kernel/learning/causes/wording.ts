// Puts proofs and trials into words. What is proven is stated, and a guess says "may".
import { greatest, groups } from 'd3-array';
import type { DecisionShape } from '../../core/holes.ts';
import { wrapTo } from '../../core/types.ts';
import { counted, grouped } from '../../diagnostics/diagnostics.ts';
import { lineOf } from '../../diagnostics/source.ts';
import type { BoundExample } from '../../dvm/binding.ts';
import type { Miss } from '../../dvm/misses.ts';
import { describeTuple, nameOf, valueOf } from '../../dvm/model/model.ts';
import type { Program } from '../../dvm/program.ts';
import { isWideConstant } from '../outcomes.ts';
import { SCATTER, scatterOf } from '../scatter.ts';
import type { Cause } from './cause.ts';
import { listed, Naming, quoted } from './naming.ts';
import type { Conflict, Need, Proofs, Unreachable } from './proofs.ts';
import type { Mend, Trials } from './trials.ts';

function answerIn(shape: DecisionShape, outcome: number): string {
  return shape.kind === 'action' ? shape.actions[outcome] : String(valueOf(shape, outcome));
}

/** The numbers that an example expects, each beside the one that the run gave. */
function cellsOf({ example, actual }: Miss): { name: string; expected: number; actual: number }[] {
  return Object.entries(example.output).flatMap(([name, value]) => {
    const given = [actual?.[name]].flat(2);
    return [value].flat(2).flatMap((expected, at) => {
      const cell = given[at];
      return typeof expected === 'number' && typeof cell === 'number'
        ? { name, expected, actual: cell }
        : [];
    });
  });
}

export class Wording {
  private readonly naming: Naming;

  constructor(
    private readonly program: Program,
    /** All of them, as they were given. */
    private readonly examples: readonly BoundExample[],
    /** How many there are without repeats. */
    private readonly distinct: number,
  ) {
    this.naming = new Naming(program, examples);
  }

  /** What the proofs show. The cause that affects most examples comes first, and gets the suggested edit. */
  proven(proofs: Proofs, mend?: Mend): Cause[] {
    const { stopped, unreachable, conflicts } = proofs;
    const kinds: [number, (mend?: Mend) => Cause][] = [
      [stopped.length, (mend) => this.fault(proofs, mend)],
      [
        new Set(unreachable.map(({ example }) => example)).size,
        (mend) => this.beyondReach(proofs, mend),
      ],
      [conflicts.length, (mend) => this.conflict(conflicts, mend)],
    ];
    return kinds
      .filter(([count]) => count > 0)
      .sort(([first], [second]) => second - first)
      .map(([, describe], rank) => describe(rank === 0 ? mend : undefined));
  }

  fault({ stopped, surveys }: Proofs, mend?: Mend): Cause {
    const [example] = stopped;
    const { faults, endless } = surveys.get(example)!;
    const span = faults.at(0)?.span ?? endless!;
    const what = this.naming.expressionAt(span);
    const messages = {
      endless: 'this loop never ends, whatever the holes do',
      sure: `${what} fails whatever the holes do: ${faults.at(0)?.message}`,
      oneWay: `no run can finish, whatever the holes do; one way to fail is at ${what}: ${faults.at(0)?.message}`,
    };
    const way =
      faults.length === 0 ? 'endless' : faults.length === 1 && !endless ? 'sure' : 'oneWay';
    const others =
      stopped.length > 1 ? `, and at least ${grouped(stopped.length - 1)} more cannot finish` : '';
    const alone = this.examples.length > 1 && stopped.length === 1;
    return {
      kind: 'fault',
      message: messages[way],
      span,
      hint: alone ? 'check that example, or make the sketch allow for it' : undefined,
      ...this.advice(mend),
      notes: [this.naming.note(example, (subject) => `that is with ${subject}${others}`)],
    };
  }

  private beyondReach({ unreachable, surveys }: Proofs, mend?: Mend): Cause {
    const decisionOf = ({ possible }: Unreachable): number | undefined =>
      typeof possible === 'number' ? undefined : possible.decision;
    // A cell that no hole can change says most about what is wrong.
    const alike = groups(unreachable, (each) => decisionOf(each) ?? this.naming.cell(each).name);
    const [, cases] = greatest(
      alike,
      ([, some]) => some.length * (typeof some[0].possible === 'number' ? 4 : 1),
    )!;
    const [first] = cases;
    const { example, expected, possible } = first;
    const { name, span, type } = this.naming.cell(first);
    const count = new Set(cases.map(({ example }) => example)).size;
    const among = `${surveys.size < this.examples.length ? 'at least ' : ''}${grouped(count)} of the ${counted(this.examples.length, 'example')}`;
    const need = count === 1 ? 'needs' : 'need';
    const notes = [
      this.naming.note(
        example,
        (subject) => `${subject} needs ${name} to be ${wrapTo(type, expected)}`,
      ),
    ];
    const decision = decisionOf(first);
    if (decision !== undefined) {
      const site = this.program.executable.decisions[decision];
      const lacking = [...new Set(cases.map(({ expected }) => wrapTo(type, expected)))].sort(
        (a, b) => a - b,
      );
      return {
        kind: 'range',
        message: `${nameOf(site)} cannot give ${listed(lacking, 'or')}, which ${among} ${need}`,
        span: site.hole.span,
        hint: count > 1 ? 'widen its range' : 'check that example, or widen the range',
        ...this.advice(mend),
        notes,
      };
    }
    const isUnchanged = ({ example: { input }, address, possible }: Unreachable): boolean =>
      possible === (input.values[input.addresses.indexOf(address)] ?? 0);
    const message = cases.every(isUnchanged)
      ? `no choice of any hole can change ${name}, which ${among} ${need} changed`
      : `no choice of any hole can give ${name} the value that ${among} ${need}`;
    const stays =
      typeof possible === 'number' ? `, and it is always ${wrapTo(type, possible)}` : '';
    return {
      kind: 'unreachable',
      message,
      span: mend?.suspect.edit.span ?? span,
      hint: `check the loops' bounds, and what may write to ${name}`,
      ...this.advice(mend),
      notes: notes.map((note) => ({ ...note, message: note.message + stays })),
    };
  }

  private conflict(conflicts: readonly Conflict[], mend?: Mend): Cause {
    const { decisions } = this.program.executable;
    const edit = mend?.suspect.edit;
    const siteOf = ([{ question }]: Conflict): (typeof decisions)[number] =>
      decisions[question.decision];
    const isMended = (conflict: Conflict): boolean =>
      edit?.kind === 'observation' && edit.hole === siteOf(conflict).holeIndex;
    const conflict = greatest(
      conflicts,
      (each) => 2 * +isMended(each) + +(each[0].example !== each[1].example),
    )!;
    const [first, second] = conflict;
    const site = siteOf(conflict);
    const { shape, hole } = site;
    const answerOf = ({ outcomes }: Need): string =>
      listed(
        outcomes.map((outcome) => answerIn(shape, outcome)),
        'or',
      );
    const isOne = first.example === second.example;
    const shown = describeTuple(hole, first.question.tuple) || 'nothing observed';
    const clash = isOne
      ? `${this.naming.names(first.example)} twice shows ${nameOf(site)} the same values (${shown}) and needs different answers`
      : `${this.naming.names(first.example, second.example)} show ${nameOf(site)} the same values (${shown}) and need different answers`;
    const value =
      edit?.kind === 'observation' && isMended(conflict) ? `'${edit.value}'` : undefined;
    const more = mend?.isConfirmed
      ? `; it must also observe ${value}, which differs there, or something that tells as much`
      : mend?.explained === mend?.examples
        ? `; ${value} differs there, so it may need to observe that too`
        : `; it may also need to observe ${value}`;
    return {
      kind: 'observation',
      message: clash + (value ? more : ''),
      span: hole.span,
      hint: 'let it observe what tells them apart, unless one of them is wrong',
      ...this.advice(mend),
      notes: isOne
        ? [
            this.naming.note(
              first.example,
              (subject) => `${subject} needs ${answerOf(first)} and ${answerOf(second)}`,
            ),
          ]
        : conflict.map((need) =>
            this.naming.note(need.example, (subject) => `${subject} needs ${answerOf(need)}`),
          ),
    };
  }

  /** The cause for an edit that did well in the trials, but that no proof supports. */
  suggested(mend: Mend): Cause {
    const { edit, nowRead } = mend.suspect;
    const unread =
      nowRead &&
      `: with ${this.naming.names(nowRead.example)}, no run reads ${this.naming.cell(nowRead).name}`;
    const advice = { kind: edit.kind, span: edit.span, ...this.advice(mend) };
    if (edit.kind === 'bound') {
      return {
        ...advice,
        message: `the bound ${quoted(edit.span)} may be off by one${unread ?? ''}`,
      };
    }
    const hole = `hole ${edit.hole + 1}`;
    if (edit.kind === 'range') {
      return { ...advice, message: `the range of ${hole} may lack a value that the examples need` };
    }
    const { clash } = mend;
    const notes = clash?.answers.map(({ example, outcome, value }) => {
      const site = this.program.executable.decisions[clash.decision];
      const { shape } = mend.suspect.program.executable.decisions[clash.decision];
      const shown = `${describeTuple(site.hole, clash.tuple) || 'nothing observed'}, with ${edit.value} = ${value}`;
      return this.naming.note(
        example,
        (subject) =>
          `in that training, ${subject} shows it ${shown}, and gets ${answerIn(shape, outcome)}`,
      );
    });
    const unused = edit.isUnused ? ', which nothing reads' : '';
    return {
      ...advice,
      message: `${hole} may also need to observe '${edit.value}'${unused || (unread ?? '')}`,
      notes,
    };
  }

  unreached({ surveys }: Proofs): Cause[] {
    const all = [...surveys.values()].filter(({ cells }) => cells);
    const tried =
      surveys.size < this.examples.length
        ? `none of the ${counted(surveys.size, 'example')} tried`
        : 'no example';
    return this.program.executable.ir.holes.flatMap(({ span }, index): Cause[] => {
      if (
        all.length === 0 ||
        [...surveys.values()].some(({ reachedHoles }) => reachedHoles.has(index))
      ) {
        return [];
      }
      const message = `${tried} reaches hole ${index + 1}, whatever the other holes do`;
      return [
        {
          kind: 'unreached',
          message,
          span,
          hint: 'check the tests and bounds around it, or add an example that does',
        },
      ];
    });
  }

  contradictions(misses: readonly Miss[]): Cause {
    const [{ example, index }] = misses;
    const subject = example.span ? 'this example' : `example ${index + 1}`;
    return {
      kind: 'exceptions',
      message: `no model can explain every example, since some have the same input and different outputs, such as ${subject}`,
      span: example.span,
      hint: 'correct those that are wrong, or add the input that tells them apart',
    };
  }

  /** If the model's constants come near every output that it misses. */
  noise(misses: readonly Miss[]): Cause | undefined {
    const wide = this.program.executable.decisions.find(isWideConstant);
    if (!wide || misses.some(({ fault }) => fault)) return undefined;
    const sizes = groups(misses.flatMap(cellsOf), ({ name }) => name).flatMap(([, cells]) => {
      const errors = cells.map(({ expected, actual }) => actual - expected);
      const values = cells.map(({ expected }) => expected);
      return errors.some(Boolean) ? (scatterOf(errors, values) ?? Infinity) : [];
    });
    const size = Math.ceil(Math.max(1, ...sizes));
    if (sizes.length === 0 || size === Infinity) return undefined;
    return {
      kind: 'noise',
      message: `the outputs may be noisy, since the model comes within ${grouped(size)} of ${100 * SCATTER.covered}% of them`,
      span: wide.hole.span,
      hint: 'if they are measurements, these constants are a close fit; if they are exact, check how the sketch rounds',
    };
  }

  exceptions(misses: readonly Miss[]): Cause {
    const [{ example }] = misses;
    const rest = grouped(this.examples.length - misses.length);
    const which =
      misses.length === 1 ? 'this example' : `this example and ${grouped(misses.length - 1)} more`;
    const subject = example.span ? which : counted(misses.length, 'example');
    return {
      kind: 'exceptions',
      message: `${subject} may be wrong, since the model explains the other ${rest}`,
      span: example.span,
      hint: 'if the examples are right, a hole may not observe all that it needs, or may need a larger budget',
    };
  }

  search({ isFillable, isRefuted }: Trials, isDefaultLearner: boolean): Cause {
    const wide = this.program.executable.decisions.find(isWideConstant);
    if (wide && !isFillable) {
      return {
        kind: 'search',
        message: `the search ran out before it found values for constants such as ${nameOf(wide)}`,
        span: wide.hole.span,
        hint: isDefaultLearner
          ? 'add very short examples, give each constant a range, or write in those that you know'
          : 'only the default learner solves for constants; the others try small numbers',
      };
    }
    const { span } = this.program.executable.ir.holes[0];
    const [message, hint] = isRefuted
      ? [
          'the search ran out, and there may be no filling: no table for the holes fits all the examples',
          'check the examples; then fill the holes by hand and evaluate that, to see where the outline goes wrong',
        ]
      : isFillable
        ? [
            'the search ran out, though a second try suggests that the sketch can be filled',
            `try ${isDefaultLearner ? 'another seed' : 'the default learner'}, or a larger budget`,
          ]
        : [
            'the search ran out, and found no mistake in the sketch',
            'a larger budget may help, as may very short examples, or hidden values among the outputs',
          ];
    return { kind: 'search', message, span, hint };
  }

  private advice(mend: Mend | undefined): Pick<Cause, 'hint' | 'edit'> {
    if (!mend) return {};
    const { suspect, isConfirmed, examples } = mend;
    const { edit } = suspect;
    const { kind, span, text } = edit;
    const change =
      kind === 'observation' && !this.program.executable.ir.holes[edit.hole].isShort
        ? `observe(${text})`
        : `'${text}' in place of ${quoted(span)} on line ${lineOf(span).number}`;
    const which =
      examples < this.distinct ? `a sample of ${grouped(examples)} examples` : 'the examples';
    const hint = isConfirmed
      ? `with ${change}, a short training explains ${which}`
      : `${change} may mend it`;
    return { hint, edit: { span, text } };
  }
}
