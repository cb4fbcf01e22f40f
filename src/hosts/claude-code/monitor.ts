import type { Monitor } from "../monitor";

// The host kills a monitor after 30 minutes at most, and tells the agent.
export const monitor: Monitor = {
  instruction: "run this with the Monitor tool (longest timeout; start it again when it expires)",
  pidVariable: "CLAUDE_PID",
};
