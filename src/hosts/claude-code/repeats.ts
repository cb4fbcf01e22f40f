import { asList, asObject } from "../../core/json";

/** Rows remembered within one read: between this many and twice as many. */
const GENERATION = 20_000;
/** Rows remembered from one read to the next: the latest, and those that opened a history. */
const RECENT = 6;
const OPENERS = 3;

type Saved = { openers: string[]; recent: string[]; latest: number; restating: boolean };

/**
 * Tells rows that were written before, as when a resumed session writes its history again. A later read cannot carry
 * every id, so it knows such a run by its first row, and takes it to end at the last row that it knows or at a newer one.
 */
export class Repeats {
  readonly saved: Saved;
  private seen: Set<string>;
  private older = new Set<string>();

  constructor(saved: unknown) {
    const { openers, recent, latest, restating } = asObject(saved);
    const ids = (list: unknown): string[] => asList(list).map(String);
    this.saved = { openers: ids(openers), recent: ids(recent), latest: Number(latest) || 0, restating: !!restating };
    this.seen = new Set([...this.saved.openers, ...this.saved.recent]);
  }

  /** `opens` marks a row from which a history can start. */
  has(id: string, at: number | null, opens: boolean): boolean {
    const { saved } = this;
    const known = this.seen.size === this.seen.add(id).size || this.older.has(id);
    if (known || (saved.restating && at !== null && at <= saved.latest)) {
      saved.restating = id !== saved.recent.at(-1) && (saved.restating || saved.openers.includes(id));
      return true;
    }
    if (this.seen.size > GENERATION)
      [this.older, this.seen] = [this.seen, new Set([...saved.openers, ...saved.recent, id])];
    // The very first row stays.
    if ((opens || saved.openers.length === 0) && saved.openers.push(id) > OPENERS) saved.openers.splice(1, 1);
    if (saved.recent.push(id) > RECENT) saved.recent.shift();
    saved.latest = Math.max(saved.latest, at ?? 0);
    saved.restating = false;
    return false;
  }
}
