/** An event before it is appended. One whose `key` is already in the log adds nothing. No field is named `seq` or `at`. */
export type Draft = Readonly<{ type: string; key?: string }>;

/** `seq` alone gives order; `at` is UTC milliseconds. */
export type Stamped<E extends Draft = Draft> = E & Readonly<{ seq: number; at: number }>;

/** A part of the state, folded from the log. Its state is plain JSON of bounded size. */
export type Slice<S = unknown, E extends Draft = Draft> = Readonly<{
  name: string;
  /** Raise it when `evolve` or the state's shape changes: snapshots of another version are ignored. */
  version: number;
  /** The event types it folds; null for all of them. */
  types: readonly E["type"][] | null;
  initial: S;
  evolve(state: S, event: Stamped<E>): S;
}>;

/** Appends to a list in state, keeping the newest `limit`. */
export const keepLast = <T>(list: readonly T[], item: T, limit: number): T[] => [...list.slice(1 - limit), item];
