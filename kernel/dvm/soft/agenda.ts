// The states that are waiting, by where they are. The one furthest behind always goes first, so
// those ahead wait for it at the place where their paths join.
import type { State } from './states.ts';

/** A call in progress. States with the same call stack share this object. */
export interface Frame {
  readonly routine: number;
  /** Its first slot among a state's cells. */
  readonly base: number;
  readonly depth: number;
  readonly caller?: Frame;
  /** The block of the caller that made the call. */
  readonly callBlock: number;
  latestCallee?: Frame;
}

export interface Meeting {
  readonly frame: Frame;
  readonly block: number;
  readonly states: State[];
}

/** Negative if the place is behind `meeting`. A call comes after its block and before the next. */
function compare(first: Frame, firstAt: number, meeting: Meeting): number {
  let { frame: second, block: secondAt } = meeting;
  while (first !== second) {
    if (first.depth >= second.depth) {
      firstAt = first.callBlock + 0.5;
      first = first.caller!;
    } else {
      secondAt = second.callBlock + 0.5;
      second = second.caller!;
    }
  }
  return firstAt - secondAt;
}

export class Agenda {
  /** The furthest behind is last. */
  private readonly meetings: Meeting[] = [];

  add(frame: Frame, block: number, state: State): void {
    const { meetings } = this;
    let at = meetings.length;
    for (; at > 0; at--) {
      const meeting = meetings[at - 1];
      if (meeting.frame === frame && meeting.block === block) {
        return void meeting.states.push(state);
      }
      if (compare(frame, block, meeting) < 0) break;
    }
    const meeting = { frame, block, states: [state] };
    if (at === meetings.length) meetings.push(meeting);
    else meetings.splice(at, 0, meeting);
  }

  next(): Meeting | undefined {
    return this.meetings.pop();
  }
}
