import type { SubAgentLogTest } from "../sub-agent-logs";

export const isSubAgentLog: SubAgentLogTest = (_, head) => head.kind === "subagent";
