// The export to assembly, for any processor.
import type { ExportRequest, Target } from '../target.ts';
import type { Architecture } from './architecture.ts';
import { type Stage, stagesOf } from './pipeline.ts';

export interface NativeTarget extends Target {
  readonly stagesOf: (request: ExportRequest) => Iterable<Stage>;
}

/** The lines of one stage. Later ones are not made. */
export function printStage(stages: Iterable<Stage>, name: string): string[] {
  for (const stage of stages) if (stage.name === name) return stage.print();
  throw new Error(`there is no stage '${name}'`);
}

/** In characters. A shorter sketch is done before V8 has optimised much. */
const LONG_SKETCH = 2 ** 16;

/**
 * Each pass runs once, so what V8 inlines into it takes seconds to compile and comes too late to be of use.
 * The flag holds for the whole process, so it is put back at once.
 */
function withoutInlining<Result>(work: () => Result): Result {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--no-turbo-inlining');
  try {
    return work();
  } finally {
    setFlagsFromString('--turbo-inlining');
  }
}

export function nativeTarget(architecture: Architecture): NativeTarget {
  return {
    computesNetworks: false,
    dropsComments: true,
    stagesOf: (request) => stagesOf(request, architecture),
    print(request) {
      const compile = (): string[] => printStage(stagesOf(request, architecture), 'assembly');
      return request.source.text.length < LONG_SKETCH ? compile() : withoutInlining(compile);
    },
  };
}
