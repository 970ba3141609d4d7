// Takes each pointer apart into a reference to a whole array and an integer offset, for the stack IR and
// the targets that have no arithmetic on pointers. Afterwards:
//
// - a pointer has no offset but 0, and no row but 0, which makes it see all the cells of its rows as one list;
// - a pointer variable has the type of the cells that it refers to, and a parameter is never addressed;
// - `pointers` has one of three operators: `==` and `!=` ask if the array is the same, and `-` gives 0 if it
//   is and faults if not.
//
// A pointer that never moves gets no offset, and one that always points into the same array is nothing but one.
import { fail } from '../../diagnostics/diagnostics.ts';
import type { Span } from '../../diagnostics/source.ts';
import {
  assignment,
  binary,
  converted,
  isZero,
  joined,
  literal,
  placeOf,
  plus,
  pointerTo,
  storedBy,
  temporary,
} from '../build.ts';
import type {
  Assignment,
  Core,
  Effect,
  Expression,
  Operand,
  Place,
  Pointer,
  Routine,
  Statement,
  Variable,
} from '../core.ts';
import { PointerFlow } from '../pointer-flow.ts';
import { everyNode, usesPointers } from '../queries.ts';
import { rewriteStatements, withOperands, withOwnExpressions, withRoutines } from '../rewrite.ts';
import { INT, INTEGER_TYPES } from '../types.ts';
import { isEffect, operandsOf } from '../walk.ts';
import { withPlainLifetimes } from './lifetimes.ts';

/** What stands for a variable. */
interface Parts {
  readonly array: Variable;
  readonly offset?: Variable;
  /** It is a variable of its own, and not that of another pointer or an array. */
  readonly isOwn: boolean;
  /** The arrays that it may refer to have cells of both signs. */
  readonly isMixed?: boolean;
}

/** Whether code outside the program may call it, so that each of its pointers needs an offset. */
type IsOpen = (routine: Routine) => boolean;

const isSigned = ({ type }: Variable): boolean => type.low < 0;

function partsIn(core: Core, flow: PointerFlow, isOpen: IsOpen): (variable: Variable) => Parts {
  const pointers = [...flow.sources];
  const moves = ({ row, offset }: Pointer): boolean => !isZero(offset) || (!!row && !isZero(row));
  const moved = flow.downstreamOf([
    ...pointers.flatMap(([variable, values]) => (values.some(moves) ? variable : [])),
    ...core.routines
      .filter(isOpen)
      .flatMap(({ parameters }) => parameters.filter((each) => each.pointer)),
  ]);
  const [toSigned, toUnsigned] = [true, false].map((sign) =>
    flow.downstreamOf(flow.arrays.filter((array) => isSigned(array) === sign)),
  );
  const nodes = everyNode(core);
  const strays = new Set(
    nodes.flatMap((node) =>
      node.kind === 'point' && node.value.variable !== node.variable ? node.variable : [],
    ),
  );
  const parts = new Map<Variable, Parts>();
  const partsOf = (variable: Variable): Parts =>
    parts.get(variable) ?? { array: variable, isOwn: false };

  function add(variable: Variable, first?: Variable): void {
    const { name, span, type, dimensions } = variable;
    const [own, other] = isSigned(variable) ? [toSigned, toUnsigned] : [toUnsigned, toSigned];
    const isMixed = own.has(variable) && other.has(variable);
    const shared = first && partsOf(first);
    const isShared =
      shared &&
      !strays.has(variable) &&
      !strays.has(first) &&
      shared.array.dimensions.length === dimensions.length;
    const offset = moved.has(variable)
      ? temporary(isShared ? name : `${name}_at`, span)
      : undefined;
    if (isShared) {
      const named = offset && { ...offset, isTemporary: variable.isTemporary };
      return void parts.set(variable, { ...shared, offset: named, isOwn: false });
    }
    const opposite = INTEGER_TYPES.findLast(
      (each) => each.bytes === type.bytes && each.low < 0 !== isSigned(variable),
    )!;
    parts.set(variable, {
      array: { ...variable, type: other.has(variable) ? opposite : type },
      offset,
      isOwn: true,
      isMixed,
    });
  }

  for (const { parameters } of core.routines) {
    for (const each of parameters) if (each.pointer) add(each);
  }
  for (const node of nodes) {
    if (node.kind === 'declare' && node.variable.pointer) add(node.variable, node.target?.variable);
  }
  return partsOf;
}

