(* Lemmas and tactics for proofs about an export to Coq, which is compiled first as Learned.v.

   A goal has the form [ends (action g) Q]. [execute] runs the action on symbols until it comes to a call,
   a hole or a loop, where [using_lemma] and [invariant] take over. docs/proving.md lists the rest. *)
From Coq Require Export ZArith List Lia ZifyBool Permutation Sorted.
Export ListNotations.
Require Learned.
Import Learned.Support.
Open Scope Z_scope.

Ltac Zify.zify_post_hook ::= Z.to_euclidean_division_equations.

(* ---- Integers *)

Definition is_int (z : Z) : Prop := -2147483648 <= z <= 2147483647.

Lemma wrap_mod z : wrap z = (z + 2147483648) mod 4294967296 - 2147483648.
Proof. unfold wrap. destruct (fits z) eqn:E; unfold fits in E; lia. Qed.

Lemma wrap_int z : is_int z -> wrap z = z.
Proof. unfold is_int, wrap. destruct (fits z) eqn:E; unfold fits in E; lia. Qed.

Lemma wrap_is_int z : is_int (wrap z).
Proof. rewrite wrap_mod. unfold is_int. lia. Qed.

Lemma all_fit l : Forall is_int l -> forallb fits l = true.
Proof. induction 1 as [|z l H _ IH]; cbn; [|rewrite IH; unfold fits, is_int in *]; lia. Qed.

Lemma all_within low high l :
  Forall (fun z => low <= z <= high) l -> forallb (fun z => andb (low <=? z) (z <=? high)) l = true.
Proof. induction 1 as [|z l H _ IH]; cbn; [|rewrite IH]; lia. Qed.

(* ---- Arrays *)

Fixpoint cell {A} (outside : A) (l : list A) (i : Z) : A :=
  match l with [] => outside | first :: others => if i =? 0 then first else cell outside others (i - 1) end.
Notation "l .[ i ]" := (cell 0 l i) (at level 2, left associativity, format "l .[ i ]").
Notation row := (cell (@nil Z)).

Definition swapped (l : list Z) (i j : Z) := put (put l i l.[j]) j l.[i].

(* The cells before an index, and those from it on. *)
Fixpoint take {A} (i : Z) (l : list A) : list A :=
  match l with [] => [] | first :: others => if i <=? 0 then [] else first :: take (i - 1) others end.
Fixpoint drop {A} (i : Z) (l : list A) : list A :=
  match l with [] => [] | _ :: others => if i <=? 0 then l else drop (i - 1) others end.

Lemma len_nil A : len (@nil A) = 0.
Proof. reflexivity. Qed.
Lemma len_cons A (x : A) l : len (x :: l) = len l + 1.
Proof. unfold len. cbn [length]. lia. Qed.

(* Splits on each test in the goal, and drops the cases that cannot be. *)
Ltac split_tests :=
  repeat match goal with
  | |- context [if ?test then _ else _] =>
    lazymatch test with context [if _ then _ else _] => fail | _ => idtac end;
    destruct test eqn:?; try (exfalso; lia)
  end.

Local Ltac along l i :=
  revert i; induction l as [|first others IH]; intros i; rewrite ?len_nil, ?len_cons; intros;
  [|assert (0 <= len others) by apply Nat2Z.is_nonneg];
  cbn [get put cell take drop]; split_tests; cbn [get put cell take drop]; split_tests; try lia; auto.

Section Arrays.
Context {A : Type} (outside : A).
Implicit Type l : list A.

Lemma len_put l i v : len (put l i v) = len l.
Proof. along l i; rewrite !len_cons, ?IH; reflexivity. Qed.

Lemma get_cell l i : 0 <= i < len l -> get l i = ret (cell outside l i).
Proof. along l i. apply IH. lia. Qed.

Lemma cell_put l i v :
  0 <= i < len l -> forall k, cell outside (put l i v) k = if k =? i then v else cell outside l k.
Proof. along l i; rewrite IH by lia; split_tests; reflexivity. Qed.

