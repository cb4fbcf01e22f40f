import { stemmer } from "stemmer";

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

const STOP_WORDS = setOf(`a about after again all also am an and any are as at be because been before being both but by
can could d did didn do does doesn doing don each for from had has have he her here his how i if in into is isn it its
just let lets ll m may me might more most much must my no nor not now of on once one only onto or other our please re s
shall she should so some such t than that the their them then there these they this those to too us ve very was we were
what when where whether which while who whose why will with without won would yet you your`);

/** Stems that turn up in requests on any subject. A handful of ways is too few for their frequencies to show that. */
const COMMON = setOf(`ad add agent api app applic ask back best better build call case chang check class clean code
command compon creat current data differ down edit end exist explain file find first fix folder function get give go good
handl help implement keep kei know last like line list look made make mean method modul move name need new next off old
open out over page part project put read remov repo repositori right run same see servic set show start still system take
task tell thing think time tool try two type up updat us user valu wai want work write`);

/** Letters and digits of scripts that use spaces, or one character of those that do not. */
const WORD = /[a-z0-9\u00c0-\u1fff\uac00-\ud7af]+|[\u3040-\u30ff\u3400-\u9fff]/g;
const WORD_LIMIT = 40;

/** The stems of a text, in order, without stop words. */
export function stemsOf(text: string): string[] {
  const words = text.toLowerCase().match(WORD) ?? [];
  const kept = words.filter((word) => !STOP_WORDS.has(word) && word.length <= WORD_LIMIT);
  const stems = new Map(Array.from(new Set(kept), (word) => [word, /\d/.test(word) ? word : stemmer(word)]));
  return kept.map((word) => stems.get(word) ?? word);
}

export const pairsOf = (stems: readonly string[]): string[] =>
  stems.slice(1).map((stem, index) => `${stems[index]} ${stem}`);

export const isCommon = (stem: string): boolean => COMMON.has(stem) || stem.length === 1 || !Number.isNaN(Number(stem));
