// Coq's JSON has neither the names that the user wrote nor their modules. So each thing of the user's
// is extracted through a marker: a definition that stands for it, and has its name inside its own.
// A marker that is an axiom stands for a definition that Coq cannot extract.
import type { MiniMl, MlDefinition, MlTerm, MlType, Origin } from './miniml.ts';

const MARKER = /^hncp_(plain|coinductive)((?:_[0-9a-f]+)+)_$/;

export function markerFor(coqName: string, isCoinductive: boolean): string {
  const codes = [...coqName].map((character) => character.codePointAt(0)!.toString(16));
  return `hncp_${isCoinductive ? 'coinductive' : 'plain'}_${codes.join('_')}_`;
}

function coqNameIn(marker: string): string | undefined {
  const codes = MARKER.exec(marker)?.[2].slice(1).split('_');
  return codes && String.fromCodePoint(...codes.map((code) => parseInt(code, 16) % 0x110000));
}

/** Coq may have put a function round it, to drop or to supply arguments. */
function markedBy(term: MlTerm): Omit<Origin, 'coqName'> | undefined {
  if (term.kind === 'lambda') return markedBy(term.body);
  if (term.kind === 'apply') return markedBy(term.callee);
  if (term.kind === 'global') return { kind: 'definition', name: term.name };
  return term.kind === 'construct' ? { kind: 'constructor', name: term.tag } : undefined;
}

function resultOf(type: MlType): MlType {
  return type.kind === 'arrow' ? resultOf(type.to) : type;
}

/** The same program, with `origins` in place of its markers if it has any. */
export function withoutMarkers(program: MiniMl): MiniMl {
  const origins: Origin[] = [];
  let isMarked = false;
  for (const [marker, type] of program.aliases) {
    const coqName = coqNameIn(marker);
    isMarked ||= coqName !== undefined;
    if (!coqName || type.kind !== 'named') continue;
    const kind = marker.startsWith('hncp_coinductive') ? 'coinductive' : 'type';
    origins.push({ kind, name: type.name, coqName });
  }
  const definitions = program.definitions.flatMap((definition): MlDefinition[] => {
    const { name, type, value } = definition;
    const coqName = coqNameIn(name);
    if (!coqName) return [definition];
    isMarked = true;
    if (value.kind === 'unsupported') {
      origins.push({ kind: 'definition', name, coqName });
      return [{ name, type, value: { ...value, what: "a term that Coq's extraction refuses" } }];
    }
    const result = resultOf(type);
    const marked = markedBy(value);
    // The constructor of a type with just one field leaves no trace, but its type does.
    const only = program.inductives.find((each) => 'name' in result && each.name === result.name)
      ?.constructors[0];
    if (marked) origins.push({ ...marked, coqName });
    else if (only) origins.push({ kind: 'constructor', name: only.name, coqName });
    return [];
  });
  const aliases = new Map([...program.aliases].filter(([name]) => !MARKER.test(name)));
  return isMarked ? { ...program, aliases, definitions, origins } : program;
}
