// Brings a prompt into the one form that the phrases and word lists are written for.

const TEXT_READ = 2000;

/** Long words that crisis phrases hinge on. */
const KEY_WORDS = ["suicide", "suicidal", "myself", "anymore", "hopeless", "worthless", "depressed"];

/** The real words that are one slip away from a key word. They are meant as typed. */
const NEIGHBOURS = new Set(["homeless", "holeless", "hoseless", "depresses", "suicides", "suicided"]);

/** Short words have too many neighbours to guess at. */
const SHORTHAND = new Map([
  ["kil", "kill"],
  ["wana", "wanna"],
  ["wnat", "want"],
  ["dnt", "dont"],
  ["cnat", "cant"],
]);

/** One letter added, dropped or changed, or two swapped; the first letter is taken as meant. */
function oneSlipApart(typed: string, word: string): boolean {
  if (typed[0] !== word[0] || Math.abs(typed.length - word.length) > 1) return false;
  let at = 1;
  while (at < word.length && typed[at] === word[at]) at++;
  const restAgrees = (inTyped: number, inWord: number) => typed.slice(at + inTyped) === word.slice(at + inWord);
  const swapped = typed[at] === word[at + 1] && typed[at + 1] === word[at];
  return restAgrees(1, 0) || restAgrees(0, 1) || restAgrees(1, 1) || (swapped && restAgrees(2, 2));
}

function respelled(typed: string): string {
  const mayBeSlip = typed.length > 4 && !NEIGHBOURS.has(typed);
  return SHORTHAND.get(typed) ?? (mayBeSlip ? KEY_WORDS.find((word) => oneSlipApart(typed, word)) : null) ?? typed;
}

/** A person's own words stand before or after whatever they pasted. Line breaks are kept, since they end a clause. */
export function ownWords(prompt: string): string {
  const ends = prompt.length > 2 * TEXT_READ ? `${prompt.slice(0, TEXT_READ)}\n${prompt.slice(-TEXT_READ)}` : prompt;
  return ends
    .toLowerCase()
    .replace(/[’‘´]/g, "'")
    .replace(/\s{2,}|[^\S \n]/g, (gap) => (gap.includes("\n") ? "\n" : " "))
    .replace(/[a-z]{3,}/g, respelled)
    .trim();
}

/** Splits what `ownWords` gives. Apostrophes are dropped, so that "can't" and "cant" are one word. */
export function clausesOf(text: string): string[] {
  return text
    .replaceAll("'", "")
    .split(/[.,;:!?]+(?:\s|$)|[\n…—。，、！？،]| - | (?:and|but|because|so|then) (?=(?:i|im|ive|my|s?hes?) )/)
    .map((clause) => clause.trim())
    .filter((clause) => clause !== "");
}
