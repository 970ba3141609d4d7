// The library. docs/library.md shows it at work.

export { parse } from './language/parse.ts';
export type { Program } from './dvm/program.ts';
export {
  type Learner,
  train,
  type Training,
  type TrainingProgress,
  type TrainOptions,
} from './learning/train.ts';
export { type Run, run, type RunOptions } from './dvm/run.ts';
export { type DenseRunOptions, runDense } from './dvm/dense/run.ts';
export { trace, type Trace } from './dvm/dense/trace.ts';
export { type DenseTraining, type DenseTrainOptions, trainDense } from './learning/dense/train.ts';
export { DenseTrainer, type DenseTrainerOptions } from './learning/dense/trainer.ts';
export { SoftTrainer, type SoftTrainerOptions } from './learning/network/trainer.ts';
export type { Question, QuestionOptions } from './learning/questions.ts';
export { type Choice, type Sequence, Sequences } from './learning/sequences.ts';
export {
  type Chances,
  type SoftGradient,
  SoftLoss,
  type SoftLossOptions,
} from './learning/soft-loss.ts';
export { traceChart, type TraceChartOptions } from './jupyter/displays/trace-chart.ts';
export { evaluate, type EvaluateOptions, type Evaluation } from './dvm/evaluate.ts';
export type { Cause } from './learning/causes/cause.ts';
export type { Miss } from './dvm/misses.ts';
export type { Verdict } from './dvm/model/model.ts';
export type { Doubt, Rival } from './learning/verdict/doubts.ts';
export type { Evidence } from './learning/verdict/evidence.ts';
export {
  explain,
  type ExplainedDecision,
  type ExplainOptions,
  type Explanation,
} from './targets/explain/explain.ts';
export type { Entry } from './targets/fill/entries.ts';
// `export` is a keyword, so it works as `hncp.export(…)` but cannot be imported bare.
export {
  type Exported,
  type ExportOptions,
  exportProgram,
  exportProgram as export,
  type TargetName,
  nativeStages,
  PROCESSOR_NAMES,
  type ProcessorName,
} from './targets/export.ts';
export { prove, type Proved, type ProveOptions, type Theorem } from './coq/prove.ts';

export type { Globals } from './dvm/binding.ts';
export type { Example, Shaped } from './examples/example.ts';
export { readExamples, readInput } from './examples/read.ts';
export { loadExamples } from './commands/example-files.ts';
export type { Model } from './dvm/model/model.ts';
export { readModel, writeModel } from './learning/model-file.ts';
export { Random } from './learning/random.ts';
export { type Backend, BACKENDS, loadTensorFlow, type Tf } from './dvm/tensorflow.ts';

export { type Diagnostic, HncpError, renderDiagnostic } from './diagnostics/diagnostics.ts';
export type { Source, Span } from './diagnostics/source.ts';

// For command-line programs that are built on HNCP and should behave like `hncp`, as the harness is.
export {
  type Command,
  command,
  type Outcome,
  STATUS,
  UsageError,
  type Workspace,
} from './commands/command.ts';
export { withCoq } from './coq/coqc.ts';
export { findCoq, HOW_TO_GET_COQ } from './coq/installation.ts';
export { orFail, readSource } from './system/files.ts';
export {
  contentAt,
  hashOf,
  makeFolder,
  noticesOfKept,
  together,
  writeFolder,
} from './commands/folders.ts';
export { FORCE } from './commands/options.ts';
export { isWriteProtected, writeText } from './system/writing.ts';
export { PACKAGE_FOLDER, VERSION } from './system/package.ts';
export { runInTerminal } from './commands/terminal.ts';
export { counted, didYouMean, fail, grouped } from './diagnostics/diagnostics.ts';
export { lookalikeIn } from './diagnostics/lookalikes.ts';
export { indented, spaced } from './targets/text/lines.ts';
export { isReserved as isReservedInC } from './targets/c/reserved.ts';
export { fontFiles } from './jupyter/displays/render-png.ts';
export { renderSvg } from './jupyter/displays/render-svg.ts';

// For testing the engines against each other.
export { Binder } from './dvm/binding.ts';
export { ExactEngine } from './dvm/exact/engine.ts';
export { declaredOutcomes } from './dvm/model/model.ts';
export { chooserOf, putToWork } from './dvm/model/policy.ts';
export type { Term } from './core/term.ts';
export { prepareRun } from './dvm/run.ts';
export { printIr } from './dvm/ir/print-ir.ts';
export { parseSyntax } from './language/parse.ts';
export type * as Syntax from './language/syntax.ts';
export { wholeOf } from './diagnostics/source.ts';

// From Coq to Python.
export { coqToJson } from './coq/extract-json.ts';
export { extract, type Extracted } from './coq/extract/extract.ts';
export type * from './coq/extract/miniml.ts';
export { readMiniMl } from './coq/extract/read-miniml.ts';
