// Core → Python, for a term whose value is needed. What an expression cannot hold goes before it,
// as statements. Every term is pure, so the order does not matter.
import {
  type Arm,
  type Definition,
  FALSE,
  isClosure,
  isMadeBy,
  isTruth,
  PAIR,
  type Term,
  type TermOf,
  termsIn,
  TRUE,
  type Variable,
} from './core.ts';
import {
  assignment,
  atom,
  bare,
  bracketed,
  called,
  type Code,
  type Statement,
  string,
  tuple,
} from './layout.ts';
import type { Names } from './names.ts';
import { conditional, isOperator, number, operation, yielded } from './operators.ts';
import { primitive } from './primitives.ts';
import type { Plan } from './recursion.ts';

/** Past this many brackets a part gets a name, so that a line always has room. */
const DEEPEST = 4;

/** A list in three variables: a run of items, a negative index into it, and the list after it. */
export type Cursor = readonly [items: Code, at: Code, rest: Code];

/** Statements so far, and the names that they hold. */
export class Block {
  readonly statements: Statement[] = [];

  constructor(readonly scope = new Set<string>()) {}

  add(before: string, value?: Code, body?: Block): void {
    this.statements.push({ before, value, body: body?.statements });
  }

  assign(targets: Code, value: Code): void {
    this.statements.push(assignment(targets, value));
  }

  inner(): Block {
    return new Block(new Set(this.scope));
  }
}

export class Expressions {
  readonly variables = new Map<Term, Code>();
  readonly cursors = new Map<Term, Cursor>();
  /** Variables that stand for a cursor's tail, which is made only if it is needed whole. */
  readonly tails = new Map<Term, Cursor>();
  private readonly used: ReadonlySet<Term>;

  constructor(
    definition: Definition,
    private readonly names: Names,
    private readonly plans: ReadonlyMap<Definition, Plan>,
  ) {
    this.used = new Set(termsIn(definition.body));
  }

  support(name: string, ...args: readonly Code[]): Code {
    return called(this.names.use(name), ...args);
  }

  fresh(wanted: string, block: Block): Code {
    const name = this.names.local(wanted, block.scope);
    block.scope.add(name);
    return atom(name);
  }

  declare(variable: Variable, block: Block): Code {
    return this.variables.set(variable, this.fresh(variable.name, block)).get(variable)!;
  }

  /** For a parameter that callers see. */
  declareAs(variable: Variable, coqName: string, block: Block): Code {
    const name = this.names.parameter(coqName, block.scope);
    block.scope.add(name);
    return this.variables.set(variable, atom(name)).get(variable)!;
  }

  /** A variable that nothing uses is `_`. */
  target(variable: Variable, block: Block): Code {
    return this.used.has(variable) ? this.declare(variable, block) : atom('_');
  }

  /** Whether `step` may give a generator for it. */
  isDeep(term: Term): boolean {
    if (term.kind !== 'call' || isClosure(term)) return term.kind === 'apply';
    const { callee, args } = term;
    return (
      args.length > callee.parameters.length || (args.length > 0 && this.plans.get(callee)!.isDeep)
    );
  }

  /** The function and the arguments of a call or an application. */
  step(term: TermOf<'call' | 'apply'>, block: Block): [string, ...Code[]] {
    const count = term.kind === 'call' ? term.callee.parameters.length : 0;
    if (term.kind === 'call' && term.args.length === count) {
      return [this.names.of(term.callee), ...this.operands(term.args, block)];
    }
    const closure = term.kind === 'call' ? [{ ...term, args: term.args.slice(0, count) }] : [];
    return [
      this.names.use('_apply'),
      ...this.operands([...closure, ...term.args.slice(count)], block),
    ];
  }

  operands(terms: readonly Term[], block: Block): Code[] {
    return terms.map((term) => this.shallow(this.value(term, block), block));
  }

  value(term: Term, block: Block): Code {
    switch (term.kind) {
      case 'variable':
        if (this.cursors.has(term)) return this.support('_from', ...this.cursors.get(term)!);
        if (this.tails.has(term)) return this.support('_after', ...this.tails.get(term)!);
        return this.variables.get(term)!;
      case 'literal':
        if (typeof term.value === 'bigint') return number(term.value, () => this.names.use('int'));
        return term.value === null ? atom('None') : string(term.value);
      case 'primitive': {
        const args = this.operands(term.args, block);
        return isOperator(term.name)
          ? operation(term.name, args[0], args[1])
          : this.support(term.name, ...args);
      }
      case 'construct':
        return this.construction(term, block);
      case 'prepend':
        return this.list(term.args.slice(0, -1), term.args.at(-1)!, block);
      case 'call':
      case 'apply':
        return this.result(term, block);
      case 'let':
        this.bind(term, block);
        return this.value(term.body, block);
      case 'match':
        return this.choice(term, block);
      case 'absurd':
      case 'local':
        return this.support('_absurd');
    }
  }

  bind({ variable, value }: TermOf<'let'>, block: Block): void {
    const code = this.value(value, block);
    if (this.used.has(variable)) block.assign(this.declare(variable, block), code);
  }

