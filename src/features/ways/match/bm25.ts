// Matching by meaning with no model: BM25 over stems, scaled so that one threshold holds for 10 ways and for 500.
import type { Rules } from "../way";
import { isCommon, pairsOf, stemsOf } from "./words";

/** A score from 0 to 1, and the stems behind it. */
export type Scored = Readonly<{ way: number; score: number; terms: readonly string[] }>;

export const THRESHOLD = 0.5;

const K1 = 1.2;
const B = 0.3;
/** The length, in terms, that is neither rewarded nor penalised. Fixed, so that a way's score does not move with its neighbours'. */
const USUAL_LENGTH = 40;
/** With fewer ways than this, a word that two of them share would count for too little. */
const SMALLEST_CORPUS = 50;
const COMMON_WEIGHT = 0.25;
const PROSE_WEIGHT = 0.5;
const SUBJECT_WEIGHT = 2.5;
const PHRASE_WEIGHT = 2;
/** The evidence that scores 0.5 for a prompt of `USUAL_PROMPT` stems: two words, a phrase, or the way's subject. */
const ENOUGH = 1.2;
const USUAL_PROMPT = 6;

/** Entries with commas between them may hold spaces. An entry of several words, such as `api-key`, is a phrase. */
function vocabularyTerms(vocabulary: string): string[] {
  return vocabulary.split(vocabulary.includes(",") ? "," : /\s+/).flatMap((entry) => {
    const stems = stemsOf(entry);
    if (stems.length < 2) return stems;
    return stems.length === 2 ? pairsOf(stems) : [...stems, ...pairsOf(stems)];
  });
}

function frequenciesOf({ description, vocabulary }: Pick<Rules, "description" | "vocabulary">): Map<string, number> {
  const frequencies = new Map<string, number>();
  const add = (terms: readonly string[], weight: number): void => {
    for (const term of new Set(terms)) frequencies.set(term, (frequencies.get(term) ?? 0) + weight);
  };
  add(vocabularyTerms(vocabulary), 1);
  // The description is prose, with words in passing. One that the vocabulary has too is the way's very subject.
  const stems = stemsOf(description);
  const [subject, passing] = [
    stems.filter((stem) => frequencies.has(stem)),
    stems.filter((stem) => !frequencies.has(stem)),
  ];
  add(subject, SUBJECT_WEIGHT);
  add(passing, vocabulary ? PROSE_WEIGHT : 1);
  return frequencies;
}

/** For each term: a way's number, its weight, the next way's number, and so on. */
export function postingsOf(ways: readonly Pick<Rules, "description" | "vocabulary">[]): Map<string, number[]> {
  const postings = new Map<string, number[]>();
  for (const [way, rules] of ways.entries()) {
    const frequencies = frequenciesOf(rules);
    const damping = K1 * (1 - B + B * Math.min(2, Math.max(1, frequencies.size / USUAL_LENGTH)));
    for (const [term, frequency] of frequencies) {
      const kind = term.includes(" ") ? PHRASE_WEIGHT : isCommon(term) ? COMMON_WEIGHT : 1;
      const weight = (kind * frequency * (K1 + 1)) / (frequency + damping);
      if (!postings.get(term)?.push(way, Number(weight.toFixed(2))))
        postings.set(term, [way, Number(weight.toFixed(2))]);
    }
  }
  return postings;
}

const rarity = (holders: number, ways: number): number => Math.log(1 + (ways - holders + 0.5) / (holders + 0.5));

/** Every way that shares a term with the prompt, best first. */
export function scoreWays(prompt: string, ways: number, postings: (term: string) => readonly number[]): Scored[] {
  const stems = stemsOf(prompt);
  const distinct = new Set(stems);
  const corpus = Math.max(ways, SMALLEST_CORPUS);
  const evidence = new Map<number, { sum: number; terms: string[] }>();
  for (const term of [...distinct, ...new Set(pairsOf(stems))]) {
    const list = postings(term);
    const idf = rarity(list.length / 2, corpus) / rarity(1, corpus);
    for (let at = 0; at < list.length; at += 2) {
      const found = evidence.get(list[at] ?? 0) ?? { sum: 0, terms: [] };
      found.sum += idf * (list[at + 1] ?? 0);
      found.terms.push(term);
      evidence.set(list[at] ?? 0, found);
    }
  }
  // A long prompt meets some of a way's words by chance, so it needs more of them.
  const needed = ENOUGH * (distinct.size / USUAL_PROMPT) ** 0.2;
  return Array.from(evidence, ([way, { sum, terms }]) => ({ way, score: sum / (sum + needed), terms })).sort(
    (a, b) => b.score - a.score,
  );
}
