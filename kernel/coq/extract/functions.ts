// Core → Python, for a whole definition: its returns, and the loop that recursion.ts has planned.
import {
  callsIn,
  childrenOf,
  type Definition,
  isMadeBy,
  isTruth,
  NIL,
  type Term,
  type TermOf,
  termsIn,
  type Variable,
} from './core.ts';
import { Block, type Cursor, Expressions } from './expressions.ts';
import { atom, bare, bracketed, called, type Code, type Statement, tuple } from './layout.ts';
import type { Names } from './names.ts';
import { operation } from './operators.ts';
import { largestOf } from './outline.ts';
import { type Plan, TALLEST } from './recursion.ts';
import type { Walk } from './walks.ts';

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

export interface Written {
  readonly parameters: readonly Code[];
  readonly body: readonly Statement[];
}

/** `coqNames` are those of the parameters, if callers see them. */
export function written(
  definition: Definition,
  names: Names,
  plans: ReadonlyMap<Definition, Plan>,
  coqNames?: readonly string[],
): Written {
  const { looping, gathering, walk, cursors, group, height } = plans.get(definition)!;
  const write = new Expressions(definition, names, plans);
  const top = new Block();
  const parameters = definition.parameters.map((each, at) =>
    coqNames ? write.declareAs(each, coqNames[at], top) : write.declare(each, top),
  );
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
      if (args[at] === parameter || parameter === walk?.list) continue;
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
      if (gathering === 'items' && isMadeBy(term, NIL)) return write.support('_chain', gathered);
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

  /** Ends a turn of a walk from the last item to the first. */
  function keep(term: Term, result: Variable, block: Block): void {
    if (term !== result) block.assign(write.variables.get(result)!, write.value(term, block));
    block.add('continue');
  }

  function finish(term: Term, block: Block): void {
    if (term.kind === 'let') {
      write.bind(term, block);
      finish(term.body, block);
    } else if (term.kind === 'match' && !isCondition(term)) branch(term, block);
    else if (walk?.result) keep(term, walk.result, block);
    else if (!looping.has(term)) block.add('return ', returned(term, block));
    else if (term.kind === 'call') jump(term, block);
    else gather(term, block);
  }

  function addLoop(header: string, value: Code, turn: Term, block: Block): void {
    finish(turn, block);
    const { statements } = block;
    if (statements.at(-1)!.before === 'continue' && statements.length > 1) statements.pop();
    top.add(header, value, block);
  }

  function addFor({ list, item, step, end, result }: Walk): void {
    const whole = write.variables.get(list)!;
    if (result) {
      const first = write.value(end, top);
      top.assign(write.declare(result, top), first);
    }
    const items = result
      ? write.support('reversed', write.support('_items', whole))
      : write.support('_each', whole);
    const block = top.inner();
    addLoop(`for ${write.target(item, block).text} in `, items, step, block);
    if (result) top.add('return ', write.variables.get(result));
    else finish(end, top);
  }

  /** If each turn starts by asking whether to stop, that is the loop's condition. */
  function addWhile(body: Term): void {
    const arms = body.kind === 'match' && body.arms.length === 2 ? body.arms : [];
    const onward = arms.find((arm) => looping.has(arm.body));
    const exit = arms.find((arm) => !looping.has(arm.body));
    if (body.kind === 'match' && onward && exit) {
      const block = top.inner();
      const subject = write.subjectOf(body, block);
      const test = write.test(subject, onward.tag ? onward : exit, Boolean(onward.tag), block);
      if (block.statements.length === 0) {
        write.open(subject, onward, block);
        addLoop('while ', test, onward.body, block);
        write.open(subject, exit, top);
        return finish(exit.body, top);
      }
    }
    addLoop('while ', atom('True'), body, top.inner());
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
  if (walk) addFor(walk);
  else if (looping.size > 0) addWhile(definition.body);
  else finish(definition.body, top);
  return { parameters, body: top.statements };
}

export function functionFor(
  name: string,
  { parameters, body }: Written,
  docstring: readonly Statement[] = [],
): Statement {
  return { before: 'def ', value: called(name, ...parameters), body: [...docstring, ...body] };
}
