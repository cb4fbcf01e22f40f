// Finds a table's phrases in text. Only the brief's own words are looked up: compiling or indexing a whole table
// would cost a hook milliseconds.
import type { Term, Vocabulary } from "./signals";
import { fold } from "./text";

const KEY = 3;

type Phrase = Readonly<{ text: string; term: Term; leads: boolean }>;

/** The phrases that begin with a key. */
export type Lexicon = (key: string) => readonly Phrase[];

/** A word of one letter is its own key. */
const keyAt = (text: string, at: number): string => text.slice(at, at + (text[at + 1] === " " ? 2 : KEY));

function searchable({ english, terms }: Vocabulary): string {
  const table = Object.entries(terms)
    .map(([term, list]) => `\n${term}:|${english ? list : fold(list)}|`)
    .join("");
  return english ? table : table.replace(/ +/g, " ").replace(/ ?([|^]) ?/g, "$1");
}

function phrasesIn(table: string, key: string): Phrase[] {
  const phrases: Phrase[] = [];
  const ending = key.endsWith(" ") ? [key, `${key.trimEnd()}|`] : [key];
  for (const opening of ending.flatMap((text) => [`|${text}`, `|^${text}`])) {
    for (let at = table.indexOf(opening); at !== -1; at = table.indexOf(opening, at + 1)) {
      const leads = opening[1] === "^";
      const entry = table.slice(at + (leads ? 2 : 1), table.indexOf("|", at + 1));
      const line = table.lastIndexOf("\n", at) + 1;
      const term = table.slice(line, table.indexOf(":", line)) as Term;
      phrases.push({ text: entry.endsWith("*") ? entry.slice(0, -1) : `${entry} `, term, leads });
    }
  }
  return phrases;
}

export function lexiconOf(vocabulary: Vocabulary): Lexicon {
  const table = searchable(vocabulary);
  const known = new Map<string, Phrase[]>();
  return (key) => {
    const phrases = known.get(key) ?? phrasesIn(table, key);
    known.set(key, phrases);
    return phrases;
  };
}

export type Found = Readonly<{
  terms: Set<Term>;
  /** Where the clause's verb stands. */
  start: number;
  /** The words that are in no phrase. */
  rest: readonly string[];
}>;

/** The terms in a clause as `words` gives it. Fillers such as "please" do not count as its first word. */
export function termsIn(clause: string, lexicons: readonly Lexicon[]): Found {
  const terms = new Set<Term>();
  const rest: string[] = [];
  let [start, covered] = [1, 0];
  for (let at = 1; at < clause.length; at = clause.indexOf(" ", at) + 1) {
    let next = start;
    for (const lexicon of lexicons) {
      for (const { text, term, leads } of lexicon(keyAt(clause, at))) {
        if (!clause.startsWith(text, at) || (at !== start && (leads || term === "filler"))) continue;
        covered = Math.max(covered, at + text.length);
        if (term === "filler") next = Math.max(next, at + text.length);
        // The "can" of "can you" asks nothing about what might happen.
        else if (term !== "modal" || at > start) terms.add(term);
      }
    }
    start = next;
    if (at >= covered) rest.push(clause.slice(at, clause.indexOf(" ", at)));
  }
  return { terms, start, rest };
}
