// A notebook's text → the same with fresh outputs, as Jupyter would save it after "Run All".
import type { Kernel, KernelMessage } from '@jupyterlab/services';
import { HncpError, type Source } from '../../kernel/index.ts';

interface Output {
  readonly output_type: string;
  name?: string;
  text?: string;
  transient?: { display_id?: string };
}

interface StoredCell {
  readonly cell_type: string;
  readonly source: string | string[];
  readonly metadata: { tags?: string[] };
  execution_count?: number | null;
  outputs?: Output[];
}

interface Notebook {
  readonly cells: StoredCell[];
  readonly metadata: { language_info?: object };
}

/** Marks a cell that is meant to fail. Jupyter's own tools know it too. */
const FAILS = 'raises-exception';

function readNotebook({ name, text }: Source): Notebook {
  try {
    const notebook = JSON.parse(text) as Notebook;
    if (!Array.isArray(notebook.cells)) throw new Error('it has no cells');
    return notebook;
  } catch (error) {
    throw new HncpError({ message: `${name} is no notebook: ${(error as Error).message}` });
  }
}

export function needsCoq(source: Source): boolean {
  return readNotebook(source).cells.some(
    (cell) => cell.cell_type === 'code' && /^%prove\b/m.test([cell.source].flat().join('')),
  );
}

/** Applies a message to the outputs of its cell. */
function record(outputs: Output[], { header, content }: KernelMessage.IIOPubMessage): void {
  const output: Output = { output_type: header.msg_type, ...content };
  const last = outputs.at(-1);
  if (header.msg_type === 'clear_output') outputs.length = 0;
  else if (header.msg_type === 'update_display_data') {
    const shown = outputs.filter(
      ({ transient }) => transient?.display_id === output.transient?.display_id,
    );
    for (const each of shown) Object.assign(each, content);
  } else if (header.msg_type === 'stream' && last && last.name === output.name) {
    last.text += output.text!;
  } else if (!['status', 'execute_input'].includes(header.msg_type)) outputs.push(output);
}

/** A display's id means nothing once its kernel has gone. Keys are sorted, as Jupyter sorts them. */
function asSaved(key: string, value: unknown): unknown {
  if (key === 'transient') return undefined;
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(
    Object.entries(value).sort(([first], [second]) => (first < second ? -1 : 1)),
  );
}

/** Throws at the first cell that fails without being meant to, or the other way round. */
export async function executeNotebook(
  source: Source,
  kernel: Kernel.IKernelConnection,
): Promise<{ cells: number; text: string }> {
  const notebook = readNotebook(source);
  const cells = notebook.cells.filter(({ cell_type }) => cell_type === 'code');
  for (const [at, cell] of cells.entries()) {
    const outputs: Output[] = [];
    const future = kernel.requestExecute({
      code: [cell.source].flat().join(''),
      stop_on_error: false,
    });
    future.onIOPub = (message) => record(outputs, message);
    const { content } = await future.done;
    const place = `code cell ${at + 1} of ${source.name}`;
    const isMeantToFail = cell.metadata.tags?.includes(FAILS) ?? false;
    if (content.status === 'error' && !isMeantToFail) {
      throw new HncpError({
        message: `${place} fails: ${content.evalue}`,
        hint: `if it is meant to, give it the tag ${FAILS}`,
      });
    }
    if (content.status !== 'error' && isMeantToFail) {
      throw new HncpError({ message: `${place} has the tag ${FAILS}, but does not fail` });
    }
    Object.assign(cell, { outputs, execution_count: content.execution_count });
  }
  notebook.metadata.language_info = (await kernel.info).language_info;
  return { cells: cells.length, text: `${JSON.stringify(notebook, asSaved, 1)}\n` };
}
