import { basename, join } from "node:path";
import { asObject, asText } from "../../core/json";
import { readJsonQuietly } from "../../store/files";
import type { Host } from "../host";
import { readGeminiLog } from "./log";
import { geminiFolder } from "./paths";
import { channel, EVENTS, moment, reply } from "./payload";

const USUAL_THRESHOLD = 0.5;

const compactionRule: Host["compactionRule"] = (here) => {
  const folders = here ? [...(here.cwd ? [join(here.cwd, ".gemini")] : []), geminiFolder(here.ctx)] : [];
  const configured = folders
    .map((folder) => Number(asObject(readJsonQuietly(join(folder, "settings.json")).model).compressionThreshold))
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
    folders: (ctx) => [join(geminiFolder(ctx), "tmp")],
    isMainLog: (path) => basename(path).startsWith("session-"),
  },
  compactionRule,
  hidesSubAgents: true,
};
