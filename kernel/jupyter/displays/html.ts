// What the displays in HTML share. They set no colour for text, so that it follows the page's theme.

/** Translucent, so that it suits a light theme and a dark one. */
const HIGHLIGHT = 'background-color: rgba(230, 159, 0, 0.35)';

export function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function highlighted(html: string): string {
  return `<b style="${HIGHLIGHT}">${html}</b>`;
}

/** Within `code`, dollar signs are not taken for mathematics. */
export function asCode(html: string): string {
  return `<code style="background-color: transparent; padding: 0">${html}</code>`;
}

/** With the lines of its caption below it, as one word of a line. */
export function captioned(html: string, caption: readonly string[]): string {
  const style = 'display: inline-block; vertical-align: top; text-align: center; margin: 1px 2px';
  return `<span style="${style}">${[html, ...caption].join('<br>')}</span>`;
}

export function unbroken(html: string): string {
  return `<span style="white-space: nowrap">${html}</span>`;
}

/** Small enough to stand below a picture. It is rounded down, so that 100% means sure. */
export function asChance(probability: number): string {
  return `<small>${Math.floor(100 * probability)}%</small>`;
}

function rowOf(tag: 'th' | 'td', cells: readonly string[]): string {
  const opening = `<${tag} style="text-align: left; vertical-align: top">`;
  return `<tr>${cells.map((cell) => `${opening}${cell}</${tag}>`).join('')}</tr>`;
}

/** All that it is given is HTML. */
export function tableOf(
  caption: string,
  headings: readonly string[],
  rows: readonly (readonly string[])[],
): string {
  return [
    '<table style="margin-left: 0">',
    `<caption style="text-align: left; caption-side: top; color: inherit; padding: 6px">${caption}</caption>`,
    `<thead>${rowOf('th', headings)}</thead>`,
    '<tbody>',
    ...rows.map((cells) => rowOf('td', cells)),
    '</tbody></table>',
  ].join('\n');
}
