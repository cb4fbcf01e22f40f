import { basename, join } from "node:path";
import { asObject, asText, isObject } from "../../core/json";
import { standardReply } from "../common";
import type { Host } from "../host";
import { compactionRule } from "./compaction";
import { readCodexLog } from "./log";
import { codexFolder } from "./paths";
import { channel, EVENTS, moment } from "./payload";

export const codex: Host = {
  id: "codex",
  name: "Codex",
  events: EVENTS,
  recognises: (payload) =>
    "turn_id" in payload || /(^|[\\/])rollout-[^\\/]*$/.test(asText(payload.transcript_path) ?? ""),
  moment,
  channel,
  reply: standardReply,
  log: {
    recognises: (row) => typeof row.type === "string" && isObject(row.payload),
    reader: readCodexLog,
    folders: (ctx) => ["sessions", "archived_sessions"].map((name) => join(codexFolder(ctx), name)),
    isMainLog: () => true,
    isSubAgentLog: (path, head) =>
      basename(path).startsWith("rollout-") && "subagent" in asObject(asObject(head.payload).source),
  },
  compactionRule,
  sessionVariable: { name: "CODEX_THREAD_ID", trusted: true },
  promptIdField: "turn_id",
  instructionFiles: (ctx, root) => ({ global: join(codexFolder(ctx), "AGENTS.md"), project: join(root, "AGENTS.md") }),
  dispatches: { defaultType: "default" },
  handoff: {
    start: ["codex"],
    ownWords: (prompt) => prompt.replace(/^\s*# [\s\S]*?\n## My request for Codex:/, ""),
  },
  models: async () => (await import("./models")).models,
  family: async () => (await import("./family")).family,
};
