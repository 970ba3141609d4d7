(* checksum.hncp adds up any bytes, modulo 256. It shows how to reason about pointers. *)
Require Import Learned Hncp.

Notation bytes := (Forall (fun b => 0 <= b <= 255)).
Notation total := (fold_right Z.add 0).

(* [p] points to the bytes [l], and [q] to another row, whose one cell is 0. *)
Lemma adds_up p q l g :
  0 <= p < len (memory g) -> 0 <= q < len (memory g) -> p <> q ->
  row (memory g) p = l -> bytes l -> is_int (len l) -> row (memory g) q = [0] ->
  ends (add_up p 0 (len l) q g) (fun _ later =>
    len (memory later) = len (memory g) /\ row (memory later) q = [total l mod 256]).
Proof.
  intros ? ? ? ? Bytes ? ?. unfold add_up. execute.
  invariant
    (fun '(offset, i) later =>
      offset = i /\ 0 <= i <= len l /\ len (memory later) = len (memory g) /\ row (memory later) p = l /\
      exists t, row (memory later) q = [t] /\ 0 <= t <= 255 /\ (t + total (drop i l)) mod 256 = total l mod 256)
    (fun '((_, i) : Z * Z) (_ : globals) => len l - i).
  - repeat split; try easy; [arithmetic|]. exists 0. now rewrite drop_none.
  - intros [offset i] h (-> & ? & ? & P & t & Q & ? & Sum). execute; rewrite ?P, ?Q; try arithmetic.
    + rewrite drop_all in Sum by lia. cbn in Sum. execute. rewrite ?Q. split; [easy|f_equal; lia].
    + assert (0 <= l.[i] <= 255) by (apply (Forall_cell _ _ _ _ Bytes); lia).
      rewrite (drop_cell 0) in Sum by lia. cbn in *. unwrap.
      rewrite len_put, !cell_put by lia. split_tests. repeat split; try easy; try lia.
      eexists. split; [reflexivity|lia].
Qed.

Theorem checks l fuel : bytes l -> len l <= 1000000 ->
  exists final, run fuel [Vector "data" l] = Done 0 final /\ check final = total l mod 256.
Proof.
  intros. start_run. unfold main. execute.
  using_lemma (adds_up 0 1 l).
  intros _ later [? Sum]. execute. now rewrite Sum.
Qed.
