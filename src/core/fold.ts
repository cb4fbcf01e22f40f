import { type Session, sessionSlice } from "./session";
import type { Draft, Slice, Stamped } from "./slice";

/** Adds an event to some log, and gives it back stamped; null when its key was already there. */
export type Append = (draft: Draft) => Stamped | null;

export const folds = (slice: Slice, event: Draft): boolean => slice.types === null || slice.types.includes(event.type);

/** The states of some slices, kept level with a log as events are added to it. */
export class Fold {
  /** The events added through this fold. */
  added: Stamped[] = [];

  constructor(
    private readonly states: Map<Slice, unknown>,
    private readonly append: Append,
  ) {}

  of<S, E extends Draft>(slice: Slice<S, E>): S {
    return this.states.get(slice as Slice) as S;
  }

  get session(): Session {
    return this.of(sessionSlice);
  }

  /** Returns whether any of them was new. */
  add<E extends Draft>(drafts: readonly E[]): boolean {
    const before = this.added.length;
    for (const draft of drafts) {
      const event = this.append(draft);
      if (event === null) continue;
      this.added.push(event);
      for (const [slice, state] of this.states) this.states.set(slice, evolveSafely(slice, state, event));
    }
    return this.added.length > before;
  }

  /** A copy whose additions go nowhere. */
  draft(now: number): Fold {
    return new Fold(
      new Map(this.states),
      inMemory(() => now),
    );
  }
}

/** A slice that throws on an event skips it, so one feature's fault cannot stop the counting. */
export function evolveSafely(slice: Slice, state: unknown, event: Stamped): unknown {
  try {
    return folds(slice, event) ? slice.evolve(state, event) : state;
  } catch {
    return state;
  }
}

export function inMemory(now: () => number): Append {
  const keys = new Set<string>();
  let seq = 0;
  return (draft) => {
    if (draft.key !== undefined) {
      if (keys.has(draft.key)) return null;
      keys.add(draft.key);
    }
    return { seq: ++seq, at: now(), ...draft };
  };
}

export const initialStates = (slices: readonly Slice[]): Map<Slice, unknown> =>
  new Map([sessionSlice as Slice, ...slices].map((slice) => [slice, slice.initial]));
