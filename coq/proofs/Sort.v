(* The program learned from datasets/sort gives a sorted permutation of any array. *)
Require Import Learned Hncp.

(* Action 0 swaps. Equal neighbours may go either way. *)
Lemma hole_orders p q : is_int p -> is_int q ->
  answers (hole1 p q) (fun action => action = 0 /\ q <= p \/ action <> 0 /\ p <= q).
Proof. decide_hole. Qed.

(* Each cell past [last] is in its final place. *)
Definition settled (l : list Z) (last : Z) :=
  forall p q, 0 <= p <= q -> last < q < len l -> l.[p] <= l.[q].

(* A sweep carries the greatest cell so far up to [last]. *)
Lemma sweep_settles room : forall last i g,
  0 <= i <= last -> last < len (a g) -> is_int last -> last - i < Z.of_nat room ->
  Forall is_int (a g) -> settled (a g) last ->
  (forall k, 0 <= k <= i -> (a g).[k] <= (a g).[i]) ->
  ends (sweep room last i g) (fun _ later => Permutation (a g) (a later) /\ settled (a later) (last - 1)).
Proof.
  induction room as [|room IH]; intros last i g ? ? ? ? Ints Settled Greatest; [lia|]. execute.
  - split; [easy|]. intros p q ? ?.
    destruct (Z.eq_dec q i) as [->|]; [apply Greatest|apply Settled]; lia.
  - using_lemma hole_orders. intros action Order. execute.
    + assert (Same : Permutation (a g) (swapped (a g) i (i + 1))) by (apply swapped_permutes; lia).
      using_lemma IH.
      * now rewrite <- Same.
      * intros p q. rewrite len_swapped, !cell_swapped by lia. intros. split_tests; apply Settled; lia.
      * intros k ?. rewrite !cell_swapped by lia. specialize (Greatest k). split_tests; lia.
      * intros _ later []. now rewrite Same.
    + using_lemma IH; [|easy].
      intros k ?. specialize (Greatest k). destruct (Z.eq_dec k (i + 1)) as [->|]; lia.
Qed.

(* One more cell would overflow the stack of 250,000 calls. *)
Theorem sorts l fuel : Forall is_int l -> len l < 250000 -> len l <= fuel ->
  exists final, run fuel [Vector "a" l] = Done 0 final /\
    Sorted Z.le (a final) /\ Permutation l (a final).
Proof.
  intros Ints ? ?. start_run. unfold main. execute.
  invariant (fun (last : Z) g => last < len l /\ Permutation l (a g) /\ settled (a g) last)
            (fun (last : Z) (_ : globals) => last).
  - repeat split; [lia|easy|intros p q; lia].
  - intros last g (? & Same & Settled). pose proof (Permutation_len _ _ Same). execute.
    + repeat split; [|easy]. apply Sorted_by_cells. intros. apply Settled; lia.
    + using_lemma sweep_settles.
      * now rewrite <- Same.
      * intros k ?. now replace k with 0 by lia.
      * intros _ later []. execute. repeat split; eauto using perm_trans; lia.
Qed.

Example sorts_extremes : exists final,
  run 4 [Vector "a" [2147483647; 0; -2147483648; 0]] = Done 0 final /\
  Sorted Z.le (a final) /\ Permutation [2147483647; 0; -2147483648; 0] (a final).
Proof. apply sorts; repeat constructor; easy. Qed.
