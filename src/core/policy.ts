import type { EventOf } from "./events";

/** The settings that decide tiers and ticks. A session records them, so every reader judges it alike. */
export type Policy = EventOf<"settings">["policy"];

export const defaultPolicy: Policy = {
  tickEvery: 10,
  voice: "brief",
  caps: { mid: 50, high: 60, warning: 70, danger: 74 },
  onset: 80,
  contextLimit: null,
  compactAt: null,
  runway: true,
  driftGlance: true,
  userMessages: true,
  unattended: null,
  problems: [],
};
