import type { Assessment } from "./assess";
import type { EventOf } from "./events";
import type { Session, WrapStep } from "./session";

export type WrapState = "working" | "wrapping" | "wrapped";
export type WrapRequest = Pick<EventOf<"wrap">, "kind" | "label" | "withDebt">;

/** The start of a wrap that is neither stamped nor cancelled. */
export function openWrap({ wraps }: Session): WrapStep | null {
  const last = wraps.findLast(({ kind }) => kind !== "backup");
  return last?.kind === "start" ? last : null;
}

export const lastStamp = ({ wraps }: Session): WrapStep | null => wraps.findLast(({ kind }) => kind === "wrap") ?? null;

export function wrapState(session: Session): WrapState {
  if (openWrap(session)) return "wrapping";
  return lastStamp(session) ? "wrapped" : "working";
}

/** Points of fill between the last stamp and its start: what the wrap cost. Null unless both were measured. */
export function wrapCost({ wraps }: Session): number | null {
  const steps = wraps.filter(({ kind }) => kind !== "backup");
  const index = steps.findLastIndex(({ kind }) => kind === "wrap");
  const [start, stamp] = [steps[index - 1], steps[index]];
  if (start?.kind !== "start" || start.fill === null || stamp?.fill == null || stamp.fill < start.fill) return null;
  return Math.round((stamp.fill - start.fill) * 10) / 10;
}

export function decideWrap(
  session: Session,
  { tier, reading }: Assessment,
  request: WrapRequest,
): EventOf<"wrap"> | "no-wrap-started" | "already-started" {
  if (request.kind === "cancel" && !openWrap(session)) return "no-wrap-started";
  if (request.kind === "start" && openWrap(session)) return "already-started";
  return { type: "wrap", ...request, tier, fill: reading.fill };
}
