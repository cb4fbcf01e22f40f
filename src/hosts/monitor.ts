// How a long-running command's lines reach the agent, on hosts that have a way.
import { monitor as claudeCode } from "./claude-code/monitor";

export type Monitor = Readonly<{
  /** Tells the agent how to keep a command running; the command follows it. */
  instruction: string;
  /** Holds the host's process id in the agent's shell. */
  pidVariable: string;
}>;

export const monitorOf = (host: string): Monitor | null => (host === "claude-code" ? claudeCode : null);
