import { basename, join } from "node:path";
import { asObject, asText } from "../../core/json";
import type { Host } from "../host";
import { readGeminiLog } from "./log";
import { geminiFolder, logFolders } from "./paths";
import { channel, EVENTS, moment, reply } from "./payload";
import { settingsLayers } from "./settings";

const USUAL_THRESHOLD = 0.5;

const compactionRule: Host["compactionRule"] = (here) => {
  const configured = (here ? settingsLayers(here.ctx, here.cwd) : [])
    .map(({ settings }) => Number(asObject(settings.model).compressionThreshold))
    .find((share) => share > 0 && share <= 1);
  const source = configured ? "host-setting" : "host-rule";
  return ({ window }) => ({ expected: Math.round(window * (configured ?? USUAL_THRESHOLD)), source });
};

export const geminiCli: Host = {
  id: "gemini-cli",
  name: "Gemini CLI",
  events: EVENTS,
  recognises: (payload, env) =>
    /^(Before|After)(Agent|Tool)$|^PreCompress$/.test(asText(payload.hook_event_name) ?? "") ||
    /[\\/]chats[\\/]session-[^\\/]*$/.test(asText(payload.transcript_path) ?? "") ||
    env.GEMINI_SESSION_ID === payload.session_id,
  moment,
  channel,
  reply,
  log: {
    recognises: (row) =>
      "projectHash" in row || "$set" in row || row.type === "gemini" || ("sessionId" in row && "messages" in row),
    reader: readGeminiLog,
    folders: logFolders,
    isMainLog: (path) => basename(path).startsWith("session-"),
    isSubAgentLog: (_, head) => head.kind === "subagent",
  },
  compactionRule,
  hidesSubAgents: true,
  promptIdField: "timestamp",
  hidesHeadlessAtStart: true,
  instructionFiles: (ctx, root) => ({ global: join(geminiFolder(ctx), "GEMINI.md"), project: join(root, "GEMINI.md") }),
  handoff: {
    start: ["gemini", "-i"],
    // The host appends the files that a prompt names with @.
    ownWords: (prompt) => prompt.replace(/\n--- Content from referenced files ---[\s\S]*/, ""),
  },
  family: async () => (await import("./family")).family,
};
