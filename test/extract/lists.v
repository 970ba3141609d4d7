(* Lists, strings, options and functions as values. *)
From Coq Require Import List Arith ZArith Bool String Ascii Recdef Lia Sorting.Mergesort.
Import ListNotations.
Local Open Scope list_scope.

(*= nats = List(nat) *)
(*= step = Functions((lambda n: n + 1, "S"), (lambda n: 2 * n, "Nat.double")) *)
(*= test = Functions((lambda n: n % 2 == 0, "Nat.even"), (lambda n: n > 3, "Nat.ltb 3")) *)
(*= mix = Functions((lambda a, b: a + b, "Nat.add"), (lambda a: lambda b: max(a, b), "Nat.max")) *)

(*: reverse nats, nats *)
Fixpoint reverse_onto {A} (l acc : list A) := match l with [] => acc | x :: r => reverse_onto r (x :: acc) end.
Definition reverse {A} (l : list A) := reverse_onto l [].

(*: total List(Z), Z *)
Definition total := fold_right Z.add 0%Z.

(*: fold mix, nats, nat *)
Definition fold (f : nat -> nat -> nat) l := fold_right f 1 l.

(*: alternate List(Z), Z *)
Fixpoint alternate (l : list Z) : Z := match l with [] => 0 | x :: r => x - alternate r end%Z.

(*: sum_cps nats, nat *)
Fixpoint sum_then {R} (l : list nat) (k : nat -> R) : R :=
  match l with [] => k 0 | x :: r => sum_then r (fun s => k (x + s)) end.
Definition sum_cps l := sum_then l (fun s => s).

(*: by_composing nats, nats *)
Definition by_composing (l : list nat) := fold_right (fun x k acc => k (x :: acc)) (fun acc => acc) l [].

(*: each step, nats, nats *)
Definition each (f : nat -> nat) l := map f l.

(*: keep test, nats, Pair(nats, nats) *)
Definition keep (p : nat -> bool) l := (filter p l, snd (partition p l)).

(*: adders nats, nats *)
Fixpoint closures (l : list nat) (made : list (nat -> nat)) :=
  match l with [] => made | x :: r => closures r ((fun y => x + y * List.length r) :: made) end.
Definition adders l := map (fun f => f 2) (closures l []).

(*: slices nat, nats, Pair(Pair(nats, nats), nat) *)
Definition slices n (l : list nat) := (firstn n l, skipn n l, nth n l 9).

(*: joined nats, nats, nats *)
Definition joined (a b : list nat) := rev a ++ [List.length b] ++ b.

(*: flatten List(nats), nats *)
Definition flatten (l : list (list nat)) := flat_map (fun x => x) l.

(*: unzip List(Pair(nat, boolean)), Pair(nats, List(boolean)) *)
Definition unzip (l : list (nat * bool)) := split l.

(*: numbered List(Z), List(Pair(nat, Z)) *)
Definition numbered (l : list Z) := combine (seq 0 (List.length l)) l.

(*: interleave nat, nats, nats, nats *)
Fixpoint interleave (fuel : nat) (a b : list nat) :=
  match fuel, a with S less, x :: r => x :: interleave less b r | _, _ => b end.

(*: dedup nats, nats *)
Fixpoint dedup l :=
  match l with
  | x :: (y :: _) as r => if x =? y then dedup r else x :: dedup r
  | _ => l
  end.

(*: halves nats, Pair(nats, nats) *)
Fixpoint halves (l : list nat) :=
  match l with x :: y :: r => let (a, b) := halves r in (x :: a, y :: b) | _ => (l, []) end.

(*: merge_sort nats, nats *)
Fixpoint merge (a : list nat) :=
  fix along b :=
    match a, b with
    | [], _ => b
    | _, [] => a
    | x :: xs, y :: ys => if x <=? y then x :: merge xs b else y :: along ys
    end.
Fixpoint sort_within (fuel : nat) l :=
  match fuel, l with
  | S less, _ :: _ :: _ => let (a, b) := halves l in merge (sort_within less a) (sort_within less b)
  | _, _ => l
  end.
