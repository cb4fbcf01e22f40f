// Finds a table's phrases in text. An index is used, not patterns: compiling those would cost a hook milliseconds.
import type { Term, Vocabulary } from "./signals";
import { fold } from "./text";

const KEY = 3;

type Phrase = Readonly<{ text: string; term: Term; leads: boolean }>;
export type Lexicon = Map<string, Phrase[]>;

/** A word of one letter is its own key. */
const keyAt = (text: string, at: number): string => text.slice(at, at + (text[at + 1] === " " ? 2 : KEY));

const built = new Map<Vocabulary, Lexicon>();

export function lexiconOf(vocabulary: Vocabulary): Lexicon {
  const known = built.get(vocabulary);
  if (known) return known;
  const lexicon: Lexicon = new Map();
  for (const [term, list] of Object.entries(vocabulary.terms) as [Term, string][]) {
    for (const entry of vocabulary.english
      ? list.split("|")
      : fold(list)
          .replace(/ +/g, " ")
          .split(/ ?\| ?/)) {
      const leads = entry[0] === "^";
      const bare = (leads ? entry.slice(1) : entry).trim();
      const text = bare.endsWith("*") ? bare.slice(0, -1) : `${bare} `;
      const key = keyAt(text, 0);
      const bucket = lexicon.get(key);
      if (bucket) bucket.push({ text, term, leads });
      else lexicon.set(key, [{ text, term, leads }]);
    }
  }
  built.set(vocabulary, lexicon);
  return lexicon;
}

export type Found = Readonly<{ terms: Set<Term> /** Where the clause's verb stands. */; start: number }>;

/** The terms in a clause as `words` gives it. Fillers such as "please" do not count as its first word. */
export function termsIn(clause: string, lexicons: readonly Lexicon[]): Found {
  const terms = new Set<Term>();
  let start = 1;
  for (let at = 1; at < clause.length; at = clause.indexOf(" ", at) + 1) {
    let next = start;
    for (const lexicon of lexicons) {
      for (const { text, term, leads } of lexicon.get(keyAt(clause, at)) ?? []) {
        if (!clause.startsWith(text, at) || (at !== start && (leads || term === "filler"))) continue;
        if (term === "filler") next = Math.max(next, at + text.length);
        else terms.add(term);
      }
    }
    start = next;
  }
  return { terms, start };
}
