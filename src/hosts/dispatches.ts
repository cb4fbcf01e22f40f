import type { ToolCall } from "../core/moment";
import { dispatches as claudeCode } from "./claude-code/dispatches";
import { dispatches as codex } from "./codex/dispatches";

export type Dispatches = Readonly<{
  /** The type that a sub-agent reports when its dispatch named none. */
  defaultType: string | null;
  /** Whether a dispatch starts a member of a team, not a sub-agent. */
  isTeammate?: (call: ToolCall) => boolean;
}>;

const BY_HOST: Readonly<Record<string, Dispatches>> = { "claude-code": claudeCode, codex };

export const dispatchesOf = (host: string): Dispatches => BY_HOST[host] ?? { defaultType: null };
