// A gallery as a table, with a row of pictures for each outcome.
import {
  describeOmitted,
  type Exhibit,
  type Gallery,
  printGallery,
} from '../../commands/galleries.ts';
import { grouped } from '../../diagnostics/diagnostics.ts';
import type { Display } from '../protocol/evaluator.ts';
import { asChance, asCode, captioned, escaped, tableOf } from './html.ts';
import { painterOf } from './thumbnails.ts';

const HEADINGS = ['answer', 'times', 'typical', 'least sure'];

export function galleryDisplay(gallery: Gallery): Display {
  const exhibits = gallery.rows.flatMap(({ typical, leastSure }) => [...typical, ...leastSure]);
  const paint = painterOf(
    exhibits.flatMap(({ values }) => values.filter((value) => typeof value !== 'number')),
  );
  const show = ({ values }: Exhibit, caption: string[]): string => {
    const each = values.map((value) => (typeof value === 'number' ? value : paint(value)));
    return captioned(each.length > 1 ? `(${each.join('&thinsp;')})` : `${each[0]}`, caption);
  };
  const rows = gallery.rows.map(({ outcome, count, typical, leastSure }) => [
    asCode(escaped(outcome)),
    grouped(count),
    typical.map((each) => show(each, [])).join(''),
    leastSure.map((each) => show(each, [asChance(each.sureness)])).join(''),
  ]);
  const caption = asCode(escaped(gallery.caption));
  const html = [tableOf(caption, HEADINGS, rows), ...describeOmitted(gallery)];
  return { data: { 'text/html': html.join('\n'), 'text/plain': printGallery(gallery).join('\n') } };
}