Lemma Forall_cell (P : A -> Prop) l i : Forall P l -> 0 <= i < len l -> P (cell outside l i).
Proof. along l i; inversion H; subst; [|apply IH]; auto; lia. Qed.

Lemma Forall_put (P : A -> Prop) l i v : Forall P l -> P v -> Forall P (put l i v).
Proof. along l i; inversion H; auto. Qed.

Lemma put_permutes l i v : 0 <= i < len l -> Permutation (v :: l) (cell outside l i :: put l i v).
Proof.
  along l i; [apply perm_swap|]. rewrite perm_swap, (IH (i - 1)) by lia. apply perm_swap.
Qed.

Lemma take_none l i : i <= 0 -> take i l = [].
Proof. along l i. Qed.
Lemma drop_none l i : i <= 0 -> drop i l = l.
Proof. along l i. Qed.
Lemma drop_all l i : len l <= i -> drop i l = [].
Proof. along l i. apply IH. lia. Qed.
Lemma len_take l i : 0 <= i <= len l -> len (take i l) = i.
Proof. along l i; rewrite ?len_nil, ?len_cons, ?IH; lia. Qed.

Lemma drop_cell l i : 0 <= i < len l -> drop i l = cell outside l i :: drop (i + 1) l.
Proof.
  along l i; [now rewrite drop_none by lia|]. rewrite IH by lia. do 2 f_equal. lia.
Qed.

Lemma take_put l i v : 0 <= i < len l -> take (i + 1) (put l i v) = take i l ++ [v].
Proof.
  along l i; [now rewrite take_none by lia|]. cbn [app]. rewrite <- IH by lia. do 2 f_equal. lia.
Qed.

(* A global that pointers reach is read from the memory by [nth], and a call gives up its rows by [removelast]. *)
Lemma nth_cell l n : nth n l outside = cell outside l (Z.of_nat n).
Proof.
  revert n. induction l as [|first others IH]; intros [|n]; try easy.
  cbn [nth cell]. split_tests. rewrite IH. f_equal. lia.
Qed.

Lemma len_removelast l : 0 < len l -> len (removelast l) = len l - 1.
Proof.
  destruct l as [|last l _] using rev_ind; [easy|]. rewrite removelast_last. unfold len.
  rewrite last_length. lia.
Qed.

Lemma cell_removelast l i : 0 <= i < len l - 1 -> cell outside (removelast l) i = cell outside l i.
Proof.
  along l i; (destruct others; [rewrite len_nil in *; lia|]); cbn [removelast cell] in *; split_tests; auto.
  all: rewrite IH by lia; split_tests; reflexivity.
Qed.

Lemma len_fresh size : 0 <= size -> len (padded outside size []) = size.
Proof. unfold padded, len. cbn [app length]. rewrite repeat_length. lia. Qed.

Lemma Forall_fresh (P : A -> Prop) size : P outside -> Forall P (padded outside size []).
Proof. intros. apply Forall_forall. now intros z ->%repeat_spec. Qed.
End Arrays.

Lemma len_swapped l i j : len (swapped l i j) = len l.
Proof. unfold swapped. now rewrite !len_put. Qed.

Lemma cell_swapped l i j k : 0 <= i < len l -> 0 <= j < len l ->
  (swapped l i j).[k] = l.[if k =? j then i else if k =? i then j else k].
Proof. intros. unfold swapped. rewrite !cell_put by now rewrite ?len_put. now split_tests. Qed.

Lemma swapped_permutes l i j : 0 <= i < len l -> 0 <= j < len l -> Permutation l (swapped l i j).
Proof.
  intros. apply Permutation_cons_inv with l.[j]. rewrite (put_permutes 0 l i) by easy.
  rewrite (put_permutes 0 (put l i _) j), cell_put by now rewrite ?len_put. now split_tests.
Qed.

