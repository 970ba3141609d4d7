// Which steps of one program a client's breakpoints mean.
import { resolve } from 'node:path';
import { remembered } from '../../core/remembered.ts';
import { lineOfWaypoint, type Waypoint } from '../../debugging/outline.ts';
import type { Step } from '../../debugging/stepper.ts';
import type { Subject } from '../../debugging/subject.ts';
import { type Source, wholeOf } from '../../diagnostics/source.ts';
import { tokenize } from '../../language/tokens.ts';
import { cellTextOf } from '../cells.ts';
import { pathOfCell } from '../protocol/debugging/cell-paths.ts';
import type { DebugSettings } from '../protocol/debugging/messages.ts';

export interface Breakpoint {
  readonly line: number;
  readonly condition?: string;
}

/** JupyterLab has no place to type a breakpoint's condition, so its line may end in one. */
function conditionIn(text: string): string | undefined {
  const last = tokenize(wholeOf({ name: '', text })).findLast(({ kind }) => kind !== 'end');
  return /\/\/\s*stop if\b(.*)/.exec(text.slice(last?.span.end))?.[1];
}

export function pathOf(source: Source): string {
  const cell = cellTextOf(source);
  return cell === undefined ? resolve(source.name) : pathOfCell(cell);
}

function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

export class Breakpoints {
  private readonly byWaypoint = new Map<Waypoint, Breakpoint[]>();
  private readonly bySource = new Map<Source, Breakpoint[]>();

  constructor(
    { outline, core }: Subject,
    readonly settings: DebugSettings,
  ) {
    for (const source of outline.sources) {
      const set = settings.breakpoints.get(pathOf(source)) ?? [];
      const lines = set.length > 0 ? linesOf(source.text) : [];
      for (const { line, condition = conditionIn(lines[line - 1] ?? '') } of set) {
        for (const waypoint of outline.forLine(source, line, source === core.start.span.source)) {
          remembered(this.byWaypoint, waypoint, () => []).push({ line, condition });
        }
        remembered(this.bySource, source, () => []).push({ line, condition });
      }
    }
  }

  /** A line stops a run when it arrives at its first statement, and whenever a hole on it has decided. */
  at({ waypoint, arrives, questions }: Step): readonly Breakpoint[] {
    const own = this.byWaypoint.get(waypoint);
    if (questions.length === 0) return (arrives && own) || [];
    const others = this.bySource.get(waypoint.span.source) ?? [];
    return own ?? others.filter(({ line }) => line === lineOfWaypoint(waypoint));
  }
}
