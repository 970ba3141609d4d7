// One example's run on the soft engine: how states move from block to block.
import { LIMITS } from '../../diagnostics/limits.ts';
import type { Instance } from '../binding.ts';
import type { Liveness } from '../liveness.ts';
import type { Executable, Exit } from '../steps.ts';
import { Agenda, type Frame, type Meeting } from './agenda.ts';
import type { Recorder } from './circuit.ts';
import { decide, follow } from './decisions.ts';
import { mergeAlike, type State } from './states.ts';
import { Stepper } from './stepper.ts';
import { settle } from './values.ts';

export interface RunContext {
  readonly executable: Executable;
  readonly liveness: Liveness;
  readonly recorder: Recorder;
  readonly turnLimit: number;
  readonly merges: boolean;
  readonly checkpoint?: () => void;
}

/** A path less likely than this is dropped. It is what ends a loop that a hole may always prolong. */
const NEGLIGIBLE = 1e-20;

/** One example may record this many gates, which take some 400 MB. Paths that are still going then are dropped. */
const MOST_GATES = 2 ** 23;

const WORK_BETWEEN_CHECKPOINTS = 2 ** 22;

const WORK_A_CELL = 4;

export class SoftRun {
  /** The work so far, in very rough nanoseconds. */
  work = 1000;
  private readonly agenda = new Agenda();
  private readonly ended: State[] = [];
  private readonly stepper: Stepper;
  private readonly sizes: Int32Array;

  constructor(
    private readonly context: RunContext,
    { layout, input }: Instance,
  ) {
    this.sizes = layout.sizes;
    this.stepper = new Stepper(context.executable, layout.sizes, context.recorder);
    const state = this.stepper.initialState(layout.globalCells, input);
    this.work += WORK_A_CELL * layout.globalCells;
    const frame = { routine: 0, base: layout.globalCells, depth: 0, callBlock: 0 };
    this.enter(state, frame);
  }

  /** Gives the states in which the program ends. */
  finish(): State[] {
    const { recorder, checkpoint } = this.context;
    const lastGate = recorder.gateCount + MOST_GATES;
    let due = WORK_BETWEEN_CHECKPOINTS;
    for (let meeting = this.agenda.next(); meeting; meeting = this.agenda.next()) {
      const { frame, block, states } = meeting;
      const gatesBefore = recorder.gateCount;
      const { steps, exit } = this.context.executable.routines[frame.routine].blocks[block]!;
      const going = states.length > 1 ? this.merged(meeting) : states;
      // Most trainings end before V8 has optimised this, and until then iterators are slow.
      for (let index = 0; index < going.length; index++) {
        const state = going[index];
        if (recorder.values[state.weight] < NEGLIGIBLE || recorder.gateCount > lastGate) {
          recorder.isPruned = true;
          continue;
        }
        this.stepper.frame = frame;
        const after = this.stepper.run(state, steps);
        for (let part = 0; part < after.length; part++) this.leave(after[part], frame, block, exit);
      }
      // Sorting states and adding gates both go through all cells.
      const sweep = WORK_A_CELL * states[0].cells.length;
      const sorting = states.length > 1 ? 300 + sweep : 0;
      const splitting = recorder.gateCount > gatesBefore ? sweep : 0;
      this.work +=
        states.length * (100 + 40 * steps.length + sorting + splitting) +
        20 * (recorder.gateCount - gatesBefore);
      if (this.work < due) continue;
      due = this.work + WORK_BETWEEN_CHECKPOINTS;
      checkpoint?.();
    }
    return this.ended;
  }

  private merged({ frame, block, states }: Meeting): State[] {
    const { liveness, recorder, merges } = this.context;
    if (!merges) return states;
    const steering = [...liveness.steeringGlobals];
    // A caller goes on at the block after its call.
    for (
      let at: Frame | undefined = frame, next = block;
      at;
      next = at.callBlock + 1, at = at.caller
    ) {
      for (const slot of liveness.routines[at.routine][next].steering) {
        steering.push(at.base + slot);
      }
    }
    for (const state of states) forget(state, frame, liveness.routines[frame.routine][block].dead);
    return mergeAlike(recorder, states, steering);
  }

  private enter(state: State, frame: Frame): void {
    const { routines, storage } = this.context.executable;
    const end =
      frame.base +
      routines[frame.routine].slotCount +
      this.sizes[storage.frames[frame.routine].arrayCells];
    if (frame.depth > LIMITS.callDepth || end > LIMITS.cells) return;
    while (state.cells.length < end) state.cells.push(0);
    this.agenda.add(frame, 0, state);
  }

  private goTo(state: State, frame: Frame, from: number, to: number): void {
    if (to > from || ++state.turns <= this.context.turnLimit) this.agenda.add(frame, to, state);
  }

  private leave(state: State, frame: Frame, block: number, exit: Exit): void {
    if (exit.kind === 'jump') return this.goTo(state, frame, block, exit.next[0]);
    if (exit.kind === 'halt') return void this.ended.push(state);
    const { executable, liveness, recorder, turnLimit, merges } = this.context;
    const facts = liveness.routines[frame.routine][block];
    const operands = exit.operands.map((operand) => this.stepper.read(state, operand));
    switch (exit.kind) {
      case 'branch': {
        const test = operands[0];
        if (typeof test === 'number') {
          return this.goTo(state, frame, block, exit.next[test === 0 ? 1 : 0]);
        }
        forget(state, frame, facts.deadAtExit);
        for (const [side, part] of this.stepper.partition(state, test, (value) =>
          value === 0 ? 1 : 0,
        )) {
          this.goTo(part, frame, block, exit.next[side]);
        }
        return;
      }
      case 'call': {
        if (++state.turns > turnLimit) return;
        forget(state, frame, facts.deadAtExit);
        if (frame.latestCallee?.callBlock !== block) {
          const base = state.cells.length;
          frame.latestCallee = {
            routine: exit.routine,
            base,
            depth: frame.depth + 1,
            caller: frame,
            callBlock: block,
          };
        }
        state.cells[frame.base + exit.target.index] = 0;
        for (const operand of operands) state.cells.push(settle(recorder, operand));
        return this.enter(state, frame.latestCallee);
      }
      case 'return': {
        const caller = frame.caller!;
        const call = executable.routines[caller.routine].blocks[frame.callBlock]!.exit as Exit & {
          kind: 'call';
        };
        state.cells.length = frame.base;
        state.cells[caller.base + call.target.index] = settle(recorder, operands[0]);
        return this.agenda.add(caller, call.next[0], state);
      }
      case 'decide': {
        const { target, next, decision } = exit;
        forget(state, frame, facts.deadAtExit);
        // If all uncertain values have one source, merging loses no information.
        const mustPart = !merges && state.cells.some((cell) => typeof cell !== 'number');
        const parts = !target || facts.resultSteers || mustPart;
        const fixed = executable.fixed?.[decision - executable.decisions.length];
        const results = fixed
          ? follow(recorder, state, fixed, operands, parts)
          : decide(recorder, state, decision, operands, parts);
        for (const [outcome, part] of results) {
          if (target) part.cells[frame.base + target.index] = outcome;
          this.goTo(part, frame, block, next[target ? 0 : (outcome as number)]);
        }
      }
    }
  }
}

function forget({ cells }: State, { base }: Frame, slots: readonly number[]): void {
  for (let index = 0; index < slots.length; index++) cells[base + slots[index]] = 0;
}
