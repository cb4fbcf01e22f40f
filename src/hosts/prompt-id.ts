import { asName } from "../core/json";
import type { Moment } from "../core/moment";

const FIELDS: Readonly<Record<string, string>> = {
  "claude-code": "prompt_id",
  codex: "turn_id",
  "gemini-cli": "timestamp",
};

/** What two hooks for one prompt have in common, and those for the next turn's do not. Null where the host gives nothing. */
export const promptId = ({ host, payload }: Moment): string | null => asName(payload[FIELDS[host] ?? "prompt_id"]);
