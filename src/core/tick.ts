import type { Assessment } from "./assess";
import type { EventOf } from "./events";
import { measuresItself } from "./reading";
import type { Session } from "./session";
import { atLeast, rank } from "./tier";

const TICKS_PER_CHECK = 5;

export type Tick = EventOf<"tick">;

function snoozed({ snooze, calls }: Session, { tier }: Assessment): boolean {
  if (snooze === null || rank(tier) > Math.max(rank(snooze.tier), rank("Healthy"))) return false;
  return snooze.untilCall === null || calls < snooze.untilCall;
}

function formOf(session: Session, assessment: Assessment, alarm: boolean): Tick["form"] {
  const { ticks, policy } = session;
  const { tier, reading } = assessment;
  if (snoozed(session, assessment)) return "silent";
  const waiting = reading.pending || (reading.unmeasured === "stale" && measuresItself(session));
  if (waiting && tier === "UNMEASURED") return policy.voice === "changes" ? "silent" : "waiting";
  if (alarm || tier !== ticks.tier || reading.unmeasured !== ticks.unmeasured || policy.voice === "full")
    return "check";
  if (policy.voice === "changes") return "silent";
  return atLeast(tier, "Mid") && ticks.sinceCheck + 1 >= TICKS_PER_CHECK ? "check" : "line";
}

/** A tick is due every N calls, also when a batch jumps the multiple, and at once on a rise to Warning or Danger. */
export function decideTick(session: Session, assessment: Assessment, afterCalls: boolean): Tick | null {
  const { ticks, calls, policy } = session;
  const { tier, reading } = assessment;
  if (policy.tickEvery === 0) return null;
  const due = afterCalls && Math.floor(calls / policy.tickEvery) > Math.floor(ticks.call / policy.tickEvery);
  const alarm = atLeast(tier, "Warning") && rank(tier) > rank(ticks.alarmed) && !snoozed(session, assessment);
  if (!due && !alarm) return null;
  return { type: "tick", tier, unmeasured: reading.unmeasured, form: formOf(session, assessment, alarm) };
}
