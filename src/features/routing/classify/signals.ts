// What a brief can show, and what each sign weighs. Words such as "just", "quick" and "easy" weigh nothing.
import type { TaskClass } from "../events";

export const SIGNALS = {
  MECHANICAL: { class: "TRIVIAL", weight: 3, says: "a rename, formatting or a typo" },
  GIT: { class: "TRIVIAL", weight: 3, says: "everyday git" },
  LOOKUP: { class: "SIMPLE", weight: 2, says: "looking something up" },
  EXPLAIN: { class: "SIMPLE", weight: 2, says: "explaining or summarising" },
  RUN: { class: "SIMPLE", weight: 2, says: "running a command" },
  SMALL_EDIT: { class: "SIMPLE", weight: 2, says: "a small, named edit" },
  BUILD: { class: "MEDIUM", weight: 3, says: "implementing, refactoring or debugging" },
  ROUTINE: { class: "MEDIUM", weight: 2, says: "an everyday part of a program" },
  SYMPTOM: { class: "MEDIUM", weight: 2, says: "a fault to be understood" },
  OPEN_ENDED: { class: "MEDIUM", weight: 2, says: "an instruction whose size is not clear" },
  UNFAMILIAR: { class: "MEDIUM", weight: 2, says: "words that everyday tasks do not use" },
  JUDGEMENT: { class: "COMPLEX", weight: 4, says: "judgement, or a cause that is not known" },
  BREADTH: { class: "COMPLEX", weight: 4, says: "wide scope or strict guarantees" },
  ARCHITECTURE: { class: "COMPLEX", weight: 7, says: "design or architecture" },
  MIGRATION: { class: "COMPLEX", weight: 7, says: "a migration or a rewrite" },
  REVIEW: { class: "COMPLEX", weight: 7, says: "a review or an audit" },
  DEEP: { class: "COMPLEX", weight: 7, says: "a hard kind of problem" },
  RETRY: { class: "COMPLEX", weight: 7, says: "an earlier attempt failed" },
} as const satisfies Record<string, Readonly<{ class: TaskClass; weight: number; says: string }>>;

export const RISKS = {
  RISK_SECRETS: "secrets",
  RISK_AUTH: "authentication or permissions",
  RISK_CRYPTO: "cryptography",
  RISK_PAYMENTS: "payments",
  RISK_VULNERABILITY: "vulnerabilities",
  RISK_PERSONAL_DATA: "personal data",
  RISK_DESTRUCTIVE: "a destructive act",
  RISK_CONCURRENCY: "concurrency",
  RISK_ASKS_CHEAP: "the brief asks for a cheap model",
} as const;

export type Signal = keyof typeof SIGNALS;
export type Risk = keyof typeof RISKS;

/** Besides signals and risks, words that mean something only together with another in their clause. */
export type Term =
  | Signal
  | Risk
  | "filler"
  | "negation"
  /** A verb that starts no work of its own: "report", "keep". */
  | "harmless"
  /** A verb of change, which is small only with a `detail`. */
  | "edit"
  | "detail"
  /** Ties a change to an effect that has to be worked out: "so that", "whenever". */
  | "effect"
  /** A look-up is small only for something that can be pointed at: a file, a definition, a version. */
  | "findable"
  /** Hunts for something, which with nothing findable is an inquiry. */
  | "seek"
  /** Asks what might happen, which no search answers. */
  | "modal"
  /** Goes on to describe a behaviour: "a function that…". */
  | "relative"
  /** What code plainly is or does, which reading it shows: "imports", "contains". It makes a `relative` clause safe. */
  | "evident"
  /** In a statement, a sign that it tells of something amiss: "never", "still". */
  | "amiss"
  | "erase"
  | "data"
  | "files";

/** Phrases are separated by `|`. `^` holds one to the start of a clause, and `*` makes it a stem. */
export type Vocabulary = Readonly<{
  /** Its phrases are written without capitals or accents. */
  english?: true;
  /** Common short words, between spaces, or a pattern for the script. */
  marks: string | RegExp;
  terms: Readonly<Partial<Record<Term, string>>>;
}>;
