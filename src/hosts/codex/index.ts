import { join } from "node:path";
import { asText, isObject } from "../../core/json";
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
  },
  compactionRule,
  sessionVariable: { name: "CODEX_THREAD_ID", trusted: true },
};
