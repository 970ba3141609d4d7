// Core → Python, for a whole definition: its returns, and the loop that recursion.ts has planned.
import {
  callsIn,
  childrenOf,
  type Definition,
  isTruth,
  type Term,
  type TermOf,
  termsIn,
} from './core.ts';
import { Block, type Cursor, Expressions } from './expressions.ts';
import {
  assignment,
  atom,
  bare,
  bracketed,
  called,
  type Code,
  type Statement,
  tuple,
} from './layout.ts';
import type { Names } from './names.ts';
import { operation } from './operators.ts';
import { largestOf } from './outline.ts';
import { type Plan, TALLEST } from './recursion.ts';

/** Whether it reads well as one expression of `and`, `or` and `not`. */
function isCondition(term: Term): boolean {
  const isTest = (part: Term): boolean =>
    part.kind === 'match' &&
    isTruth(part.arms[0].tag) &&
    part.arms.some(({ body }) => body.kind === 'construct' && isTruth(body.tag));
  const isPlain = (part: Term): boolean =>
    isTest(part) || !['match', 'let', 'apply'].includes(part.kind);
  return isTest(term) && callsIn(term).length === 0 && termsIn(term).every(isPlain);
}

/** One side of an assignment to several variables at once. */
function side(codes: readonly Code[]): Code {
  return codes.length === 1 ? codes[0] : bare(codes);
}

/** Its parameters and its statements. */
function written(
  definition: Definition,
  names: Names,
  plans: ReadonlyMap<Definition, Plan>,
): { parameters: Code[]; body: Statement[] } {
  const { looping, gathering, cursors, group, height } = plans.get(definition)!;
  const write = new Expressions(definition, names, plans);
  const top = new Block();
  const parameters = definition.parameters.map((each) => write.declare(each, top));
  const gathered = gathering ? write.fresh(gathering, top) : atom('');
  const spread = (list: Code): Code => {
    const end = atom(names.use('_END'));
    return list.text === '()' ? end : operation('or', list, end);
  };

  /** Handing a parameter on to the next turn does not read it. */
  function isRead(at: number): boolean {
    const parameter = definition.parameters[at];
    const handings = [...looping].filter(
      (term) => term.kind === 'call' && term.args[at] === parameter,
    );
    return termsIn(definition.body).filter((term) => term === parameter).length > handings.length;
  }

  function advance([items, at, rest]: Cursor, block: Block): void {
    const refill = block.inner();
    refill.assign(bare([items, at, rest]), spread(rest));
    block.add(`${at.text} += 1`);
    block.add('if ', operation('not', at), refill);
  }

  function jump({ args }: TermOf<'call'>, block: Block): void {
    const moves: [Code, Code][] = [];
    const advanced = [];
    for (const [at, parameter] of definition.parameters.entries()) {
      if (args[at] === parameter) continue;
      const cursor = write.cursors.get(parameter);
      if (cursor && write.tails.get(args[at]) === cursor) advanced.push(cursor);
      else {
        const [value] = write.operands([args[at]], block);
        moves.push(
          cursor
            ? [tuple(cursor), spread(value)]
            : [isRead(at) ? parameters[at] : atom('_'), value],
        );
      }
    }
    if (moves.length > 0) {
      block.assign(side(moves.map(([target]) => target)), side(moves.map(([, value]) => value)));
    }
    for (const cursor of advanced) advance(cursor, block);
    block.add('continue');
  }

  /** Notes what surrounds the way back into the loop, and goes on along it. */
  function gather(term: Term, block: Block): void {
    const parts = childrenOf(term);
    const at = parts.findLastIndex((each) => looping.has(each));
    const others = write.operands(parts.toSpliced(at, 1), block);
    const note = (method: string, code: Code): void =>
      block.add('', called(`${gathered.text}.${method}`, code));
    if (term.kind === 'construct') {
      note('append', tuple([atom(names.classes.get(term.tag)!), atom(`${at}`), ...others]));
    } else if (gathering === 'total') block.add(`${gathered.text} += `, others[0]);
    else if (term.kind === 'primitive') note('extend', write.support('_items', others[0]));
    else if (others.length === 1) note('append', others[0]);
    else note('extend', bracketed('[', others, ']'));
    finish(parts[at], block);
  }

  /** Each arm ends in a return or a jump, so the largest needs no indenting. */
  function branch(term: TermOf<'match'>, block: Block): void {
    const subject = write.subjectOf(term, block);
    const last = largestOf(term.arms);
    for (const arm of term.arms.filter((each) => each !== last)) {
      const test = write.test(subject, arm.tag ? arm : last, Boolean(arm.tag), block);
      const inner = block.inner();
      write.open(subject, arm, inner);
      finish(arm.body, inner);
      block.add('if ', test, inner);
    }
    write.open(subject, last, block);
    finish(last.body, block);
  }

  function returned(term: Term, block: Block): Code {
    if (gathering) {
      const [value] = write.operands([term], block);
      if (gathering === 'total') {
        return value.text === '0' ? gathered : operation('+', gathered, value);
      }
      return write.support(gathering === 'items' ? '_chain' : '_rebuild', gathered, value);
    }
    if ((term.kind !== 'call' && term.kind !== 'apply') || !write.isDeep(term)) {
      return write.value(term, block);
    }
    const [callee, ...args] = write.step(term, block);
    const isBelow =
      term.kind === 'call' && callee === names.of(term.callee) && !group.includes(term.callee);
    return isBelow && height < TALLEST
      ? called(callee, ...args)
      : write.support('_later', atom(callee), ...args);
  }

  function finish(term: Term, block: Block): void {
    if (term.kind === 'let') {
      write.bind(term, block);
      finish(term.body, block);
    } else if (term.kind === 'match' && !isCondition(term)) branch(term, block);
    else if (!looping.has(term)) block.add('return ', returned(term, block));
    else if (term.kind === 'call') jump(term, block);
    else gather(term, block);
  }

  for (const parameter of cursors) {
    const items = write.variables.get(parameter)!;
    const [at, rest] = ['at', 'rest'].map((part) =>
      write.fresh(`${items.text.slice(0, 7)}_${part}`, top),
    );
    write.cursors.set(parameter, [items, at, rest]);
    top.assign(bare([items, at, rest]), spread(items));
  }
  if (gathering) top.assign(gathered, atom(gathering === 'total' ? '0' : '[]'));
  const body = looping.size > 0 ? top.inner() : top;
  finish(definition.body, body);
  if (body !== top) {
    if (body.statements.at(-1)!.before === 'continue' && body.statements.length > 1) {
      body.statements.pop();
    }
    top.add('while True', undefined, body);
  }
  return { parameters, body: top.statements };
}

export function functionFor(
  name: string,
  definition: Definition,
  names: Names,
  plans: ReadonlyMap<Definition, Plan>,
): Statement {
  const { parameters, body } = written(definition, names, plans);
  return { before: 'def ', value: called(name, ...parameters), body };
}

/** An assignment, after a function that works the value out if one expression cannot. */
export function constantFor(
  name: string,
  definition: Definition,
  names: Names,
  plans: ReadonlyMap<Definition, Plan>,
  convert = (value: Code): Code => value,
): Statement[] {
  const { body } = written(definition, names, plans);
  const { isDeep } = plans.get(definition)!;
  if (body.length === 1 && !isDeep) return [assignment(atom(name), convert(body[0].value!))];
  const maker = called(names.of({ name: `make_${definition.name}` }));
  const value = isDeep ? called(names.use('_run'), maker) : maker;
  return [{ before: 'def ', value: maker, body }, assignment(atom(name), convert(value))];
}
