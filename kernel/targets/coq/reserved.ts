// The names that Coq and an export's own code keep for themselves. A sketch may hide any other name of
// the standard library, such as `length`.
import { SUPPORT } from './support.ts';

const KEYWORDS = `_ Axiom CoFixpoint Definition Fixpoint Hypothesis IF Parameter Prop SProp Set Theorem Type
  Variable as at by cofix else end exists exists2 fix for forall fun if in let match mod return then using
  where with`;

/** What the export uses of the standard library without its full name. */
const USED = 'None O S Some Z bool false list nat negb positive option true tt unit xH xI xO';

const OWN = `Build_globals Support bindings blank example example_input globals prepare report_of run
  set_written written`;

/** A pattern would take a local of such a name for the constructor. */
const CONSTRUCTORS = `Acc_intro Add_cons Add_head BoolSpecF BoolSpecT CompEq CompEqT CompGt CompGtT CompLt
  CompLtT Eq Exists_cons_hd Exists_cons_tl FOP_cons FOP_nil Forall2_cons Forall2_nil Forall_cons Forall_nil
  Gt I IsNeg IsNul IsPos Lt N0 NoDup_cons NoDup_nil Npos PeanoOne PeanoSucc Z0 Zneg Zpos conj cons eq_refl
  ex_intro ex_intro2 exist exist2 existT existT2 identity_refl inhabits inl inleft inr inright is_eq_true
  le_S le_n left nil or_introl or_intror pair pairT refl_equal refl_id right`;

/** Its definitions, and its constructors, which are all its words in camel case or capitalised. */
function namesInSupport(): string[] {
  const code = SUPPORT.replace(/\(\*[^]*?\*\)/g, '');
  return code.match(/(?<=^(Definition|Fixpoint|Inductive) )\w+|\b[A-Z][a-z]\w+/gm)!;
}

const EVERYWHERE = new Set([...`${KEYWORDS} ${USED} ${OWN}`.split(/\s+/), ...namesInSupport()]);
const IN_PATTERNS = new Set(CONSTRUCTORS.split(/\s+/));

export function isReserved(name: string, isLocal: boolean): boolean {
  return EVERYWHERE.has(name) || (isLocal && IN_PATTERNS.has(name));
}
