// What the printers of an export to Coq share, and the lines of an action as they are written.
import { analyse } from '../../core/bounds/analyse.ts';
import { type Estimator, UNKNOWN_SIZES } from '../../core/bounds/estimator.ts';
import type { Core, Routine } from '../../core/core.ts';
import { Footprints } from '../../core/footprints.ts';
import type { Printed } from '../../core/text/printed.ts';
import { Names } from '../text/names.ts';
import { Memory } from './memory.ts';
import { isReserved } from './reserved.ts';
import { applied, enclosed } from './terms.ts';

export interface Context {
  readonly names: Names;
  readonly memory: Memory;
  readonly footprints: Footprints;
  readonly estimator: Estimator;
  /** Which of `fuel`, `room` and `input` each routine takes before its own parameters. */
  readonly extras: Map<Routine, readonly Extra[]>;
}

export type Extra = 'fuel' | 'room' | 'input';

export function contextFor(core: Core): Context {
  const footprints = new Footprints();
  const estimator = analyse(core, footprints, UNKNOWN_SIZES);
  const names = new Names(core, isReserved);
  return { names, memory: new Memory(core, names), footprints, estimator, extras: new Map() };
}

export function setterOf({ names }: Context, field: string): string {
  return field === 'written' ? 'set_written' : names.add(`set_${field}`);
}

/** The beginning of an action: each line binds a name or has an effect, and the rest is to follow. */
export class ActionWriter {
  readonly lines: string[] = [];
  private last?: { start: number; end: number; gives: string; action: readonly string[] };

  constructor(
    readonly context: Context,
    /** Whether `g` is in scope, and no global has changed since it was bound. */
    public knowsGlobals = false,
    private readonly temporaries = new Map<string, number>(),
  ) {}

  /** For an action inside this one. */
  inner(): ActionWriter {
    return new ActionWriter(this.context, this.knowsGlobals, this.temporaries);
  }

  add(lines: readonly string[]): void {
    for (const line of lines) this.lines.push(line);
  }

  /** The whole action, which gives `result`. If the last step gives just that, it ends the action. */
  giving(result: Printed): string[] {
    const { last, lines } = this;
    if (last?.gives !== result.text || last.end < lines.length) {
      return [...lines, applied('ret', result).text];
    }
    return [...lines.slice(0, last.start), ...last.action];
  }

  private step(lines: readonly string[], gives: string, action: readonly string[]): void {
    const start = this.lines.length;
    this.add(lines);
    this.last = { start, end: this.lines.length, gives, action };
  }

  /** No temporary outlives its statement. */
  beginStatement(): void {
    this.temporaries.clear();
  }

  /** No name of a sketch has a prime. */
  temporary(stem: string): string {
    const number = (this.temporaries.get(stem) ?? 0) + 1;
    this.temporaries.set(stem, number);
    return `${stem}'${number}`;
  }

  bind(pattern: string, action: Printed | readonly string[]): string {
    const lines = 'text' in action ? [action.text] : action;
    this.step(enclosed(`let* ${pattern} :=`, lines, 'in'), pattern, lines);
    return pattern;
  }

  define(name: string, value: Printed): string {
    this.step(enclosed(`let ${name} :=`, [value.text], 'in'), name, [applied('ret', value).text]);
    return name;
  }

  perform({ text }: Printed): void {
    this.step([`${text} ;;`], 'tt', [text]);
  }

  read(field: string): Printed {
    const globals = this.context.names.add('g');
    if (!this.knowsGlobals) this.bind(globals, applied('now'));
    this.knowsGlobals = true;
    return applied(field, globals);
  }

  write(field: string, value: Printed): void {
    this.perform(applied('assign', setterOf(this.context, field), value));
    this.knowsGlobals = false;
  }
}
