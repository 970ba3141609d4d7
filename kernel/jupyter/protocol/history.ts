// The latest cells of this run of the kernel, which consoles recall with the arrow keys.

export type HistoryQuery =
  | { readonly access: 'tail'; readonly count: number }
  | {
      readonly access: 'range';
      readonly session: number;
      readonly start: number;
      readonly stop: number;
    }
  | {
      readonly access: 'search';
      readonly count: number;
      readonly pattern: string;
      readonly unique: boolean;
    };

export interface HistoryEntry {
  readonly line: number;
  readonly input: string;
  readonly output: string | null;
}

/** Nothing is kept from one run to the next, so each is the first. */
export const HISTORY_SESSION = 1;

export const HISTORY_LENGTH = 1000;

export class History {
  readonly #entries: HistoryEntry[] = [];

  add(entry: HistoryEntry): void {
    if (this.#entries.push(entry) > HISTORY_LENGTH) this.#entries.shift();
  }

  /** Oldest first. */
  find(query: HistoryQuery): HistoryEntry[] {
    switch (query.access) {
      case 'tail':
        return last(query.count, this.#entries);
      case 'range':
        // Sessions from 0 down count back from the current one.
        if (query.session !== 0 && query.session !== HISTORY_SESSION) return [];
        return this.#entries.filter(({ line }) => query.start <= line && line < query.stop);
      case 'search': {
        const pattern = [...query.pattern];
        const found = this.#entries.filter(({ input }) => matchesGlob(pattern, [...input]));
        return last(query.count, query.unique ? latestOfEach(found) : found);
      }
    }
  }
}

function last(count: number, entries: HistoryEntry[]): HistoryEntry[] {
  return entries.slice(Math.max(0, entries.length - count));
}

function latestOfEach(entries: HistoryEntry[]): HistoryEntry[] {
  const latest = new Map(entries.map((entry) => [entry.input, entry]));
  return entries.filter((entry) => latest.get(entry.input) === entry);
}

/**
 * Only `*` and `?` are special. Only the latest star is ever given more to match, so that many stars
 * cannot stall the sockets' thread. A regular expression would throw on a long pattern.
 */
function matchesGlob(pattern: readonly string[], text: readonly string[]): boolean {
  let [wanted, afterStar, starEnd] = [0, -1, 0];
  for (let at = 0; at < text.length;) {
    if (pattern[wanted] === '*') [afterStar, starEnd] = [++wanted, at];
    else if (pattern[wanted] === '?' || pattern[wanted] === text[at]) {
      [wanted, at] = [wanted + 1, at + 1];
    } else if (afterStar >= 0) [wanted, at] = [afterStar, ++starEnd];
    else return false;
  }
  return pattern.slice(wanted).every((character) => character === '*');
}
