// Sorts a sub-agent's brief into a class. Deterministic, and quick to say that it is unsure.
import type { Dispatch } from "../../../core/moment";
import type { ModelTier, TaskClass } from "../events";
import { english, FUNCTION_WORDS } from "./english";
import { isEveryday } from "./everyday";
import { FOREIGN_LETTERS, FOREIGN_WORDS, LANGUAGES } from "./languages";
import { type Found, type Lexicon, lexiconOf, termsIn } from "./lexicon";
import { RISKS, type Risk, SIGNALS, type Signal, type Term } from "./signals";
import { allWords, clauses, NAME, sentences, words } from "./text";

const READ_LIMIT = 32 * 1024;
const LEAD = 2;
/** The unfamiliar words allowed in one instruction, and the further share allowed in a whole brief. */
const STRANGE_WORDS = 1;
const STRANGE_SHARE = 0.08;
/** In words. An edit that takes longer to say is not plainly small. */
const LONGEST_EDIT = 28;
const DETERMINERS = " the a an it our all every this these them us my its each with out up over ";

/** From the top, so that ties go up. The caps keep a pile of easy steps from outweighing one hard one. */
const CLASSES: readonly Readonly<{ name: TaskClass; tier: ModelTier; cap: number }>[] = [
  { name: "COMPLEX", tier: "frontier", cap: Number.POSITIVE_INFINITY },
  { name: "MEDIUM", tier: "mid", cap: 5 },
  { name: "SIMPLE", tier: "small", cap: 2 },
  { name: "TRIVIAL", tier: "small", cap: 3 },
];

export type Classified = Readonly<{
  class: TaskClass;
  tier: ModelTier;
  confident: boolean;
  signals: readonly string[];
  risks: readonly Risk[];
  /** Part of the brief was not read. */
  truncated: boolean;
}>;

const among = (list: string, word: string | undefined): boolean => list.includes(` ${word} `);

/** Null when the brief is in a language that no table covers. */
function lexiconsFor(prose: string): Lexicon[] | null {
  const distinct = new Set(prose.split(" ")).difference(new Set(["", NAME]));
  const count = (list: string): number => distinct.intersection(new Set(list.split(" "))).size;
  const inEnglish = count(FUNCTION_WORDS);
  const ascii = Buffer.byteLength(prose) === prose.length;
  if (count(FOREIGN_WORDS) * 4 > inEnglish || (!ascii && FOREIGN_LETTERS.test(prose))) return null;
  const others = LANGUAGES.filter(({ marks }) =>
    typeof marks === "string" ? count(marks) * 8 > inEnglish : !ascii && marks.test(prose),
  );
  return others.length === 0 && inEnglish === 0 && distinct.size > 6 ? null : [english, ...others].map(lexiconOf);
}

const ASKS: readonly Term[] = [
  "MECHANICAL",
  "GIT",
  "LOOKUP",
  "EXPLAIN",
  "RUN",
  "BUILD",
  "edit",
  "harmless",
  "OPEN_ENDED",
  "negation",
];

/** "Teach the planner to…": an English order whose verb is in no table. */
function isUnknownOrder(clause: string, { terms, start }: Found): boolean {
  const [verb = "", next] = clause.slice(start).split(" ", 2);
  const couldBeVerb = /^[a-z]{3,}$/.test(verb) && !/(?:[^s]s|ed|ing|ly)$/.test(verb) && !among(FUNCTION_WORDS, verb);
  return couldBeVerb && (among(DETERMINERS, next) || next === NAME) && !ASKS.some((ask) => terms.has(ask));
}

function clauseSigns(clause: string, found: Found, forbidden: boolean): Term[] {
  const has = (term: Term): boolean => found.terms.has(term);
  const aimless = (has("LOOKUP") || has("EXPLAIN")) && !has("findable");
  const signs = [...found.terms].filter(
    (term) => term !== "ROUTINE" && !(aimless && (term === "LOOKUP" || term === "EXPLAIN")),
  );
  const small =
    (has("detail") || has("MECHANICAL") || has("GIT")) && !has("effect") && clause.split(" ").length <= LONGEST_EDIT;
  if (has("erase") && (has("data") || (has("files") && !small)) && !forbidden) signs.push("RISK_DESTRUCTIVE");
  if (forbidden) return signs.filter((term) => term !== "BUILD");
  const asks = ASKS.some(has);
  if (!asks && has("amiss")) signs.push("SYMPTOM");
  if (asks && has("relative") && !has("evident")) signs.push("OPEN_ENDED");
  if (has("data") && !has("GIT") && (has("edit") || has("MECHANICAL") || has("RUN") || has("BUILD")))
    signs.push("OPEN_ENDED");
  if (has("edit") && !has("BUILD")) signs.push(small ? "SMALL_EDIT" : "OPEN_ENDED");
  if (has("effect") && (has("BUILD") || has("MECHANICAL"))) signs.push("BREADTH");
  if ((has("LOOKUP") || has("EXPLAIN")) && has("modal")) signs.push("JUDGEMENT");
  if ((aimless && has("seek")) || (has("BUILD") && has("relative")) || isUnknownOrder(clause, found))
    signs.push("OPEN_ENDED");
  // "Fix the small bug on line 4" names its fault; there is nothing to understand.
  return has("edit") && small ? signs.filter((term) => term !== "SYMPTOM") : signs;
}

