// The workspace in which every name is a path.
import { parse, type Program } from '../dvm/program.ts';
import type { Example } from '../examples/example.ts';
import { readExamples } from '../examples/read.ts';
import type { Source } from '../language/source.ts';
import { readModel, writeModel } from '../learning/model-file.ts';
import { checkFit, type Model } from '../learning/model.ts';
import { UsageError, type Workspace } from './command.ts';
import { checkWritable, readSource, writeText } from './files.ts';

export class FileWorkspace implements Workspace {
  private readonly inputs = new Set<string>();

  constructor(
    readonly write: Workspace['write'],
    readonly progress: Workspace['progress'],
  ) {}

  program(path: string | undefined): Program {
    if (!path) throw new UsageError({ message: 'name the file that holds the sketch' });
    return parse(this.read(path));
  }

  examples(path: string): Example[] {
    return readExamples(this.read(path));
  }

  theorems(path: string): Source {
    return this.read(path);
  }

  model(path: string | undefined, { executable }: Program): Model | undefined {
    if (path === undefined) return undefined;
    const model = readModel(this.read(path));
    checkFit(model, executable, path);
    return model;
  }

  modelKeeper(path: string | undefined): (model: Model) => void {
    if (!path) throw new UsageError({ message: 'say where the model goes, with --out' });
    const keep = this.textKeeper(path);
    return (model) => keep(writeModel(model));
  }

  textKeeper(path: string): (text: string) => void {
    checkWritable(path, this.inputs);
    return (text) => writeText(path, text);
  }

  private read(path: string): Source {
    this.inputs.add(path);
    return readSource(path);
  }
}
