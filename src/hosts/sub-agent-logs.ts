import type { Json } from "../core/json";
import { isSubAgentLog as claudeCode } from "./claude-code/sub-agent-logs";
import { isSubAgentLog as codex } from "./codex/sub-agent-logs";
import { isSubAgentLog as geminiCli } from "./gemini-cli/sub-agent-logs";

/** Whether this is a sub-agent's own log as its host files it. `head` is the row by which the host was told. */
export type SubAgentLogTest = (path: string, head: Json) => boolean;

const TESTS: Readonly<Record<string, SubAgentLogTest>> = { "claude-code": claudeCode, codex, "gemini-cli": geminiCli };

export const isSubAgentLog = (host: string, path: string, head: Json): boolean => TESTS[host]?.(path, head) ?? false;