export function withReferences(given: Core, isOpen: IsOpen = () => false): Core {
  if (!usesPointers(given)) return given;
  const core = withPlainLifetimes(given);
  const partsOf = partsIn(core, new PointerFlow(core), isOpen);

  function offsetOf({ variable, row, offset, span }: Pointer): Expression {
    const own = variable && partsOf(variable).offset;
    const start = own ? { ...placeOf(own), span } : literal(0, span);
    if (!row) return plus(start, offset);
    const rows = plus(start, row);
    return plus(
      isZero(rows)
        ? rows
        : binary(converted(rows, INT), '*', converted(variable!.dimensions[1], INT)),
      offset,
    );
  }

  function referenceOf({ variable, row, to, span }: Pointer): Pointer {
    const zero = literal(0, span);
    const array = variable && partsOf(variable).array;
    return {
      kind: 'pointer',
      variable: array,
      row: row && zero,
      offset: zero,
      to: { ...to, type: array?.type ?? to.type },
      span,
    };
  }

  function cellOf(place: Place): Place {
    const {
      variable,
      indexes: [first, ...rest],
      span,
    } = place;
    if (!variable.pointer) return place;
    const index = offsetOf(pointerTo(variable, span, first));
    return { ...place, variable: partsOf(variable).array, indexes: [index, ...rest] };
  }

  /** For a cell that is about to be changed. */
  function targetOf(place: Place): Place {
    if (!partsOf(place.variable).isMixed) return cellOf(operandsIn(place));
    const hint = 'give the arrays one type';
    return fail(
      place.span,
      `'${place.variable.name}' may point to signed or to unsigned cells, so it cannot change them`,
      hint,
    );
  }

  function compare(node: Expression & { kind: 'pointers' }): Expression {
    const { operator, span } = node;
    const [left, right] = [node.left, node.right].map(referenceOf);
    const [first, second] = [node.left, node.right].map((side) => converted(offsetOf(side), INT));
    const offsets = (from: Expression): Expression =>
      operator === '-' && isZero(second) ? from : { ...binary(from, operator, second), span };
    if (left.variable === right.variable) return offsets(first);
    if (operator !== '==' && operator !== '!=') {
      return offsets(plus(first, { ...node, operator: '-', left, right }));
    }
    const arrays: Expression = { ...node, left, right };
    return isZero(first) && isZero(second)
      ? arrays
      : joined(operator === '==' ? '&&' : '||', [offsets(first), arrays]);
  }

  function expression(whole: Expression): Expression {
    const node = operandsIn(whole);
    if (node.kind === 'place') return converted(cellOf(node), node.variable.type);
    if (node.kind === 'pointers') return compare(node);
    if (node.kind !== 'call') return node;
    const operands = node.operands.flatMap((operand, at): Operand[] => {
      if (operand.kind !== 'pointer') return [operand];
      const hasOffset = partsOf(node.callee.parameters[at]).offset;
      return hasOffset
        ? [referenceOf(operand), converted(offsetOf(operand), INT)]
        : [referenceOf(operand)];
    });
    return { ...node, operands };
  }

  function operandsIn<Part extends Operand | Effect>(node: Part): Part {
    return withOperands(
      node,
      operandsOf(node).map((part) =>
        part.kind === 'pointer' ? operandsIn(part) : expression(part),
      ),
    );
  }

  /** The offset is set first, since finding it may use the old reference. */
  function setting(
    variable: Variable,
    given: Pointer | undefined,
    span: Span,
    declares: boolean,
  ): Statement[] {
    const { array, offset, isOwn } = partsOf(variable);
    const value = given && operandsIn(given);
    const position = converted(value ? offsetOf(value) : literal(0, span), INT);
    const target = value && referenceOf(value);
    const statements: Statement[] = [];
    if (offset && declares) {
      statements.push({
        kind: 'declare',
        variable: offset,
        cells: [{ indexes: [], value: position }],
        span,
      });
    } else if (offset) statements.push({ ...moving(placeOf(offset), position), span });
    if (isOwn && declares) {
      statements.push({ kind: 'declare', variable: array, cells: [], target, span });
    } else if (isOwn && target!.variable !== array) {
      statements.push({ kind: 'point', variable: array, value: target!, span });
    }
    return statements;
  }

  function effect(node: Effect): Statement[] {
    if (node.kind === 'point') return setting(node.variable, node.value, node.span, false);
    if (node.kind === 'swap') {
      const [left, right] = [node.left, node.right].map(targetOf);
      if (left.variable.type.low === right.variable.type.low) return [{ ...node, left, right }];
      return fail(node.span, 'swap needs two values of one type');
    }
    if (node.kind !== 'assign') return [operandsIn(node)];
    const place = targetOf(node.place);
    if (place.variable.type.low === node.place.variable.type.low) {
      return [{ ...node, place, value: expression(node.value) }];
    }
    return [{ ...assignment(place, expression(storedBy(node))), span: node.span }];
  }

  function statement(node: Statement): Statement[] {
    if (isEffect(node)) return effect(node);
    if (node.kind === 'declare' && node.variable.pointer) {
      return setting(node.variable, node.target, node.span, true);
    }
    const own = withOwnExpressions(node, expression);
    return [
      node.kind === 'for'
        ? { ...(own as typeof node), step: node.step.flatMap(effect) as typeof node.step }
        : own,
    ];
  }

  /** An addressed parameter becomes a local variable, which a new parameter gives its first value. */
  function changed(routine: Routine): Pick<Routine, 'parameters' | 'body'> {
    const copies: Statement[] = [];
    const parameters = routine.parameters.flatMap((variable) => {
      const { array, offset } = partsOf(variable);
      if (!variable.isAddressed) return offset ? [array, offset] : array;
      const passed = temporary(`${variable.name}_given`, variable.span, variable.type);
      copies.push({
        kind: 'declare',
        variable,
        cells: [{ indexes: [], value: placeOf(passed) }],
        span: variable.span,
      });
      return passed;
    });
    return { parameters, body: [...copies, ...rewriteStatements(routine.body, statement)] };
  }

  return withRoutines(core, changed);
}

/** `at = at + 1` is `at += 1`. */
function moving(place: Place, value: Expression): Assignment {
  const isRelative =
    value.kind === 'binary' &&
    value.left.kind === 'place' &&
    value.left.variable === place.variable;
  return isRelative
    ? { ...assignment(place, value.right), operator: value.operator }
    : assignment(place, value);
}
