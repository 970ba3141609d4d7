(* The program learned from datasets/add gives the sum of any two numbers and a carry. *)
Require Import Learned Hncp.

Notation digits := (Forall (fun d => 0 <= d <= 9)).

(* The least significant digit comes first. *)
Fixpoint number (l : list Z) : Z := match l with [] => 0 | d :: higher => d + 10 * number higher end.

Lemma hole_gives_digit p q c : 0 <= p <= 9 -> 0 <= q <= 9 -> 0 <= c <= 1 ->
  answers (hole1 p q c) (fun d => d = (p + q + c) mod 10).
Proof. decide_hole. Qed.

Lemma hole_gives_carry p q c : 0 <= p <= 9 -> 0 <= q <= 9 -> 0 <= c <= 1 ->
  answers (hole2 p q c) (fun d => d = (p + q + c) / 10).
Proof. decide_hole. Qed.

(* The columns from [i] on add up what stands in them, and leave the others alone. *)
Lemma columns_add room : forall i g,
  0 <= i <= n g -> is_int (n g) -> n g - i < Z.of_nat room ->
  len (x g) = n g -> len (y g) = n g -> len (sum g) = n g ->
  digits (x g) -> digits (y g) -> digits (sum g) -> 0 <= carry g <= 1 ->
  ends (column room i g) (fun _ later =>
    len (sum later) = n g /\ digits (sum later) /\ 0 <= carry later <= 1 /\
    (forall k, k < i -> (sum later).[k] = (sum g).[k]) /\
    number (drop i (sum later) ++ [carry later]) = number (drop i (x g)) + number (drop i (y g)) + carry g).
Proof.
  induction room as [|room IH]; intros i g ? ? ? ? ? ? X Y ? ?; [lia|]. execute.
  - rewrite !drop_all by lia. cbn. intuition lia.
  - assert (0 <= (x g).[i] <= 9) by (apply (Forall_cell _ _ _ _ X); lia).
    assert (0 <= (y g).[i] <= 9) by (apply (Forall_cell _ _ _ _ Y); lia).
    using_lemma hole_gives_digit. intros d Digit. execute.
    using_lemma hole_gives_carry. intros c Carry. execute.
    using_lemma IH; [apply Forall_put; easy || lia|].
    intros _ later (? & ? & ? & Kept & Sum). repeat split; try easy.
    + intros k ?. rewrite Kept, cell_put by lia. now split_tests.
    + rewrite !(drop_cell 0 _ i), Kept, cell_put, Z.eqb_refl by lia. cbn. lia.
Qed.

(* One more column would overflow the stack of 250,000 calls. No loop needs fuel. *)
Theorem adds first second c fuel :
  digits first -> digits second -> 0 <= c <= 1 -> len first = len second -> len first < 249999 ->
  exists final, run fuel [Vector "x" first; Vector "y" second; Scalar "carry" c] = Done 0 final /\
    len (sum final) = len first /\ digits (sum final) /\ 0 <= carry final <= 1 /\
    number (sum final ++ [carry final]) = number first + number second + c.
Proof.
  intros.
  assert (Ints : forall l, digits l -> Forall is_int l) by (apply Forall_impl; intro; arithmetic).
  start_run. unfold main. execute.
  using_lemma columns_add; [now apply Forall_fresh|].
  intros _ final. rewrite !drop_none by easy. intros. execute. tauto.
Qed.

Example adds_99_and_7 : exists final,
  run 0 [Vector "x" [9; 9]; Vector "y" [7; 0]; Scalar "carry" 1] = Done 0 final /\
  len (sum final) = 2 /\ digits (sum final) /\ 0 <= carry final <= 1 /\
  number (sum final ++ [carry final]) = 107.
Proof. apply (adds [9; 9] [7; 0] 1); repeat constructor; easy. Qed.
