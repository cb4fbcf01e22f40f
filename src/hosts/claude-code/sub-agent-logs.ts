import type { SubAgentLogTest } from "../sub-agent-logs";
import { claudeCode } from ".";

export const isSubAgentLog: SubAgentLogTest = (path) => claudeCode.log?.isMainLog(path) === false;
