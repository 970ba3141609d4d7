// The workspace of one magic. A name means what the notebook holds under it, and otherwise a file,
// relative to the notebook's folder, which is where Jupyter starts the kernel.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Destination, UsageError, type Workspace } from '../../commands/command.ts';
import { FileWorkspace } from '../../commands/file-workspace.ts';
import { STANDARD_STREAM } from '../../commands/files.ts';
import type { Program } from '../../dvm/program.ts';
import type { Example } from '../../examples/example.ts';
import { didYouMean, fail } from '../../language/diagnostics.ts';
import type { Source } from '../../language/source.ts';
import { checkFit, type Model } from '../../learning/model.ts';
import { type Shelf, UNNAMED } from '../shelf.ts';

function looksLikePath(name: string): boolean {
  return name === STANDARD_STREAM || /[./\\]/.test(name);
}

function refuseStandardInput(): never {
  const message = `${STANDARD_STREAM} stands for standard input, which a notebook does not have`;
  throw new UsageError({ message, hint: 'name a cell or a file' });
}

export class NotebookWorkspace implements Workspace {
  private readonly files: FileWorkspace;
  /** Each program's name, or the full path of its file. */
  private readonly names = new Map<Program, string>();

  constructor(
    private readonly shelf: Shelf,
    readonly write: Workspace['write'],
    readonly progress: Workspace['progress'],
    readonly checkpoint: () => void,
    /** Tells the user what was chosen for them. */
    private readonly mention: (line: string) => void,
  ) {
    this.files = new FileWorkspace(write, progress, refuseStandardInput);
  }

  get inputs(): readonly string[] {
    return this.files.inputs;
  }

  program(given: string | undefined): Program {
    const name = given ?? this.shelf.latest;
    const remedy = 'define one in a cell that starts with %%hncp';
    if (name === undefined) {
      throw new UsageError({ message: 'there is no sketch yet', hint: `${remedy} NAME` });
    }
    const program =
      held(this.shelf.sketches, name, 'sketch', `${remedy} ${name}`) ?? this.files.program(name);
    this.names.set(program, this.shelf.sketches.has(name) ? name : resolve(name));
    if (given === undefined && this.shelf.sketches.size > 1) {
      this.mention(
        `using the latest sketch, ${name === UNNAMED ? 'which has no name' : `'${name}'`}`,
      );
    }
    return program;
  }

  async examples(name: string): Promise<Example[]> {
    const remedy = `define them in a cell that starts with %%examples ${name}`;
    return held(this.shelf.examples, name, 'set of examples', remedy) ?? this.files.examples(name);
  }

  input(text: string): Source {
    return this.files.input(text);
  }

  theorems(name: string): Source {
    const remedy = `write them in a cell that starts with %%coq ${name}`;
    return held(this.shelf.theorems, name, 'set of theorems', remedy) ?? this.files.theorems(name);
  }

  model(name: string | undefined, program: Program): Model | undefined {
    if (name === undefined) return this.shelf.rememberedModel(this.names.get(program)!, program);
    const { models } = this.shelf;
    const model =
      held(models, name, 'model', `make it with %train --out ${name}`) ?? models.get(resolve(name));
    if (model) checkFit(model, program.executable, `the model '${name}'`);
    return model ?? this.files.model(name, program);
  }

  modelKeeper(to: Destination, program: Program): (model: Model) => void {
    const name = to.out;
    const own = this.names.get(program)!;
    if (name && name !== own && !looksLikePath(name) && this.shelf.sketches.has(name)) {
      throw new UsageError({
        message: `'${name}' is another sketch, whose model this would replace`,
        hint: 'give --out another name, or leave it out',
      });
    }
    const toFile = name && looksLikePath(name) ? this.files.modelKeeper(to) : undefined;
    return (model) => {
      this.checkpoint();
      if (toFile) toFile(model);
      else if (name) this.shelf.models.set(name, model);
      this.shelf.models.set(own, model);
    };
  }

  textKeeper(to: Destination): ((text: string) => void) | undefined {
    return this.files.textKeeper(to);
  }
}

/** What the notebook holds under `name`, or nothing if a file is meant. */
function held<Thing>(
  things: ReadonlyMap<string, Thing>,
  name: string,
  what: string,
  remedy: string,
): Thing | undefined {
  if (things.has(name) || looksLikePath(name) || existsSync(name)) return things.get(name);
  const others = [...things.keys()].filter((other) => other !== UNNAMED);
  return fail(undefined, `there is no ${what} '${name}'`, didYouMean(name, others) ?? remedy);
}
