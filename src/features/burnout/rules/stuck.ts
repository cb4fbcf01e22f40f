// Notices the same thing being asked again and again, from salted 16-bit hashes of the words.
import { MINUTE } from "./time";

export const STUCK_WINDOW = 10 * MINUTE;
const PROMPTS = 4;
const OVERLAP = 0.5;
const SKETCH_SIZE = 128;
const SKETCHES_KEPT = 8;
const TEXT_READ = 4000;

/** `id` is the host's own for the prompt, where it has one. */
type Sketch = Readonly<{ at: number; id: string | null; hashes: readonly number[] }>;

export type Recent = Readonly<{ salt: number; sketches: readonly Sketch[] }>;

/** The smallest hashes: all of a short prompt's words, and a fair sample of a long one's. */
function hashesOf(text: string, salt: number): number[] {
  const words = text
    .slice(0, TEXT_READ)
    .toLowerCase()
    .match(/[\w\u00c0-\u1fff]+|[\u3040-\ud7af]/g);
  const hashes = new Set(words?.map((word) => Bun.hash.xxHash32(word, salt) & 0xffff));
  return [...hashes].sort((a, b) => a - b).slice(0, SKETCH_SIZE);
}

function jaccard(a: readonly number[], b: readonly number[]): number {
  let shared = 0;
  for (const hash of a) if (b.includes(hash)) shared++;
  return shared === 0 ? 0 : shared / (a.length + b.length - shared);
}

export function withPrompt({ salt, sketches }: Recent, text: string, id: string | null, now: number): Recent {
  const hashes = hashesOf(text, salt);
  // A hook that is wired twice reports one prompt twice.
  const repeats = (sketch: Sketch): boolean => id !== null && sketch.id === id && jaccard(sketch.hashes, hashes) === 1;
  const kept = sketches.filter((sketch) => now - sketch.at <= STUCK_WINDOW && !repeats(sketch));
  return { salt, sketches: [...kept.slice(1 - SKETCHES_KEPT), { at: now, id, hashes }] };
}

/** Whether the last four or more prompts overlap enough, on the mean of all their pairs. */
export function isStuck({ sketches }: Recent): boolean {
  if (sketches.length < PROMPTS) return false;
  const seen: Sketch[] = [];
  let sum = 0;
  for (const sketch of sketches.toReversed()) {
    for (const other of seen) sum += jaccard(sketch.hashes, other.hashes);
    const count = seen.push(sketch);
    if (count >= PROMPTS && sum / ((count * (count - 1)) / 2) >= OVERLAP - 1e-9) return true;
  }
  return false;
}
