// The plain extraction of the paper's section 3.5: a class for each constructor, `isinstance` for a
// match, and Python's own recursion. Nothing is special about numbers or lists. It is a baseline for
// one program, and refuses what that does not need, such as functions as values.
import { HncpError } from '../../kernel/index.ts';
import { indented, type MiniMl, type MlTerm, spaced } from '../../kernel/internal.ts';

/** Python's own, and those that flake8 takes for digits. */
const RESERVED = /^(True|False|None|[lIO])$/;
const WIDTH = 79;

function nameFor(name: string): string {
  return name.replaceAll("'", '_').replace(RESERVED, '$&_');
}

function refuse(term: MlTerm): never {
  throw new HncpError({ message: `the structural extraction cannot translate this ${term.kind}` });
}

function classFor(name: string, arity: number): string[] {
  const fields = Array.from({ length: arity }, (_, at) => `field${at}`);
  const slots = `__slots__ = [${fields.map((field) => `"${field}"`).join(', ')}]`;
  const initialiser = [
    `def __init__(self, ${fields.join(', ')}):`,
    ...indented(fields.map((field) => `self.${field} = ${field}`)),
  ];
  return [`class ${nameFor(name)}:`, ...indented(spaced([[slots], arity ? initialiser : []]))];
}

class Translator {
  /** It grows as functions are met. */
  readonly needed: Set<string>;

  constructor(entry: string) {
    this.needed = new Set([entry]);
  }

  definition(name: string, term: MlTerm): string[] {
    if (term.kind !== 'lambda') refuse(term);
    const heading = `def ${nameFor(name)}(${term.parameters.map(nameFor).join(', ')}):`;
    return [heading, ...indented(this.returning(term.body, 1))];
  }

  private returning(term: MlTerm, depth: number): string[] {
    if (term.kind === 'let') {
      const binding = this.line(`${nameFor(term.name)} = `, term.value, '', depth);
      return [...binding, ...this.returning(term.body, depth)];
    }
    if (term.kind !== 'match') return this.line('return ', term, '', depth);
    const { subject, arms } = term;
    const matched = subject.kind === 'local' ? nameFor(subject.name) : 'matched';
    return [
      ...(subject.kind === 'local' ? [] : this.line('matched = ', subject, '', depth)),
      ...arms.flatMap(({ tag, variables, body }, at) => {
        const bindings = variables.flatMap((name, field) =>
          name === '_' ? [] : `${nameFor(name)} = ${matched}${tag ? `.field${field}` : ''}`,
        );
        // Coq has checked that the arms leave nothing out.
        if (!tag || at === arms.length - 1) return [...bindings, ...this.returning(body, depth)];
        const arm = [...bindings, ...this.returning(body, depth + 1)];
        return [`if isinstance(${matched}, ${nameFor(tag)}):`, ...indented(arm)];
      }),
    ];
  }

  /** A call that is too long has a line for each argument. */
  private line(before: string, term: MlTerm, after: string, depth: number): string[] {
    if (term.kind === 'local') return [before + nameFor(term.name) + after];
    if (term.kind !== 'construct' && term.kind !== 'apply') refuse(term);
    const opening = `${before}${term.kind === 'apply' ? this.callee(term.callee) : nameFor(term.tag)}(`;
    const inside = term.args.flatMap((argument) => this.line('', argument, ',', depth + 1));
    const whole = `${opening}${inside.join(' ').slice(0, -1)})${after}`;
    const fits = inside.length === term.args.length && 4 * depth + whole.length <= WIDTH;
    return fits ? [whole] : [opening, ...indented(inside), `)${after}`];
  }

  private callee(term: MlTerm): string {
    if (term.kind !== 'global') refuse(term);
    this.needed.add(term.name);
    return nameFor(term.name);
  }
}

/** A module with the function `entry` and those that it calls. */
export function structuralPython({ inductives, definitions }: MiniMl, entry: string): string {
  const classes = inductives
    .flatMap(({ constructors }) => constructors)
    .map(({ name, fields }) => classFor(name, fields.length));
  const translator = new Translator(entry);
  const functions = [];
  for (const name of translator.needed) {
    const { value } = definitions.find((each) => each.name === name)!;
    functions.push(translator.definition(name, value));
  }
  return `${spaced([...classes, ...functions], 2).join('\n')}\n`;
}
