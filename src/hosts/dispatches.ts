import type { ToolCall } from "../core/moment";
import { isTeammate as claudeCode } from "./claude-code/teammates";

/** Whether a dispatch starts a member of a team, not a sub-agent. Only Claude Code has teams. */
export const isTeammate = (host: string, call: ToolCall): boolean => host === "claude-code" && claudeCode(call);