Lemma Permutation_len {A} (l l' : list A) : Permutation l l' -> len l = len l'.
Proof. intros H%Permutation_length. unfold len. lia. Qed.

Lemma Sorted_by_cells (R : Z -> Z -> Prop) l :
  (forall i, 0 <= i -> i + 1 < len l -> R l.[i] l.[i + 1]) -> Sorted R l.
Proof.
  induction l as [|first others IH]; rewrite ?len_cons; intros H; constructor.
  - apply IH. intros i ? ?. generalize (H (i + 1)). cbn [cell]. split_tests.
    rewrite !Z.add_simpl_r. intros G. apply G; lia.
  - destruct others; constructor. apply (H 0); unfold len; cbn [length]; lia.
Qed.

(* Only an export with pointers has a seventh fault. *)
Local Definition has_memory : bool :=
  ltac:(tryif assert_succeeds (assert fault by constructor 7) then exact true else exact false).

(* [cbn], which in such an export also counts the rows of a known memory and finds them by their numbers. *)
Ltac simplify :=
  cbn; lazymatch eval compute in has_memory with false => idtac | true =>
    let settle term :=
      let value := eval compute in term in
      lazymatch value with Z0 => idtac | Zpos _ => idtac end; progress (change term with value) in
    repeat (match goal with
    | |- context [Zpos ?p - 1 =? 0] => settle (Zpos p - 1)
    | |- context [@len (list Z) ?rows] => lazymatch rows with [] => idtac | _ :: _ => idtac end; settle (len rows)
    end; cbn)
  end.

(* Linear arithmetic that knows the lengths of arrays. *)
Ltac arithmetic :=
  simplify; rewrite ?len_swapped, ?len_put, ?len_cons, ?len_nil; rewrite ?len_fresh by (unfold len in *; lia);
  unfold is_int, fits, is_size, len in *; lia.

(* ---- Runs *)

(* The action has ended, without a fault and within its fuel, in a way that satisfies [Q]. *)
Definition ends {A} (ending : outcome A) (Q : A -> Learned.globals -> Prop) : Prop :=
  match ending with Done value g => Q value g | _ => False end.

Section Rules.
Context {A B : Type}.

Lemma ends_weaken ending (P Q : A -> _ -> Prop) :
  ends ending P -> (forall value g, P value g -> Q value g) -> ends ending Q.
Proof. destruct ending; cbn; auto. Qed.

Lemma ends_done (ending : outcome A) result P :
  ends ending (fun value g => value = result /\ P g) -> exists final, ending = Done result final /\ P final.
Proof. destruct ending; cbn; try easy. intros [-> ?]. eauto. Qed.

Lemma ends_bind (first : action A) (rest : A -> action B) g Q :
  ends (first g) (fun value g => ends (rest value g) Q) -> ends (bind first rest g) Q.
Proof. unfold bind. now destruct (first g). Qed.
End Rules.

Lemma ends_require holds why g (Q : _ -> _ -> Prop) : holds = true -> Q tt g -> ends (require holds why g) Q.
Proof. now intros ->. Qed.

Lemma ends_divisor z g (Q : _ -> _ -> Prop) : z <> 0 -> Q z g -> ends (divisor z g) Q.
Proof. intros. unfold divisor. now split_tests. Qed.

Lemma ends_get {A} (outside : A) l i g (Q : _ -> _ -> Prop) :
  0 <= i < len l -> Q (cell outside l i) g -> ends (get l i g) Q.
Proof. intros. now rewrite (get_cell outside). Qed.

Lemma ends_set {A} l i (v : A) g (Q : _ -> _ -> Prop) :
  0 <= i < len l -> Q (put l i v) g -> ends (set l i v g) Q.
Proof. intros. now apply ends_bind, (ends_get v). Qed.

Lemma ends_swap l i j g (Q : _ -> _ -> Prop) :
  0 <= i < len l /\ 0 <= j < len l -> Q (swapped l i j) g -> ends (swap l i j g) Q.
Proof. intros [] ?. unfold swap. now rewrite !(get_cell 0). Qed.

Lemma ends_loop {A R} (I : A -> Learned.globals -> Prop) (measure : A -> Learned.globals -> Z)
    fuel locals (body : A -> action (turn A R)) g (Q : _ -> _ -> Prop) :
  I locals g -> measure locals g <= fuel ->
  (forall locals g, I locals g -> ends (body locals g) (fun ending later =>
    match ending with
    | Continue next => I next later /\ 0 <= measure next later < measure locals g
    | Break last => Q (Next last) later
    | Leave result => Q (Jump result) later
    end)) ->
  ends (loop fuel locals body g) Q.
Proof.
  intros Holds Enough Keeps.
  pose (within k (ending : turn A R) g := match ending with
    | Continue next => I next g /\ measure next g < k /\ 0 < k
    | Break last => Q (Next last) g
    | Leave result => Q (Jump result) g
    end).
  assert (One : forall k s g, within (1 + k) (Continue s) g -> ends (body s g) (within k)).
  { intros k s h (H & ? & ?). apply (ends_weaken _ _ _ (Keeps s h H)).
    intros [] ?; cbn [within]; intuition lia. }
  assert (Many : forall p k t g, within (Zpos p + k) t g -> ends (turns p body t g) (within k)).
  { induction p as [p IH|p IH|]; intros k [s| |] h H; try exact H; cbn [turns]; [| |now apply One].
    - apply ends_bind, ends_weaken with (within (Zpos p + (Zpos p + k))).
      + apply One. now replace (1 + _) with (Zpos p~1 + k) by lia.
      + intros. eapply ends_bind, ends_weaken; [apply IH; eassumption|auto].
    - apply ends_bind, ends_weaken with (within (Zpos p + k)); [apply IH|auto].
      now replace (_ + _) with (Zpos p~0 + k) by lia. }
  apply ends_bind, ends_weaken with (within 0).
  - apply Many. split; [easy|lia].
  - intros [] ?; cbn; intuition lia.
Qed.

(* The decision changes nothing and gives a value that satisfies [P]. *)
Definition answers (decision : action Z) (P : Z -> Prop) : Prop :=
  forall g, ends (decision g) (fun value later => later = g /\ P value).

Lemma ends_answers decision P g (Q : _ -> _ -> Prop) :
  answers decision P -> (forall value, P value -> Q value g) -> ends (decision g) Q.
Proof. intros H ?. apply (ends_weaken _ _ _ (H g)). intros ? ? [-> ?]. auto. Qed.

(* ---- Tactics *)

(* [cbn] then reads a field through the setters, and leaves the program and its arithmetic alone. *)
Arguments ends : simpl never.
Arguments bind : simpl never.
Arguments ret : simpl never.
Arguments require : simpl never.
Arguments loop : simpl never.
Arguments get : simpl never.
Arguments look_up : simpl never.
Arguments len : simpl never.
Arguments padded : simpl never.
Arguments wrap : simpl never.
Arguments Z.add : simpl never.
Arguments Z.sub : simpl never.
Arguments Z.mul : simpl never.
Arguments Z.of_nat : simpl never.

Ltac unwrap :=
  repeat match goal with
  | |- context [wrap ?z] =>
    lazymatch z with context [wrap _] => fail | _ => rewrite (wrap_int z) by arithmetic end
  end.

(* What is left of a side condition becomes a goal of its own. *)
Ltac side_condition :=
  try solve [assumption | reflexivity | arithmetic | auto using all_fit, all_within
            | apply Forall_cell; [assumption | arithmetic]].

Ltac step :=
  lazymatch goal with |- ends (?action ?g) ?Q =>
    lazymatch action with
    | bind _ _ => apply ends_bind
    | ret ?value => change (Q value g); simplify
    | now => change (Q g g); simplify
    | assign ?setter ?value => change (Q tt (setter value g)); simplify
    | require _ _ => apply ends_require; [side_condition|]
    | divisor _ => apply ends_divisor; [side_condition|]
    | @get Z _ _ => apply (ends_get 0); [side_condition|]
    | @get (list Z) _ _ => apply (ends_get []); [side_condition|]
    | set _ _ _ => apply ends_set; [side_condition|]
    | swap _ _ _ => apply ends_swap; [side_condition|]
    | get2 _ _ _ => unfold get2 at 1
    | set2 _ _ _ _ => unfold set2 at 1
    | array _ _ => unfold array at 1
    | matrix _ _ _ => unfold matrix at 1
    | print _ => unfold print at 1
    | putchar _ => unfold putchar at 1
    | write ?bytes => change (Q tt (Learned.set_written (rev_append bytes (Learned.written g)) g)); simplify
    | Learned.prepare _ =>
      unfold Learned.prepare, Learned.bindings, scalar_or, vector_or, matrix_or, length_in, width_in; cbn
    | match ?room with O => _ | S _ => _ end =>
      destruct room as [|room]; [try (exfalso; lia)|]
    | if ?test then _ else _ => destruct test eqn:?; try (exfalso; arithmetic)
    (* Only an export with pointers defines [with_row], so it is known by its form. *)
    | ?with_row _ (fun _ : Z => _) => unfold with_row at 1; apply ends_bind; step
    end
  end; cbv beta zeta; unwrap.

Ltac execute := simplify; unwrap; repeat step.

(* Begins a proof of [exists final, run fuel input = Done result final /\ …]. *)
Ltac start_run :=
  apply ends_done; unfold Learned.run;
  (* As a numeral, the stack's room would tempt tactics to count it out in unary. *)
  try match goal with |- context [Z.to_nat ?calls] =>
    generalize (Z2Nat.id calls ltac:(lia)); generalize (Z.to_nat calls); let room := fresh "room" in intros room ?
  end;
  execute.

(* Passes a hole or a call by a lemma about it, which may be the hypothesis of an induction. The last goal
   is the rest of the run, with what the lemma says as its premise. *)
Ltac using_lemma lemma :=
  first [eapply ends_answers; [apply lemma|] | eapply ends_weaken; [apply lemma|]];
  simplify; [side_condition..|].

(* [I] and [measure] take the loop's locals and the globals. Gives what is left of three goals: [I] holds
   at first, the fuel is enough, and a turn keeps [I] and lessens the measure. *)
Ltac invariant I measure := apply (ends_loop I measure); simplify; [side_condition..|].

Local Ltac head term := lazymatch term with ?f _ => head f | _ => term end.

(* For a rule of linear arithmetic, with division by constants. *)
Ltac by_cases :=
  lazymatch goal with |- answers ?decision _ => let name := head decision in intro; unfold name end;
  unfold Z.b2z; execute; rewrite ?wrap_mod in *; unfold is_int in *; split_tests;
  try (split; [reflexivity|]); lia.

Lemma first_or_later (P : Z -> Prop) low high :
  P low -> (forall z, Z.succ low <= z <= high -> P z) -> forall z, low <= z <= high -> P z.
Proof. intros ? H z ?. destruct (Z.eq_dec z low) as [->|]; [easy|apply H; lia]. Qed.

(* For anything, if hypotheses [low <= z <= high] leave each observed value at most 256 choices. *)
Ltac by_enumeration :=
  lazymatch goal with
  | H : ?low <= ?z <= ?high |- _ =>
    lazymatch eval vm_compute in (high <? low, high - low <? 256) with
    | (true, _) => exfalso; clear - H; lia
    | (_, true) =>
      revert z H; refine (first_or_later _ low high _ _);
      [|let next := eval vm_compute in (Z.succ low) in change (Z.succ low) with next; intros z H];
      by_enumeration
    end
  | |- answers ?decision _ =>
    assert_fails (idtac; match decision with context [?z] => is_var z end);
    let g := fresh in intro g;
    let ending := eval vm_compute in (decision g) in
    replace (decision g) with ending by (vm_compute; reflexivity);
    split; [reflexivity|lia]
  end.

(* Proves [answers (hole …) P], however the hole is filled. *)
Ltac decide_hole :=
  intros;
  first [solve [by_cases] | solve [by_enumeration]
        | fail 1 "the hole does not answer as stated, or neither arithmetic nor enumeration shows it"].

(* The sketch's names win over the standard library's. *)
Export Learned.
