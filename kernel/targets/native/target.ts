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

export function nativeTarget(architecture: Architecture): NativeTarget {
  return {
    computesNetworks: false,
    dropsComments: true,
    refusesReals: true,
    stagesOf: (request) => stagesOf(request, architecture),
    print: (request) => printStage(stagesOf(request, architecture), 'assembly'),
  };
}
