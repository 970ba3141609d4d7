// What every export to Coq brings along, in the module `Support`. Only the parts for pointers and for
// types other than `int` may be missing, since the library in coq/ has lemmas about the rest. It comes after the record of globals, whose fields may hide any
// name of the standard library, so it spells those in full unless reserved.ts keeps them.
import { INT_MAX, INT_MIN } from '../../core/operators.ts';
import type { IntegerType } from '../../core/types.ts';
import { LIMITS } from '../../diagnostics/limits.ts';

export const IMPORTS = `From Coq Require Import BinInt List.
From Coq Require String.
Import ListNotations.
Export String.StringSyntax.
Bind Scope string_scope with String.string.
Open Scope bool_scope.
Open Scope Z_scope.
(* A recursive call may stand where no run can reach it, and is then left out. *)
Local Set Warnings "-non-recursive,-non-full-mutual".`;

const actions = (moreFaults: string): string => `Inductive fault :=
  IndexOutOfBounds | DivisionByZero | AssertionFailed | HoleRefused | StackOverflow | BadInput${moreFaults}.

Inductive outcome (A : Type) :=
| Done (value : A) (g : globals)
| Faulted (why : fault) (g : globals)
| OutOfFuel.
Arguments Done {A}.
Arguments Faulted {A}.
Arguments OutOfFuel {A}.

(* A piece of the program: it takes the globals, and gives a value and the new globals. *)
Definition action (A : Type) := globals -> outcome A.

Definition ret {A} (value : A) : action A := fun g => Done value g.
Definition stop {A} (why : fault) : action A := fun g => Faulted why g.
Definition bind {A B} (first : action A) (rest : A -> action B) : action B := fun g =>
  match first g with
  | Done value g => rest value g
  | Faulted why g => Faulted why g
  | OutOfFuel => OutOfFuel
  end.
Notation "'let*' x := first 'in' rest" := (bind first (fun x => rest))
  (at level 200, x pattern, right associativity,
   format "'[v' 'let*'  x  :=  first  'in' '/' rest ']'").
Notation "first ;; rest" := (bind first (fun _ : unit => rest))
  (at level 100, rest at level 200, right associativity, format "'[v' first  ;; '/' rest ']'").

Definition now : action globals := fun g => Done g g.
Definition assign {A} (setter : A -> globals -> globals) (value : A) : action unit := fun g =>
  Done tt (setter value g).
Definition require (holds : bool) (why : fault) : action unit := if holds then ret tt else stop why.`;

const CONTROL = `(* A statement goes on to the next, or jumps: what surrounds it then ends with that result. *)
Inductive flow (A R : Type) := Next (locals : A) | Jump (result : R).
Arguments Next {A R}.
Arguments Jump {A R}.
Definition unless_jumped {A R} (rest : A -> action R) (ending : flow A R) : action R :=
  match ending with Next locals => rest locals | Jump result => ret result end.
Notation "'let+' x := first 'in' rest" := (bind first (unless_jumped (fun x => rest)))
  (at level 200, x pattern, right associativity,
   format "'[v' 'let+'  x  :=  first  'in' '/' rest ']'").

(* How one turn of a loop ends. *)
Inductive turn (A R : Type) := Continue (locals : A) | Break (locals : A) | Leave (result : R).
Arguments Continue {A R}.
Arguments Break {A R}.
Arguments Leave {A R}.

(* The count is binary, so that a generous one costs nothing. *)
Fixpoint turns {A R} (count : positive) (body : A -> action (turn A R)) (last : turn A R)
    : action (turn A R) :=
  match last, count with
  | Continue locals, xH => body locals
  | Continue _, xO half => let* next := turns half body last in turns half body next
  | Continue locals, xI half =>
    let* next := body locals in let* next := turns half body next in turns half body next
  | _, _ => ret last
  end.

(* The body may continue [fuel] times. The locals are those that it changes. *)
Definition loop {A R} (fuel : Z) (locals : A) (body : A -> action (turn A R)) : action (flow A R) :=
  let* last := turns (Z.to_pos (fuel + 1)) body (Continue locals) in
  match last with
  | Continue _ => fun _ => OutOfFuel
  | Break locals => ret (Next locals)
  | Leave result => ret (Jump result)
  end.`;

