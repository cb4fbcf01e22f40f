import { appendFileSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { quote } from "../../voice/shell";
import { standardReply } from "../common";
import type { Host } from "../host";
import { compactionRule } from "./compaction";
import { readClaudeLog } from "./log";
import { claudeFolder } from "./paths";
import { channel, EVENTS, moment } from "./payload";

export const claudeCode: Host = {
  id: "claude-code",
  name: "Claude Code",
  events: EVENTS,
  recognises: (payload, env) =>
    !("context" in payload) && ("transcript_path" in payload || env.CLAUDE_CODE_SESSION_ID === payload.session_id),
  moment,
  channel,
  reply: standardReply,
  log: {
    recognises: (row) =>
      typeof row.type === "string" &&
      ("sessionId" in row || "parentUuid" in row || "leafUuid" in row || "message" in row),
    reader: readClaudeLog,
    folders: (ctx) => [join(claudeFolder(ctx), "projects")],
    isMainLog: (path) => !path.includes(`${sep}subagents${sep}`) && !basename(path).startsWith("agent-"),
  },
  compactionRule,
  sessionVariable: { name: "CLAUDE_CODE_SESSION_ID", trusted: false },
  exportToShell({ env }, variables) {
    const lines = Object.entries(variables).map(([name, value]) => `export ${name}=${quote(value)}\n`);
    if (env.CLAUDE_ENV_FILE) appendFileSync(env.CLAUDE_ENV_FILE, lines.join(""));
  },
};
