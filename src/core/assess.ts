import { conductTier } from "./conduct";
import type { CoreEvent, EventOf } from "./events";
import { type Readout, readoutOf } from "./reading";
import { RUNWAY_LADDER, type Runway, runwayOf } from "./runway";
import type { Session } from "./session";
import { type Proposal, rank, tierOn, UNMEASURED } from "./tier";

export type Assessment = Readonly<{
  tier: Proposal;
  reading: Readout;
  lines: EventOf<"tier">["lines"];
  runway: Runway | null;
}>;

/** The proposal is the highest of the three lines. */
export function assess(session: Session): Assessment {
  const reading = readoutOf(session);
  const { used } = reading;
  const runway = runwayOf(session, used);
  const lines = {
    capacity: used === null ? null : tierOn(session.policy.caps, used, reading.window),
    conduct: conductTier(session, reading),
    runway: used === null || runway === null ? null : tierOn(RUNWAY_LADDER, used, runway.compactsAt),
  };
  let tier: Proposal = UNMEASURED;
  for (const line of [lines.capacity, lines.conduct, lines.runway]) if (line && rank(line) > rank(tier)) tier = line;
  return { tier, reading, lines, runway };
}

/** Records a changed proposal with what it rested on, so a later version replays it as it happened. */
export function tierChange(session: Session, { tier, reading, lines }: Assessment): CoreEvent[] {
  const { used, window, windowSource } = reading;
  return tier === session.tier ? [] : [{ type: "tier", tier, used, window, windowSource, lines }];
}