const INTEGERS = `Definition fits (z : Z) : bool := (${INT_MIN} <=? z) && (z <=? ${INT_MAX}).
Definition wrap (z : Z) : Z := if fits z then z else (z + ${2 ** 31}) mod ${2 ** 32} - ${2 ** 31}.
Definition divisor (z : Z) : action Z := if z =? 0 then stop DivisionByZero else ret z.`;

const ARRAYS = `Definition len {A} (cells : list A) : Z := Z.of_nat (List.length cells).
Fixpoint get {A} (cells : list A) (i : Z) : action A :=
  match cells with
  | [] => stop IndexOutOfBounds
  | first :: others => if i =? 0 then ret first else get others (i - 1)
  end.
Fixpoint put {A} (cells : list A) (i : Z) (value : A) : list A :=
  match cells with
  | [] => []
  | first :: others => if i =? 0 then value :: others else first :: put others (i - 1) value
  end.
Definition set {A} (cells : list A) (i : Z) (value : A) : action (list A) :=
  let* _ := get cells i in ret (put cells i value).
Definition swap (cells : list Z) (i j : Z) : action (list Z) :=
  let* x := get cells i in let* y := get cells j in ret (put (put cells i y) j x).
Definition get2 (rows : list (list Z)) (i j : Z) : action Z := let* row := get rows i in get row j.
Definition set2 (rows : list (list Z)) (i j value : Z) : action (list (list Z)) :=
  let* row := get rows i in let* row := set row j value in ret (put rows i row).

(* A new array begins with the values given, and zeros follow. *)
Definition is_size (size : Z) : bool := (0 <=? size) && (size <=? ${LIMITS.cells}).
Definition padded {A} (zero : A) (size : Z) (values : list A) : list A :=
  values ++ List.repeat zero (Z.to_nat (size - len values)).
Definition array (size : Z) (values : list Z) : action (list Z) :=
  require (is_size size) BadInput ;;
  require (len values <=? size) IndexOutOfBounds ;;
  ret (padded 0 size values).
Definition matrix (height width : Z) (rows : list (list Z)) : action (list (list Z)) :=
  require (is_size height && is_size width && is_size (height * width)) BadInput ;;
  require ((len rows <=? height) && List.forallb (fun row => len row <=? width) rows) IndexOutOfBounds ;;
  ret (padded (padded 0 width []) height (List.map (padded 0 width) rows)).

(* A row of a hole's table has all observed values but the last, and answers from some last one up. *)
Fixpoint look_up (table : list (list Z * Z * list Z)) (key : list Z) (last : Z) : action Z :=
  match table with
  | [] => stop HoleRefused
  | (its_key, from, answers) :: others =>
    if List.list_eq_dec Z.eq_dec its_key key then
      if (from <=? last) && (last <? from + len answers) then get answers (last - from)
      else look_up others key last
    else look_up others key last
  end.`;

const OUTPUT = `Definition printed (g : globals) : list Z := List.rev' (written g).
Definition write (bytes : list Z) : action unit := fun g =>
  Done tt (set_written (List.rev_append bytes (written g)) g).
Definition putchar (c : Z) : action unit := write [c mod 256].
Fixpoint digits_of (most : nat) (z : Z) (later : list Z) : list Z :=
  match most with
  | O => later
  | S most => if z <? 10 then 48 + z :: later else digits_of most (z / 10) (48 + z mod 10 :: later)
  end.
Definition numeral (z : Z) : list Z := (if z <? 0 then [45] else []) ++ digits_of 10 (Z.abs z) [].
Definition print (items : list Z) : action unit :=
  write (List.tl (List.flat_map (fun z => 32 :: numeral z) items) ++ [10]).`;

/** It hides `fits` by the test for the binding `b`. */
function ranges(types: ReadonlyMap<string, IntegerType>): string {
  const cases = [...types].map(([name, { low, high }]) => {
    const test = `(${low} <=? z) && (z <=? ${high})`;
    return `      if String.eqb (name_of b) "${name}" then fun z => ${test} else\n`;
  });
  return types.size > 0 ? `    let fits :=\n${cases.join('')}      fits in\n` : '';
}

