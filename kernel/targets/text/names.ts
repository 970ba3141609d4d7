// The name of each thing in an exported program. The sketch's own is kept, unless the target reserves
// it or it would hide something that the same routine needs. What an export adds is named last, and
// so gives way to the sketch.
import type { Core, Node, Routine, Variable } from '../../core/core.ts';
import { firstFree, namesIn, stemsAvoiding } from '../../core/free-names.ts';
import { publicGlobals, variablesDeclaredIn } from '../../core/queries.ts';
import { remembered } from '../../core/remembered.ts';
import { everyRoutine } from '../../core/rewrite.ts';
import { childrenOf, nodesIn, variableOf } from '../../core/walk.ts';

export type IsReserved = (name: string, isLocal: boolean) => boolean;

/** The globals and routines that `nodes` speak of, also through the sizes of arrays. */
function mentionedIn(nodes: readonly Node[], found = new Set<Variable | Routine>()): typeof found {
  for (const node of nodesIn(nodes)) {
    if (node.kind === 'call') found.add(node.callee);
    const variable = variableOf(node);
    if (!variable || found.has(variable)) continue;
    found.add(variable);
    mentionedIn(variable.dimensions, found);
  }
  return found;
}

export class Names {
  private readonly things = new Map<Variable | Routine, string>();
  private readonly macros = new Map<string, string>();
  private macroNames: ReadonlySet<string> = new Set();
  private readonly added = new Map<string, string>();
  private readonly written: ReadonlySet<string>;
  private readonly stemFor: (stem: string) => string;
  private readonly given = new Set<string>();

  constructor(
    core: Core,
    private readonly isReserved: IsReserved,
    { namesLocals = true } = {},
  ) {
    this.written = namesIn(core);
    this.stemFor = stemsAvoiding(this.written);
    const lasting = new Set([...publicGlobals(core), ...core.routines, ...core.globals]);
    const namesakes = new Map<string, number>();
    const claim = (name: string): string => this.choose(name, this.given, false, namesakes);
    for (const { name } of core.macros) this.macros.set(name, claim(name));
    this.macroNames = new Set(this.macros.values());
    for (const thing of lasting) this.things.set(thing, claim(thing.name));
    if (namesLocals) for (const routine of everyRoutine(core)) this.nameLocals(routine);
  }

  of(thing: Variable | Routine): string {
    return this.things.get(thing)!;
  }

  ofMacro(name: string): string {
    return this.macros.get(name)!;
  }

  /** A name for one more of the sketch's things, which no other has. */
  claim(wanted: string): string {
    return this.choose(wanted, this.given, false, new Map());
  }

  /** A name for something of the export's own. One stem always gives the same name. */
  add(stem: string): string {
    return remembered(this.added, stem, () => {
      const isTaken = (name: string): boolean =>
        this.given.has(name) || this.isReserved(name, false);
      const name = firstFree(stem, isTaken);
      this.given.add(name);
      return name;
    });
  }

  /** `namesakes` counts the things in scope that wanted the same name, which spares a search. */
  private choose(
    wanted: string,
    taken: Set<string>,
    isLocal: boolean,
    namesakes: Map<string, number>,
  ): string {
    const isReserved = (name: string): boolean => this.isReserved(name, isLocal);
    const stem = [wanted, `${wanted}_`].find((name) => !isReserved(name)) ?? `my_${wanted}_`;
    const isTaken = (name: string): boolean =>
      taken.has(name) ||
      this.macroNames.has(name) ||
      isReserved(name) ||
      (name !== wanted && this.written.has(name));
    const count = namesakes.get(wanted) ?? 0;
    const name = firstFree(stem, isTaken, count);
    namesakes.set(wanted, count + 1);
    taken.add(name);
    this.given.add(name);
    return name;
  }

  private nameLocals({ parameters, body }: Routine): void {
    const outer = [...mentionedIn(body)].flatMap((thing) => this.things.get(thing) ?? []);
    const visible = new Set(outer);
    const namesakes = new Map<string, number>();
    const wantedBy = ({ name, isTemporary }: Variable): string =>
      isTemporary ? this.stemFor(name) : name;
    const declare = (variable: Variable): void => {
      this.things.set(variable, this.choose(wantedBy(variable), visible, true, namesakes));
    };
    const visitScope = (nodes: readonly Node[]): void => {
      for (const node of nodes) {
        if (node.kind === 'declare') declare(node.variable);
        else visitScope(childrenOf(node));
      }
      for (const variable of variablesDeclaredIn(nodes)) {
        visible.delete(this.of(variable));
        namesakes.set(wantedBy(variable), namesakes.get(wantedBy(variable))! - 1);
      }
    };
    parameters.forEach(declare);
    visitScope(body);
  }
}