/** What is built counts, and not where: "live editing for the notes page" is no page. */
function buildsRoutine(clause: string, { start }: Found, lexicons: readonly Lexicon[]): boolean {
  const [object] = clause.slice(start - 1).split(/ (?:for|in|on|to|of|with|into|para|en|na|pour|dans|fur|для) /, 1);
  // In English the last word names the thing: "a feature store" is no feature.
  const head = lexicons.length === 1 ? object?.trimEnd().replace(/^.* /, " ") : object?.trimEnd();
  return termsIn(`${head} `, lexicons).terms.has("ROUTINE");
}

/** A Chinese or Japanese character is a part of a word, and other languages have no list of everyday words. */
function strangeness({ rest }: Found, inEnglish: boolean): number {
  const weigh = (word: string): number => {
    if (word >= "\u3040") return word < "\u30a0" ? 0 : 1 / 6;
    if (word.length < 3 || /\d/.test(word) || among(FUNCTION_WORDS, word) || isEveryday(word)) return 0;
    return inEnglish ? 1 : 1 / 3;
  };
  return rest.reduce((sum, word) => sum + weigh(word), 0);
}

function signsIn(parts: readonly string[], lexicons: readonly Lexicon[]): Set<Term> {
  const signs = new Set<Term>();
  let [strange, length] = [0, 0];
  for (const sentence of parts) {
    let negated = false;
    for (const clause of clauses(sentence)) {
      const found = termsIn(clause, lexicons);
      // The odd words of a short rename or a typo fix are the names themselves.
      const names = found.terms.has("MECHANICAL") && lexicons.length === 1 && found.rest.length <= 7 ? 2 : 0;
      const here = Math.max(0, strangeness(found, lexicons.length === 1) - names);
      [strange, length] = [strange + here, length + clause.split(" ").length - 2];
      // One odd word is enough to make a change dangerous: "the fee constant".
      const changes = !negated && !found.terms.has("MECHANICAL") && (found.terms.has("edit") || found.terms.has("RUN"));
      if (changes && here >= STRANGE_WORDS) signs.add("UNFAMILIAR");
      if (here > STRANGE_WORDS && ASKS.some((ask) => found.terms.has(ask))) signs.add("UNFAMILIAR");
      // In "do not edit, add or remove files" the negation reaches the short clauses after it.
      negated = found.terms.has("negation") || (negated && clause.includes(" or ") && clause.split(" ").length <= 8);
      for (const sign of clauseSigns(clause, found, negated)) signs.add(sign);
      if (found.terms.has("BUILD") && !negated)
        signs.add(buildsRoutine(clause, found, lexicons) ? "ROUTINE" : "OPEN_ENDED");
    }
  }
  if (strange > STRANGE_WORDS + length * STRANGE_SHARE) signs.add("UNFAMILIAR");
  return signs;
}

function weigh(signals: readonly Signal[]): Pick<Classified, "class" | "tier" | "confident"> {
  const scored = CLASSES.map((one) => {
    const weights = signals.map((signal) => (SIGNALS[signal].class === one.name ? SIGNALS[signal].weight : 0));
    return {
      ...one,
      score: Math.min(
        one.cap,
        weights.reduce<number>((sum, weight) => sum + weight, 0),
      ),
    };
  });
  const top = scored.reduce((best, one) => (one.score > best.score ? one : best));
  if (top.score === 0) return { class: "MEDIUM", tier: "mid", confident: false };
  // TRIVIAL and SIMPLE lead to one model, so they are no rivals.
  const rival = Math.max(...scored.map(({ tier, score }) => (tier === top.tier ? 0 : score)));
  // Doubt alone is no evidence that the mid tier will do.
  const grounded =
    top.name !== "MEDIUM" ||
    (signals.includes("ROUTINE") && !signals.includes("OPEN_ENDED") && !signals.includes("UNFAMILIAR"));
  return { class: top.name, tier: top.tier, confident: grounded && top.score - rival >= LEAD };
}

export function classify({ prompt, description, type }: Pick<Dispatch, "prompt" | "description" | "type">): Classified {
  const head = Buffer.from(prompt.slice(0, READ_LIMIT + 1));
  const brief = head.toString("utf8", 0, READ_LIMIT);
  const label = `${description.slice(0, 1024)}\n${(type ?? "").replace(/[-_:]/g, " ")}`;
  const parts = sentences(brief);
  const lexicons = lexiconsFor(words(parts.join(" ")));
  const known = lexicons ?? [lexiconOf(english)];
  const signs = signsIn(parts, known);
  // A title or an agent's name can raise the class, but only the brief can lower it.
  for (const sign of signsIn(sentences(label), known)) {
    if (sign in RISKS || SIGNALS[sign as Signal]?.class === "COMPLEX") signs.add(sign);
  }
  const { terms } = termsIn(allWords(`${label}\n${brief}`), known);
  const risks = (Object.keys(RISKS) as Risk[]).filter((risk) => terms.has(risk) || signs.has(risk));
  const signals = lexicons ? (Object.keys(SIGNALS) as Signal[]).filter((signal) => signs.has(signal)) : [];
  const none = lexicons ? "NO_SIGNAL" : "UNKNOWN_LANGUAGE";
  return {
    ...weigh(signals),
    signals: signals.length > 0 ? signals : [none],
    risks,
    truncated: head.length > READ_LIMIT,
  };
}
