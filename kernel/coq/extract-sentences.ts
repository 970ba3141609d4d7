// What extraction reads from the text of a Coq file, and what it takes out of it.
import { codeOf, NAME } from './sentences.ts';

const MODIFIER =
  /(?:Time|Fail|Local|Global|Export|Recursive|Separate|Set|Unset|Print|Reset|Show)\s+/;
const VERB = /Extraction\b|Extract\s+(?:Inductive|Constant|Inlined)\b/;

/** They would swap definitions for another language's text, or write files of their own. */
const EXTRACTION_COMMAND = new RegExp(
  String.raw`(?<=^|\.\s)(\s*(?:[{}]\s*)*)((?:${MODIFIER.source})*(?:${VERB.source}).*?\.(?=\s|$))`,
  'gs',
);

/** Each is a list of such commands, and also loads `Extraction`. */
const EXTRACTION_LIBRARY = /\bExtr(?:O[Cc]aml|Haskell)\w+/g;

/** Everything else stays at its line and column. */
export function withoutExtractionCommands(text: string): string {
  const code = codeOf(text);
  const kept = code
    .replace(
      EXTRACTION_COMMAND,
      (_, before: string, found: string) => before + '\0'.repeat(found.length),
    )
    .replace(/\bRequire\s.*?\.(?=\s|$)/gs, (sentence) =>
      sentence.replace(EXTRACTION_LIBRARY, (name) => 'Extraction'.padEnd(name.length)),
    );
  return text.replace(/[^\n]/g, (unit, at: number) =>
    kept[at] === code[at] ? unit : kept[at].replace('\0', ' '),
  );
}

export function wordsIn(text: string): Set<string> {
  return new Set(codeOf(text).match(new RegExp(NAME, 'gu')));
}

export function coinductivesIn(text: string): Set<string> {
  const found = codeOf(text).matchAll(new RegExp(String.raw`\bCoInductive\s+(${NAME})`, 'gu'));
  return new Set([...found].map(([, name]) => name));
}
