(* The difference of two sorted lists, in the ways that it is commonly written. *)
From Coq Require Import List Arith ZArith Recdef Lia Program.
Import ListNotations.

Inductive difftype := d_minus | d_same | d_plus.
(*= change = List(Pair(Data(d_minus=(), d_same=(), d_plus=()), nat)) *)
(*= change_z = List(Pair(Data(d_minus=(), d_same=(), d_plus=()), Z)) *)

(*: by_measure Pair(List(nat), List(nat)), change *)
Function by_measure (both : list nat * list nat)
    {measure (fun p => length (fst p) + length (snd p)) both} : list (difftype * nat) :=
  match both with
  | ([], []) => []
  | ([], y :: ys) => (d_plus, y) :: by_measure ([], ys)
  | (x :: xs, []) => (d_minus, x) :: by_measure (xs, [])
  | (x :: xs, y :: ys) =>
    if x <? y then (d_minus, x) :: by_measure (xs, y :: ys)
    else if x =? y then (d_same, x) :: by_measure (xs, ys)
    else (d_plus, y) :: by_measure (x :: xs, ys)
  end.
Proof. all: intros; simpl; lia. Defined.

(*: by_nesting List(nat), List(nat), change *)
Fixpoint by_nesting (old new : list nat) : list (difftype * nat) :=
  match old with
  | [] => map (fun y => (d_plus, y)) new
  | x :: xs =>
    (fix along (new : list nat) :=
      match new with
      | [] => map (pair d_minus) old
      | y :: ys =>
        match x ?= y with
        | Lt => (d_minus, x) :: by_nesting xs new
        | Eq => (d_same, x) :: by_nesting xs ys
        | Gt => (d_plus, y) :: along ys
        end
      end) new
  end.

(*: by_compare List(Z), List(Z), change_z *)
Fixpoint by_compare (old : list Z) : list Z -> list (difftype * Z) :=
  fix along new :=
    match old, new with
    | [], [] => []
    | [], y :: ys => (d_plus, y) :: along ys
    | x :: xs, [] => (d_minus, x) :: by_compare xs []
    | x :: xs, y :: ys =>
      match (x ?= y)%Z with
      | Lt => (d_minus, x) :: by_compare xs new
      | Eq => (d_same, x) :: by_compare xs ys
      | Gt => (d_plus, y) :: along ys
      end
    end.

Fixpoint fuelled (fuel : nat) (old new : list nat) : list (difftype * nat) :=
  match fuel, old, new with
  | O, _, _ => []
  | _, [], _ => map (pair d_plus) new
  | _, _, [] => map (pair d_minus) old
  | S less, x :: xs, y :: ys =>
    match lt_eq_lt_dec x y with
    | inleft (left _) => [(d_minus, x)] ++ fuelled less xs new
    | inleft (right _) => [(d_same, x)] ++ fuelled less xs ys
    | inright _ => [(d_plus, y)] ++ fuelled less old ys
    end
  end.

(*: by_fuel List(nat), List(nat), change *)
Definition by_fuel old new := fuelled (length old + length new) old new.

(*: by_program List(nat), List(nat), change *)
Program Fixpoint by_program (old new : list nat) {measure (length old + length new)}
    : list (difftype * nat) :=
  match old, new with
  | [], _ => map (pair d_plus) new
  | _, [] => map (pair d_minus) old
  | x :: xs, y :: ys =>
    if lt_dec x y then (d_minus, x) :: by_program xs new
    else if Nat.eq_dec x y then (d_same, x) :: by_program xs ys
    else (d_plus, y) :: by_program old ys
  end.
Solve All Obligations with (program_simpl; simpl; lia).
