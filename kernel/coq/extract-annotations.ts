// What Coq's extraction drops and a reader wants: the order of a file's definitions, their comments, and
// the names of their parameters.
import type { Source } from '../diagnostics/source.ts';
import type { Coq } from './coqc.ts';
import { type Declaration, declarationsIn, originOf } from './declarations.ts';
import type { Annotation, Annotations } from './extract/miniml.ts';
import { codeOf, commentsIn, NAME, type Piece, sentencesIn } from './sentences.ts';

/**
 * A tactic that prints the parameters of its goal, but for the types and proofs, which extraction erases.
 * The JSON's own names will not do: it changes capitals, numbers namesakes and drops what is unused.
 */
const PRINT_PARAMETERS = `
From Ltac2 Require Import Ltac2.
Ltac2 rec give_type () :=
  hnf;
  match Constr.Unsafe.kind (Control.goal ()) with
  | Constr.Unsafe.Prod _ _ => intro; give_type ()
  | Constr.Unsafe.Sort _ => exact True
  | _ => Control.zero Not_found
  end.
Ltac2 is_erased type :=
  let sort := Std.eval_hnf (Constr.type type) in
  if Constr.equal sort 'Prop then true
  else if Constr.equal sort 'SProp then true
  else
    match Control.case (fun () => constr:(ltac2:(give_type ()) : $type)) with
    | Val _ => true
    | Err _ => false
    end.
Ltac2 rec print_parameters () :=
  hnf;
  match Constr.Unsafe.kind (Control.goal ()) with
  | Constr.Unsafe.Prod binder _ =>
    if is_erased (Constr.Binder.type binder) then ()
    else
      match Constr.Binder.name binder with
      | Some name => Message.print (Message.of_ident name)
      | None => Message.print (Message.of_string "_")
      end;
    intro; print_parameters ()
  | _ => ()
  end.`;

/** Coq 8 lists no declaration for a `Function`, and gives its last parameter another name. */
function functionsIn(source: Source): Declaration[] {
  const opening = new RegExp(String.raw`^Function\s+(${NAME})`, 'u');
  return sentencesIn(source.text).flatMap(({ start, text }) => {
    const [whole, name] = opening.exec(text) ?? [];
    if (!whole) return [];
    const end = start + whole.length;
    return { kind: 'function', name, span: { source, start: end - name.length, end } };
  });
}

async function parametersOf(
  coq: Coq,
  library: string,
  constants: readonly string[],
): Promise<string[][]> {
  const questions = constants.map(
    (name) => `Goal ltac:(let T := type of @${library}.${name} in exact T).
      try (print_parameters ()); Message.print (Message.of_string "."). Abort.`,
  );
  const text = [`Require ${library}.`, PRINT_PARAMETERS, ...questions].join('\n');
  const answers = await coq.compile('HncpParameters', { name: 'the extraction', text });
  return answers.split('.').map((answer) => [...(answer.match(/\S+/g) ?? [])]);
}

/** Without its brackets, the stars that decorate it, and the indentation of its later lines. */
function wordsOf({ text }: Piece): string {
  const [first, ...later] = text.replace(/^\(\*+|\*+\)$/g, '').split(/\r?\n/);
  const filled = later.filter((line) => line.trim());
  const margin = filled.every((line) => /^\s*\*(\s|$)/.test(line)) ? /^\s*\*\s*/ : /^\s*/;
  const worded = filled.filter((line) => line.replace(margin, ''));
  const width = Math.min(...worded.map((line) => margin.exec(line)![0].length));
  return [first.replace(/^\s*\*+\s/, ''), ...later.map((line) => line.slice(width))]
    .join('\n')
    .trim();
}

/** The comments of each declaration. Those of the file as a whole are under `undefined`. */
function commentsByOwner(
  text: string,
  declarations: readonly Declaration[],
): Map<Declaration | undefined, string[]> {
  const [code, sentences] = [codeOf(text), sentencesIn(text)];
  const places = declarations.map(({ span }) => span.start);
  const owned = new Map<Declaration | undefined, string[]>();
  const give = (owner: Declaration | undefined, comment: Piece): unknown =>
    owned.set(owner, [...(owned.get(owner) ?? []), wordsOf(comment)].filter(Boolean));

  for (const comment of commentsIn(text)) {
    const { start, end } = comment;
    const last = places.findLastIndex((place) => place < start);
    const endsLine = code.slice(code.lastIndexOf('\n', start) + 1, start).trim() !== '';
    // Nothing but keywords and attributes stands between it and the next name.
    const leads = last + 1 in places && /^[\s\w|{#[\],]*$/.test(code.slice(end, places[last + 1]));
    const opensFile = start < sentences[0].start;
    const isSetApart = /\n\s*\n/.test(text.slice(end, sentences[0].start));
    const sentence = sentences.findLast((each) => each.start < start);
    const isWithLast = sentence && places[last] >= sentence.start;
    if (opensFile && (isSetApart || !leads)) give(undefined, comment);
    else if (leads && !endsLine) give(declarations[last + 1], comment);
    else if (isWithLast && (endsLine || start < sentence.end)) give(declarations[last], comment);
  }
  return owned;
}

/** `source` has been compiled as `library`. It spells the names `defined`, and Coq has made `constants` of it. */
export async function annotationsOf(
  coq: Coq,
  library: string,
  source: Source,
  defined: readonly string[],
  constants: ReadonlySet<string>,
): Promise<Annotations> {
  const listed = declarationsIn(coq.read(`${library}.glob`), source)
    .filter(({ kind }) => kind !== 'binder' && kind !== 'scheme')
    // A span is worked out each time that it is read.
    .map((each) => ({ ...each }));
  const functions = functionsIn(source).filter(({ span }) =>
    listed.every((each) => each.span.start !== span.start),
  );
  const declarations = [...listed, ...functions].sort(
    (one, other) => one.span.start - other.span.start,
  );
  const placed = defined.map((name) => {
    const own =
      listed.findLast((each) => each.name === name) ??
      functions.find((each) => `.${name}`.endsWith(`.${each.name}`));
    const start = (own ?? originOf(name, listed))?.span.start ?? source.text.length;
    return { name, own, start };
  });
  const computing = placed.filter(({ name, own }) => constants.has(name) && own?.kind !== 'prf');
  const parameters = await parametersOf(
    coq,
    library,
    computing.map(({ name, own }) =>
      own?.kind === 'function' && constants.has(`${name}_equation`) ? `${name}_equation` : name,
    ),
  );
  const comments = commentsByOwner(source.text, declarations);
  return {
    comments: comments.get(undefined) ?? [],
    defined: placed
      .toSorted((one, other) => one.start - other.start)
      .map((each): Annotation => ({
        coqName: each.name,
        comments: (each.own && comments.get(each.own)) ?? [],
        parameters: parameters[computing.indexOf(each)] ?? [],
      })),
  };
}
