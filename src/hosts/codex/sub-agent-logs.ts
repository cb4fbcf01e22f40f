import { basename } from "node:path";
import { asObject } from "../../core/json";
import type { SubAgentLogTest } from "../sub-agent-logs";

export const isSubAgentLog: SubAgentLogTest = (path, head) =>
  basename(path).startsWith("rollout-") && "subagent" in asObject(asObject(head.payload).source);