Definition merge_sort l := sort_within (List.length l) l.

(*: library_sort nats, nats *)
Definition library_sort := NatSort.sort.

(*: insertion_sort nats, nats *)
Section Insertion.
  Context {A} (before : A -> A -> bool).
  Fixpoint insert x l := match l with y :: r => if before x y then x :: l else y :: insert x r | [] => [x] end.
  Definition sort_by l := fold_right insert [] l.
End Insertion.
Definition insertion_sort := sort_by Nat.leb.

(*: runs nats, List(Pair(nat, nat)) *)
Fixpoint runs l :=
  match l with
  | [] => []
  | x :: r =>
    match runs r with
    | (y, n) :: more => if Nat.eq_dec x y then (y, S n) :: more else (x, 1) :: (y, n) :: more
    | [] => [(x, 1)]
    end
  end.

(*: evens nats, nats *)
(*: odds nats, nats *)
Fixpoint evens (l : list nat) := match l with [] => [] | x :: r => x :: odds r end
with odds (l : list nat) := match l with [] => [] | _ :: r => evens r end.

(*: up nats, nat, nat *)
Fixpoint up (l : list nat) n := match l with [] => n | 0 :: r => down r n | x :: r => up r (n + x) end
with down (l : list nat) n := match l with [] => n | 1 :: r => up r n | x :: r => down r (n - x) end.

(*: subsets nats, nat *)
Fixpoint powerset (l : list nat) := match l with [] => [[]] | x :: r => let p := powerset r in p ++ map (cons x) p end.
Definition subsets l := List.length (filter (fun s => list_sum s <? 9) (powerset l)).

(*: distinct nats, nats *)
Definition distinct := nodup Nat.eq_dec.

(*: same_lists nats, nats, sumbool *)
Definition same_lists := list_eq_dec Nat.eq_dec.

(*: first List(Option(nat)), Option(Option(nat)) *)
Definition first {A} (l : list A) := hd_error l.

(*: depth Option(Option(Option(unit))), nat *)
Definition depth (o : option (option (option unit))) :=
  match o with None => 0 | Some None => 1 | Some (Some None) => 2 | _ => 3 end.

(*: wrap_twice Option(nats), Option(Option(Option(nats))) *)
Definition wrap_twice (o : option (list nat)) := option_map Some (Some o).

(*: all_some List(Option(nat)), Option(nats) *)
Notation "x <- a ;; b" := (match a with Some x => b | None => None end) (at level 60, right associativity).
Fixpoint all_some (l : list (option nat)) :=
  match l with [] => Some [] | o :: r => x <- o ;; xs <- all_some r ;; Some (x :: xs) end.

(*: twice_over step, nat, nat *)
Definition twice {A} (f : A -> A) x := f (f x).
Definition twice_over (f : nat -> nat) := twice twice f.

(*: over nat, nat, nat *)
Definition over a b := nth a [Nat.add; Nat.mul; fun x => Nat.sub (S x)] (fun _ => id) a b.

(*: shout string, string *)
Definition upper c := let n := nat_of_ascii c in if (97 <=? n) && (n <=? 122) then ascii_of_nat (n - 32) else c.
Fixpoint shout s := match s with EmptyString => "!"%string | String c r => String (upper c) (shout r) end.

(*: kind ascii, nat *)
Definition kind c := match c with "a" | "b" => 1 | " " => 2 | "0" => 3 | """" => 4 | _ => 0 end%char.

(*: flip_bit ascii, ascii *)
Definition flip_bit (c : ascii) := let (a, b, c, d, e, f, g, h) := c in Ascii b a (negb c) d e f h g.

(*: command string, nat *)
Definition command s := match s with "" => 1 | "a" => 2 | "ab" => 3 | "b a" => 4 | _ => 0 end%string.

(*: greet string, Pair(string, boolean) *)
Definition greet s :=
  (("A ""long"" greeting, with a \ and an é, that does not fit on one line of Python at all: " ++ s)%string,
   String.eqb s "a" || String.prefix "b" s).

(*: middle string, string *)
Definition middle s := substring 1 (String.length s / 2) s.
