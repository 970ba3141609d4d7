// The export to assembly, for any processor.
import { tuning } from '../../dvm/tuning.ts';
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

export function nativeTarget(architecture: Architecture): NativeTarget {
  return {
    computesNetworks: false,
    dropsComments: true,
    stagesOf: (request) => stagesOf(request, architecture),
    print(request) {
      const compile = (): string[] => printStage(stagesOf(request, architecture), 'assembly');
      const isLong = request.source.text.length >= LONG_SKETCH;
      return isLong && tuning.withoutInlining ? tuning.withoutInlining(compile) : compile();
    },
  };
}
