// What `%run` shows: the input's pictures, if it has any, and then what the terminal would.
import type { Outcome } from '../../commands/command.ts';
import type { RunDetail } from '../../commands/run.ts';
import { Binder } from '../../dvm/binding.ts';
import { firstRealIn } from '../../dvm/ir/ir.ts';
import { isPicture } from '../../dvm/perception/sightings.ts';
import type { Run } from '../../dvm/run.ts';
import { checkRunInput } from '../../examples/read.ts';
import type { Cell } from '../protocol/evaluator.ts';
import { asCode } from './html.ts';
import { excerptAsHtml, excerptAsText, excerptsOf, sightsIn } from './real-inputs.ts';
import { painterOf } from './thumbnails.ts';

function showPictures({ program: { executable }, model, input }: RunDetail, cell: Cell): void {
  if (!input || !firstRealIn(executable.ir)) return;
  const instance = new Binder(executable).bindInput(checkRunInput(input));
  const excerpts = excerptsOf({ executable, model, checkpoint: cell.checkpoint }, instance).filter(
    ({ first }) => isPicture(first.shape),
  );
  if (excerpts.length === 0) return;
  const paint = painterOf(sightsIn(excerpts));
  const html = asCode(excerpts.map((each) => excerptAsHtml(each, paint)).join('<br>'));
  cell.display({
    data: { 'text/html': html, 'text/plain': excerpts.map(excerptAsText).join('\n') },
  });
}

export function showRun({ text, report, detail }: Outcome, cell: Cell): void {
  const { result } = report as Pick<Run, 'result'>;
  showPictures(detail as RunDetail, cell);
  cell.stream('stdout', result === null ? text : `${text}main returned ${result}\n`);
}
