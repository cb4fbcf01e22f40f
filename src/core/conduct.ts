import type { Readout } from "./reading";
import type { Session } from "./session";
import type { Tier } from "./tier";

const ESCAPES_THAT_COUNT = 5;
const DANGER_FILL = 70;

/** A stale or pending reading is about to be replaced, so it does not switch ladders. */
export const fillUnknown = ({ unmeasured, pending }: Readout): boolean =>
  unmeasured !== null && unmeasured !== "stale" && !pending;

export function conductTier({ errors }: Session, readout: Readout): Tier | null {
  if (fillUnknown(readout)) {
    if (errors.escaped >= 5) return "Warning";
    if (errors.escaped === 4) return "High";
    return errors.escaped === 3 ? "Mid" : null;
  }
  if (errors.escapedUnderLoad < ESCAPES_THAT_COUNT) return null;
  return (readout.fill ?? 0) >= DANGER_FILL ? "Danger" : "High";
}

/** Kinds of error that were recorded twice or more, caught or not. */
export function patterns({ signals }: Session): { kind: string; count: number }[] {
  const byKind = Map.groupBy(signals, ({ kind }) => kind.toLowerCase());
  return [...byKind].flatMap(([kind, { length }]) => (length > 1 ? { kind, count: length } : []));
}

export const likelyCapacity = (session: Session, fill: number | null): boolean =>
  fill !== null && fill >= session.policy.onset;
