(* The user's own types and names, numbers, proofs among definitions, and well-founded recursion. *)
From Coq Require Import List Arith ZArith NArith Bool Recdef Lia Program.Wf.
Import ListNotations.

Inductive tree (A : Type) := Leaf | Node (l : tree A) (x : A) (r : tree A).
Arguments Leaf {A}.
Arguments Node {A}.
(*= tree = Data(Leaf=(), Node=(Named("tree"), nat, Named("tree"))) *)
(*= bush = Data(Leaf=(), Node=(Named("bush"), List(nat), Named("bush"))) *)

(*: grow nat, tree, tree *)
Fixpoint grow n t :=
  match t with
  | Leaf => Node Leaf n Leaf
  | Node l x r => match n ?= x with Lt => Node (grow n l) x r | Eq => t | Gt => Node l x (grow n r) end
  end.

(*: height tree, nat *)
Fixpoint height (t : tree nat) := match t with Leaf => 0 | Node l _ r => S (Nat.max (height l) (height r)) end.

(*: mirror tree, tree *)
Fixpoint mirror {A} (t : tree A) := match t with Leaf => Leaf | Node l x r => Node (mirror r) x (mirror l) end.

(*: counted tree, bush *)
Fixpoint counted t := match t with Leaf => Leaf | Node l x r => Node (counted l) (seq 0 x) (counted r) end.

(*: gathered bush, List(nat) *)
Definition gathered : tree (list nat) -> list nat := tree_rect _ _ [] (fun _ a x _ b => a ++ x ++ b).

(*: spine List(nat), tree *)
Definition spine (l : list nat) := fold_left (fun t x => Node t x Leaf) l Leaf.

(*: rotate tree, tree *)
Definition rotate (t : tree nat) :=
  match t with
  | Node (Node (Node a x b) y c) z d | Node a x (Node b y (Node c z d)) => Node (Node a x b) y (Node c z d)
  | other => other
  end.

Theorem mirror_twice : forall A (t : tree A), mirror (mirror t) = t.
Proof. induction t; simpl; congruence. Qed.

Inductive rose := Rose (label : nat) (children : list rose).
(*= rose = Data(Rose=(nat, List(Named("rose")))) *)
(*: weight rose, nat *)
Fixpoint weight (t : rose) := let (n, children) := t in n + list_sum (map weight children).
(*: relabel rose, rose *)
Fixpoint relabel (t : rose) := let (n, children) := t in Rose (S n) (rev (map relabel children)).

Inductive expr := Num (n : Z) | Sub (a b : expr) | If (c : cond) (a : expr)
with cond := Truth (b : bool) | Less (a b : expr) | Not (c : cond).
(*= expr = Data(Num=(Z,), Sub=(Named("expr"),) * 2, If=(Named("cond"), Named("expr"))) *)
(*= cond = Data(Truth=(boolean,), Less=(expr, expr), Not=(Named("cond"),)) *)
(*: eval expr, Z *)
(*: holds cond, boolean *)
Fixpoint eval (e : expr) : Z := match e with Num n => n | Sub a b => eval a - eval b | If c a => if holds c then eval a else 0 end%Z
with holds (c : cond) : bool := match c with Truth b => b | Less a b => (eval a <? eval b)%Z | Not c => negb (holds c) end.

Record account := open_account { owner : nat; history : list Z; frozen : bool }.
(*= account = Data(open_account=(nat, List(Z), boolean)) *)
(*: pay Z, account, account *)
Definition pay z a := if frozen a then a else {| owner := owner a; history := z :: history a; frozen := (z <? 0)%Z |}.
(*: history account, List(Z) *)

Record stack := { contents : list nat }.
(*= stack = Data(Build_stack=(List(nat),)) *)
(*: push nat, stack, stack *)
Definition push n s := {| contents := n :: contents s |}.

(*: either Data(inl=(nat,), inr=(List(nat),)), nat *)
Definition either (s : nat + list nat) := match s with inl n => n | inr l => length l end.

Class Monoid A := { empty : A; join : A -> A -> A }.
#[export] Instance adding : Monoid nat := { empty := 0; join := Nat.add }.
#[export] Instance pairing {A B} `{Monoid A, Monoid B} : Monoid (A * B) :=
  { empty := (empty, empty); join p q := (join (fst p) (fst q), join (snd p) (snd q)) }.
(*: join_all List(Pair(nat, nat)), Pair(nat, nat) *)
Definition join_all (l : list (nat * nat)) := fold_left join l empty.

(*: labelled tree, Pair(tree, nat) *)
Definition state A := nat -> A * nat.
Definition bind {A B} (m : state A) (f : A -> state B) : state B := fun s => let (a, t) := m s in f a t.
Fixpoint label (t : tree nat) : state (tree nat) :=
  match t with
  | Leaf => pair Leaf
  | Node l _ r => bind (label l) (fun a => bind (fun s => (s, S s)) (fun n => bind (label r) (fun b => pair (Node a n b))))
  end.
Definition labelled t := label t 0.

(*: euclid nat, nat, nat *)
Function euclid (a b : nat) {measure id b} : nat := match b with 0 => a | S _ => euclid b (a mod b) end.
Proof. intros; apply Nat.mod_upper_bound; discriminate. Defined.

(*: digits nat, List(nat) *)
Program Fixpoint digits (n : nat) {measure n} : list nat :=
  if le_lt_dec n 1 then [n] else n mod 2 :: digits (n / 2).
Next Obligation. apply (Nat.div_lt n 2); lia. Defined.

(*: triangle nat, nat *)
Definition triangle : nat -> nat :=
  Fix lt_wf _ (fun n => match n with 0 => fun _ => 0 | S m => fun again => S m + again m (le_n _) end).

(*: halved nat, nat *)
Definition half (n : nat) : {h | h <= n}.
Proof. exists (Nat.div2 n). apply Nat.div2_decr; lia. Defined.
Definition halved n := proj1_sig (half n).

(*: is_zero nat, sumbool *)
Definition is_zero (n : nat) : {n = 0} + {n <> 0}.
Proof. decide equality. Defined.

Definition safe_head (l : list nat) : l <> [] -> nat :=
  match l with [] => fun absurd => False_rect _ (absurd eq_refl) | x :: _ => fun _ => x end.

(*: small_ackermann nat, nat *)
Fixpoint ackermann m := match m with 0 => S | S k => fix on n := match n with 0 => ackermann k 1 | S j => ackermann k (on j) end end.
Definition small_ackermann := ackermann 2.

(*: fibonacci nat, nat *)
Fixpoint fibonacci n := match n with S (S m as k) => fibonacci k + fibonacci m | _ => n end.

(*: parity nat, boolean *)
Definition parity :=
  fix even n := match n with 0 => true | S m => odd m end
  with odd n := match n with 0 => false | S m => even m end for odd.

(*: ones positive, N *)
Fixpoint ones p := match p with xH => 1 | xO q => ones q | xI q => N.succ (ones q) end%N.

(*: shape wide, Z *)
Definition shape z := match z with Z0 => Zneg 3 | Zpos p => Zneg p~1 | Zneg (xO p) => Zpos p | Zneg p => Zpos p~0 end.

(*: mixed wide, wide, Z *)
Definition mixed a b := (- (a - (b - 3)) * (-2) ^ 3 + Z.quot a b - Z.rem b a + Z.land a (Z.lor b 5) / 7 + (-3) ^ (a mod 4))%Z.

(*: sign Z, comparison *)
Definition sign z := CompOpp (0 ?= z)%Z.

(*: large Pair(N, Z) *)
Definition large := (N.of_nat (4000 + 70000), (-123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890)%Z).

(*: table List(nat) *)
Definition table := map fibonacci (seq 0 9).

(*: through_vector List(nat), List(nat) *)
Require Vector.
Definition through_vector l := Vector.to_list (Vector.map S (Vector.of_list l)).

(* These only have the names of the library's. *)
(*: add nat, nat, nat *)
Definition add a b := a * 2 + b.
(*= own_list = Data({"Own.nil": (), "Own.cons": (nat, Named("own_list"))}) *)
(*: Own.Nat.sub nat, nat, nat *)
(*: Own.count own_list, nat *)
Module Own.
  Module Nat.
    Fixpoint sub n m := match n, m with S k, S l => sub k l | _, _ => m end.
  End Nat.
  Inductive list (A : Type) := nil | cons (a : A) (l : list A).
  Arguments nil {A}.
  Arguments cons {A}.
  Fixpoint length {A} (l : list A) := match l with nil => 0 | cons _ r => S (length r) end.
  Definition count : list nat -> nat := length.
End Own.

Module Type Size. Parameter size : nat. End Size.
Module Ring (S : Size). Definition next n := (n + 1) mod S.size. End Ring.
Module Five. Definition size := 5. End Five.
(*: Clock.next nat, nat *)
Module Clock := Ring Five.

(*: agrees boolean, boolean, Pair(boolean, boolean) *)
Definition agrees a b := (if bool_dec a true then b else Bool.eqb false b, negb (Bool.eqb a (negb true))).

(* Counting down, which takes one leap, and what only looks like it. *)
(*: monus nat, nat, nat *)
Fixpoint monus a b := match a, b with S a', S b' => monus a' b' | _, _ => a end.
(*: decided nat, nat, sumbool *)
Definition decided : forall a b : nat, {a = b} + {a <> b}. Proof. decide equality. Defined.
(*: sink nat, Z, Z *)
Fixpoint sink n z := match n with 0 => z | S m => if (z =? 0)%Z then Z.of_nat n else sink m (z - 1)%Z end.
(*: stop_at_three nat, nat, nat *)
Fixpoint stop_at_three a b := match a with 0 => b | S a' => if b =? 3 then a else stop_at_three a' (b - 1) end.

(* A function or a pair in one branch, and neither in another. *)
Fixpoint curried n : Type := match n with 0 => nat | S m => nat -> curried m end.
Fixpoint tuple n : Type := match n with 0 => unit | S m => (nat * tuple m)%type end.
(*: add_three nat, nat, nat, nat *)
Definition add_three (a b c : nat) : nat :=
  (fix gather n sum : curried n := match n with 0 => sum | S m => fun x => gather m (sum + x) end) 3 0 a b c.
(*: last_pushed nat, nat *)
Definition last_pushed n :=
  (fix push n size : tuple size -> nat :=
     match n with
     | 0 => match size with 0 => fun _ => 9 | S _ => fst end
     | S m => fun held => push m (S size) (n, held)
     end) n 0 tt.
(*: doublings nat, nat *)
Definition doublings n :=
  (fix double (A : Type) n (x : A) := match n with 0 => 0 | S m => S (double _ m (x, x)) end) nat n 0.

(* Names that Python keeps, needs, or cannot spell. *)
(*: lambda nat, nat *)
Definition lambda (class : nat) := let def := class + 1 in let def := def * def in def + class.
(*: len List(nat), nat *)
Definition len (type : list nat) := let max := length type in Nat.max max 2 + max.
(*: type nat, nat *)
Definition type (l : nat) := l - 1.
(*: next' nat, nat *)
(*: next_prime nat, nat *)
Definition next' x' := let x'' := x' + 1 in x'' * x''.
Definition next_prime x := x + 7.
(*: Σ₁ nat, nat *)
Definition Σ₁ (α : nat) := α + 2.
(*: _run nat, nat *)
Definition _run (_x : nat) := _x + 3.
(*: a_name_that_goes_on_for_so_long_that_no_line_of_python_could_hold_it_together_with_def nat, nat *)
Definition a_name_that_goes_on_for_so_long_that_no_line_of_python_could_hold_it_together_with_def
  (an_argument_that_goes_on_for_so_long_that_no_line_of_python_could_hold_it_at_all : nat) :=
  S an_argument_that_goes_on_for_so_long_that_no_line_of_python_could_hold_it_at_all.

Require Import ExtrOcamlBasic ExtrOcamlNatInt.
Extract Constant add => "(fun a b -> 0)".
Recursive Extraction add.