const inputs = (
  types: ReadonlyMap<string, IntegerType>,
): string => `(* A value for a global or a macro, under its name in the sketch. *)
Inductive binding :=
| Scalar (name : String.string) (value : Z)
| Vector (name : String.string) (cells : list Z)
| Matrix (name : String.string) (rows : list (list Z)).

Definition name_of (b : binding) : String.string :=
  match b with Scalar name _ | Vector name _ | Matrix name _ => name end.
Fixpoint given (input : list binding) (name : String.string) : option binding :=
  match input with
  | [] => None
  | b :: others => if String.eqb (name_of b) name then Some b else given others name
  end.
Definition is_given (input : list binding) (name : String.string) : bool :=
  if given input name then true else false.

(* Each name is one of the sketch's and comes once, with ${types.size > 0 ? 'integers of its type' : 'integers of 32 bits'} in the right shape. *)
Fixpoint accept (shapes input : list binding) : action unit :=
  match input with
  | [] => ret tt
  | b :: others =>
${ranges(types)}    require (negb (is_given others (name_of b))) BadInput ;;
    require
      match b, given shapes (name_of b) with
      | Scalar _ value, Some (Scalar _ _) => fits value
      | Vector _ cells, Some (Vector _ _) => List.forallb fits cells
      | Matrix _ rows, Some (Matrix _ _) =>
        List.forallb (fun row => (len row =? len (List.hd [] rows)) && List.forallb fits row) rows
      | _, _ => false
      end BadInput ;;
    accept shapes others
  end.

Definition scalar_or (input : list binding) (name : String.string) (own : action Z) :=
  match given input name with Some (Scalar _ value) => ret value | _ => own end.
Definition vector_or (input : list binding) (name : String.string) (own : action (list Z)) :=
  match given input name with Some (Vector _ cells) => ret cells | _ => own end.
Definition matrix_or (input : list binding) (name : String.string) (own : action (list (list Z))) :=
  match given input name with Some (Matrix _ rows) => ret rows | _ => own end.

(* What the input says of an array's length and width, if anything. All that it says must agree. *)
Definition length_in (input : list binding) (name : String.string) : list Z :=
  match given input name with
  | Some (Vector _ cells) => [len cells]
  | Some (Matrix _ rows) => [len rows]
  | _ => []
  end.
Definition width_in (input : list binding) (name : String.string) : list Z :=
  match given input name with Some (Matrix _ (row :: _)) => [len row] | _ => [] end.
Definition size_or (sizes : list Z) (own : action Z) : action Z :=
  match sizes with
  | [] => own
  | size :: others => require (List.forallb (Z.eqb size) others) BadInput ;; ret size
  end.

(* An outcome as [hncp run] would tell it. *)
Inductive report :=
| Ended (result : Z) (final : list binding) (bytes : list Z)
| Stopped (why : fault) (bytes : list Z)
| Unfinished.
Definition report_with (bindings : globals -> list binding) (ending : outcome Z) : report :=
  match ending with
  | Done result g => Ended result (bindings g) (printed g)
  | Faulted why g => Stopped why (printed g)
  | OutOfFuel => Unfinished
  end.`;

/** `named` gives a name that nothing of the sketch's has. */
function pointers(named: (stem: string) => string): string {
  const memory = named('memory');
  const setter = named(`set_${memory}`);
  return `(* The body has a new row of the memory for as long as it runs. *)
Definition ${named('with_row')} {A} (body : Z -> action A) : action A :=
  let* g := now in
  assign ${setter} (${memory} g ++ [[]]) ;;
  let* result := body (len (${memory} g)) in
  let* g := now in
  assign ${setter} (List.removelast (${memory} g)) ;; ret result.
Definition ${named('in_rows')} (height width : Z) (cells : list Z) : list (list Z) :=
  let width := Z.to_nat width in
  (fix from count cells :=
     match count with
     | O => []
     | S count => List.firstn width cells :: from count (List.skipn width cells)
     end) (Z.to_nat height) cells.`;
}

/** `types` are those of the inputs that are no `int`, and `named` is given if there are pointers. */
export function supportFor(
  types: ReadonlyMap<string, IntegerType>,
  named?: (stem: string) => string,
): string {
  return [
    actions(named ? `\n  | ${named('UnrelatedPointers')}` : ''),
    ...[CONTROL, INTEGERS, ARRAYS],
    ...(named ? [pointers(named)] : []),
    OUTPUT,
    inputs(types),
  ].join('\n\n');
}

/** What no export is without. */
export const SUPPORT = supportFor(new Map());
