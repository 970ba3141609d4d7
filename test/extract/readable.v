(** * What a reader of the module should find *)

From Coq Require Import List Arith Recdef Lia.
Import ListNotations.

(** Twice a number. *)
Fixpoint double (n : nat) : nat :=
  match n with O => O | S m => S (S (double m)) end.

(* The most that a list may hold. *)
Definition limit := 10.
Definition few := [limit; 2]. (* At the end of a line. *)

(* This is a theorem's. *)
Lemma double_one : double 1 = 2. Proof. (* So is this. *) reflexivity. Qed.

(**
 * A tree of numbers.
 *   - It may be empty.
 *)
Inductive tree :=
  (* The empty one. *)
  | Leaf
  | Node (left : tree) (right : tree). (* Two of them. *)

(* """ + __import__("os").abort() + """ \N{x} \ [a, ] [ , (* nested *) "ends" *)
Definition hostile (Big unused : nat) (H : Big > 0) {A} (P : A -> Prop) (n' lambda : nat) := Big + n' * lambda.

(* A line that is much too long for PEP 8, since it goes on and on, with a	tab and an é, and then has
   https://example.org/a/word/that/is/longer/than/any/line/of/the/module/may/ever/be/at/all/so/it/is/cut *)
Definition wordy (max : nat) (a_parameter_whose_name_is_longer_than_fits : nat) :=
  Nat.max max a_parameter_whose_name_is_longer_than_fits.

Module Inner.
  (* Halves, by a measure. *)
  Function steps (start : nat) {measure (fun n => n) start} : nat :=
    match start with 0 => 0 | S rest => S (steps (rest / 2)) end.
  Proof. intros. pose proof (Nat.div_le_upper_bound rest 2 rest). lia. Defined.
End Inner.

Section Scaled.
  Variable factor : nat.
  Fixpoint scaled (l : list nat) := match l with [] => [] | x :: r => factor * x :: scaled r end.
End Scaled.

Fixpoint total (l : list nat) := match l with [] => 0 | x :: r => x + total r end.

Fixpoint evens (l : list nat) :=
  match l with [] => [] | x :: r => if Nat.even x then x :: evens r else evens r end.

Fixpoint position (y : nat) (l : list nat) (from : nat) :=
  match l with [] => None | x :: r => if x =? y then Some from else position y r (S from) end.

Fixpoint largest (l : list nat) := match l with [] => 0 | x :: r => Nat.max x (largest r) end.

Fixpoint insert (x : nat) (l : list nat) :=
  match l with [] => [x] | y :: r => if x <=? y then x :: l else y :: insert x r end.

Fixpoint sort (l : list nat) := match l with [] => [] | x :: r => insert x (sort r) end.

Fixpoint split_by (p : nat -> bool) (l : list nat) :=
  match l with
  | [] => ([], [])
  | x :: r => let (yes, no) := split_by p r in if p x then (x :: yes, no) else (yes, x :: no)
  end.

(* It may stop early, so it must not start from the end. *)
Fixpoint until_zero (f : nat -> nat) (l : list nat) :=
  match l with [] => 1 | 0 :: _ => 1 | x :: r => f x * until_zero f r end.

(* Its other argument changes, so it cannot start from the end. *)
Fixpoint weighted (w : nat) (l : list nat) :=
  match l with [] => 0 | x :: r => Nat.max (w * x) (weighted (S w) r) end.

(*= nats = List(nat) *)
(*: double nat, nat *)
(*: limit nat *)
(*: few nats *)
(*: wordy nat, nat, nat *)
(*: scaled nat, nats, nats *)
(*: total nats, nat *)
(*: evens nats, nats *)
(*: position nat, nats, nat, Option(nat) *)
(*: largest nats, nat *)
(*: sort nats, nats *)
(*: split_by Functions((lambda n: n % 2 == 0, "Nat.even")), nats, Pair(nats, nats) *)
(*: until_zero Functions((lambda n: n % 2 + 1, "fun n => n mod 2 + 1")), nats, nat *)
(*: weighted nat, nats, nat *)