  /** The subject, as a term that costs nothing to use again. Only a test or a pair is used once. */
  subjectOf({ subject, arms }: TermOf<'match'>, block: Block): Term {
    if (isTruth(arms[0].tag) || arms[0].tag === PAIR) return subject;
    if (subject.kind === 'variable' && !this.tails.has(subject)) return subject;
    const named: Variable = {
      kind: 'variable',
      name: subject.kind === 'variable' ? subject.name : 'value',
    };
    const code = this.value(subject, block);
    block.assign(this.declare(named, block), code);
    return named;
  }

  /** Whether the subject is, or with `holds` false is not, made by the arm's constructor. */
  test(subject: Term, { tag }: Arm, holds: boolean, block: Block): Code {
    if (isTruth(tag)) {
      return this.value(holds === (tag === TRUE) ? subject : primitive('not', subject), block);
    }
    const code = this.cursors.get(subject)?.[1] ?? this.value(subject, block);
    if (tag!.form !== 'class') {
      return holds === (tag!.form === 'cons') ? code : operation('not', code);
    }
    const tested = tag!.arity > 0 ? this.support('type', code) : code;
    return operation(holds ? 'is' : 'is not', tested, atom(this.names.classes.get(tag!)!));
  }

  /** Gives the arm's variables their values. */
  open(subject: Term, { tag, variables }: Arm, block: Block): void {
    if (!variables.some((each) => this.used.has(each))) return;
    const cursor = this.cursors.get(subject);
    if (cursor) {
      const [head, tail] = variables;
      this.tails.set(tail, cursor);
      if (this.used.has(head)) {
        block.assign(this.declare(head, block), bracketed(`${cursor[0].text}[`, [cursor[1]], ']'));
      }
      return;
    }
    const whole = this.value(subject, block);
    const targets = variables.map((each) => this.target(each, block));
    if (tag!.form === 'class') block.assign(bare(targets), atom(`${whole.text}._fields`));
    else block.assign(bare(targets), tag!.form === 'cons' ? this.support('_split', whole) : whole);
  }

  private shallow(code: Code, block: Block): Code {
    if (code.depth < DEEPEST) return code;
    const name = this.fresh('part', block);
    block.assign(name, code);
    return name;
  }

  private construction({ tag, args }: TermOf<'construct'>, block: Block): Code {
    if (isTruth(tag)) return atom(tag === TRUE ? 'True' : 'False');
    const fields = this.operands(args, block);
    if (tag.form !== 'class') return args.length > 0 ? tuple(fields) : atom('()');
    const name = this.names.classes.get(tag)!;
    return args.length > 0 ? called(name, ...fields) : atom(name);
  }

  private list(items: readonly Term[], rest: Term, block: Block): Code {
    const characters = items.flatMap((item) =>
      item.kind === 'literal' && typeof item.value === 'string' ? [item.value] : [],
    );
    const isText = characters.length === items.length;
    const after = rest.kind === 'construct' ? [] : this.operands([rest], block);
    if (isText) return this.support('_chain', string(characters.join('')), ...after);
    const codes = this.operands(items, block);
    if (codes.length === 1 && after.length === 1) return this.support('_cons', ...codes, ...after);
    return this.support('_chain', bracketed('[', codes, ']'), ...after);
  }

  private result(term: TermOf<'call' | 'apply'>, block: Block): Code {
    if (term.kind === 'call' && (isClosure(term) || term.args.length === 0)) {
      const name = atom(this.names.of(term.callee));
      const missing = term.callee.parameters.length - term.args.length;
      return missing === 0
        ? name
        : this.support('_closure', name, atom(`${missing}`), ...this.operands(term.args, block));
    }
    const code = called(...this.step(term, block));
    return this.isDeep(term) ? yielded(code) : code;
  }

  private choice(term: TermOf<'match'>, block: Block): Code {
    const subject = this.subjectOf(term, block);
    const { arms } = term;
    if (arms.length === 1) {
      this.open(subject, arms[0], block);
      return this.value(arms[0].body, block);
    }
    // `False if c else x` reads better as `not c and x`.
    const isTurned =
      arms.length === 2 && (isMadeBy(arms[0].body, FALSE) || isMadeBy(arms[1].body, TRUE));
    const tests = arms.slice(0, -1).map((arm) => this.test(subject, arm, !isTurned, block));
    const branches = (isTurned ? arms.toReversed() : arms).map((arm) => {
      const inner = block.inner();
      this.open(subject, arm, inner);
      return { inner, code: this.value(arm.body, inner) };
    });
    const isPlain = ({ inner, code }: (typeof branches)[number]): boolean =>
      inner.statements.length === 0 && code.depth < DEEPEST;
    if (arms.length === 2 && branches.every(isPlain)) {
      return conditional(this.shallow(tests[0], block), branches[0].code, branches[1].code);
    }
    const result = this.fresh('chosen', block);
    branches.forEach(({ inner, code }, at) => {
      inner.assign(result, code);
      block.add(at === 0 ? 'if ' : tests[at] ? 'elif ' : 'else', tests[at], inner);
    });
    return result;
  }
}
