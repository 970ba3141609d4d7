// Python's names for a module's things. A Coq name is kept if Python can spell it and a line can
// hold it. What is internal starts with an underscore, and local variables never do.
import { firstFree } from '../../core/free-names.ts';
import { remembered } from '../../core/remembered.ts';
import { isKeyword } from '../../targets/python/reserved.ts';
import type { Constructor, Definition } from './core.ts';
import { BUILT_INS, SUPPORT } from './support.ts';

const LONGEST_PUBLIC = 60;
const LONGEST_CLASS = 26;
const LONGEST_INTERNAL = 22;
const LONGEST_PARAMETER = 24;
const LONGEST_LOCAL = 12;

/** PEP 8 forbids them, since they look like digits. */
const AMBIGUOUS = /^[lIO]$/;

/** Coq's extraction writes α as _UU03b1_. */
export function decoded(name: string): string {
  return name.replace(/_UU([0-9a-f]{4,5})_/g, (_, code: string) =>
    String.fromCodePoint(parseInt(code, 16)),
  );
}

export function spelt(name: string, longest: number): string {
  const plain = decoded(name)
    .normalize('NFKC')
    .replaceAll("'", '_prime')
    .replace(/\P{XID_Continue}/gu, '_');
  const short = [...plain].slice(0, longest).join('');
  const word = /^(\p{XID_Start}|_(?!_))/u.test(short) ? short : `x${short}`;
  return isKeyword(word) || AMBIGUOUS.test(word) ? `${word}_` : word;
}

export class Names {
  /** The Python name of each Coq name that had to be changed. */
  readonly aliases = new Map<string, string>();
  readonly classes = new Map<Constructor, string>();
  private readonly taken = new Set<string>();
  private readonly internals = new Map<object, string>();
  private readonly suggestions = new Map<object, string>();
  private readonly used = new Set<string>();

  /** `wanted` has every public Coq name, so that one which is changed takes no other's place. */
  constructor(private readonly wanted: ReadonlySet<string>) {}

  publish(coqName: string, tag?: Constructor): string {
    const isFree = (name: string): boolean =>
      name === coqName ? !isMakeshift(name) : !this.wanted.has(name) && !isInternal(name);
    const isTaken = (name: string): boolean => this.taken.has(name) || !isFree(name);
    const name = firstFree(spelt(coqName, tag ? LONGEST_CLASS : LONGEST_PUBLIC), isTaken);
    const [outermost] = coqName.split('.');
    const wouldHide = outermost === coqName ? this.taken.has(coqName) : this.wanted.has(outermost);
    if (name !== coqName && !wouldHide && !isInternal(outermost) && !outermost.startsWith('__')) {
      this.aliases.set(coqName, name);
    }
    this.taken.add(name);
    if (this.aliases.has(coqName)) this.taken.add(outermost);
    if (tag) this.classes.set(tag, name);
    return name;
  }

  /** If `of` is asked about the definition, it starts from this name and not from the definition's own. */
  suggest(definition: Definition, name: string): void {
    this.suggestions.set(definition, name);
  }

  /** Whether `of` has been asked about it. */
  has(definition: Definition): boolean {
    return this.internals.has(definition);
  }

  /** For a definition, or for anything else that needs a name of its own. */
  of(thing: Pick<Definition, 'name'>): string {
    return remembered(this.internals, thing, () => {
      const wanted = this.suggestions.get(thing) ?? thing.name;
      const stem = `_${spelt(`x${wanted}`, LONGEST_INTERNAL).slice(1).replace(/^_+/, '')}`;
      const name = firstFree(
        stem,
        (each) => each === '_' || this.taken.has(each) || isInternal(each),
      );
      this.taken.add(name);
      return name;
    });
  }

  local(wanted: string, scope: ReadonlySet<string>): string {
    const plain = wanted.replace(/^_+/, '').replace(/'+/g, '').replace(/^l$/, 'xs');
    return firstFree(spelt(plain, LONGEST_LOCAL), (name) => scope.has(name) || this.isGlobal(name));
  }

  /** A parameter that callers see, which stays as near to its Coq name as it can. */
  parameter(coqName: string, scope: ReadonlySet<string>): string {
    const plain = spelt(coqName.replace(/^_+/, ''), LONGEST_PARAMETER);
    const stem = this.isGlobal(plain) ? `${plain}_` : plain;
    return firstFree(stem, (name) => scope.has(name) || this.isGlobal(name));
  }

  /** A built-in or a piece of support, which gives way to a public name. */
  use(name: string): string {
    if (!this.used.has(name)) {
      this.used.add(name);
      this.renamed(SUPPORT[name] ?? '');
    }
    if (!this.taken.has(name)) return name;
    return name.startsWith('_') ? `${name}_` : `_${name}`;
  }

  /** The imports, and then the other pieces of support that have been used. */
  support(): { imports: string[]; pieces: string[][] } {
    const texts = Object.keys(SUPPORT)
      .filter((name) => this.used.has(name))
      .map((name) => this.renamed(SUPPORT[name]));
    const hidden = [...BUILT_INS].filter((name) => this.used.has(name) && this.taken.has(name));
    const isImport = (text: string): boolean => /^(from|import) /.test(text);
    return {
      imports: [
        ...hidden.map((name) => `from builtins import ${name} as _${name}`),
        ...texts.filter(isImport),
      ],
      pieces: texts.filter((text) => !isImport(text)).map((text) => text.split('\n')),
    };
  }

  /** Whether a function's code may need the name, so that no variable may hide it. */
  private isGlobal(name: string): boolean {
    return BUILT_INS.has(name) || [...this.classes.values()].includes(name);
  }

  private renamed(text: string): string {
    return text
      .trim()
      .replace(/""".*?"""|".*?"|#[^\n]*|\.?\w+/gs, (word) =>
        BUILT_INS.has(word) || Object.hasOwn(SUPPORT, word) ? this.use(word) : word,
      );
  }
}

/** What a built-in or a piece of support is called when it has given way. */
function isMakeshift(name: string): boolean {
  if (!name.startsWith('_')) return false;
  const isSupport = name.endsWith('_') && Object.hasOwn(SUPPORT, name.slice(0, -1));
  return isSupport || name === '_Some' || BUILT_INS.has(name.slice(1));
}

function isInternal(name: string): boolean {
  return isMakeshift(name) || (name.startsWith('_') && Object.hasOwn(SUPPORT, name));
}
