// What Jupyter and its tools are told of the notebook's language.
//
// jupytext and papermill each have a fixed list of languages, to which a kernel cannot add. jupytext
// reads the code of any other language back from Markdown as prose, and papermill cannot write its
// parameters. Scala is the only language on both lists whose comments are C's, so it is the name
// given. Highlighting goes by the other fields, and so stays that of C.
export const LANGUAGE_INFO = {
  /** papermill reads it here, and jupytext from the kernelspec. */
  name: 'scala',
  /** jupytext gives a paired script this ending, and refuses one that it does not know. */
  file_extension: '.scala',
  mimetype: 'text/x-csrc',
  pygments_lexer: 'c',
  codemirror_mode: 'text/x-csrc',
} as const;
