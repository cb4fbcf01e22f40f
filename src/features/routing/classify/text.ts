// Cuts a brief into clauses of plain lower-case words.

/** Stands for a path or an identifier, whose words say nothing about the task. */
export const NAME = "_";

const CJK = /[\u3040-\u30ff\u3400-\u9fff]/g;
const isAscii = (text: string): boolean => Buffer.byteLength(text) === text.length;

/** Lower case without accents. Chinese and Japanese are spaced out, so that each character is a word. */
export const fold = (text: string): string =>
  isAscii(text)
    ? text.toLowerCase()
    : text
        .normalize("NFKD")
        .replace(/[\u0300-\u036f\u3099\u309a\u00ad\u200b-\u200d]/g, "")
        .toLowerCase()
        .replace(CJK, " $& ");

/** With a space at each end, so that a phrase matches whole words. */
export const words = (text: string): string =>
  ` ${text.replace(/['\u2019]/g, "").replace(/[^a-z0-9_\u00c0-\u1fff\u3040-\ud7ff]+/g, " ")} `.replace(/ +/g, " ");

/** Every word, with identifiers and paths taken apart: `verifyPassword` is as risky as the two words. */
export function allWords(text: string): string {
  const humped = text.match(/\b\w*?[a-z][A-Z]\w*/g)?.join(" ") ?? "";
  return words(fold(`${text} ${humped.replace(/([a-z])([A-Z])/g, "$1 $2")}`).replaceAll("_", " "));
}

/** Files whose name alone shows that an edit to them is a small one. */
const PROSE_FILE = /readme|changelog|gitignore/i;

const isName = (token: string): boolean => /\w[./_]\w|[a-z][A-Z]|^\.?\/\w|\w\/$|^--?\w|^\.\w/.test(token);

function withoutName(token: string): string {
  if (!isName(token)) return token;
  return ` ${NAME} ${PROSE_FILE.exec(token)?.[0] ?? ""} ${token.endsWith(".") ? "." : ""}`;
}

export function sentences(text: string): string[] {
  const prose = text
    .split("```")
    .filter((_, index, parts) => index % 2 === 0 || index === parts.length - 1)
    .join("\n")
    // A tag such as [ABC-12] is no part of the sentence that it precedes.
    .replace(/\[\w{1,20}[:-][\w-]{1,40}\]/g, " ")
    // A short quotation is something to find or to write, and no instruction.
    .replace(/"[^"\n]{1,40}"/g, ` ${NAME} `)
    .replace(/[\w./@~-]+/g, withoutName);
  return fold(prose).split(/[.!?;:\n\u3002\u2014]| - /);
}

export const clauses = (sentence: string): string[] =>
  sentence
    .split(/[,\u3001]| (?:and|then|but|plus|&|y|e|et|puis|und|dann|и|затем|并) /)
    .map(words)
    .filter((clause) => clause !== " ");
