import { join } from "node:path";
import { asCount } from "../../core/json";
import { readTextFile } from "../../store/files";
import type { Host } from "../host";
import { codexFolder } from "./paths";

/** The early side of what real logs show; the host's own limit is about 95%. */
const USUAL_SHARE = 0.9;

function configuredLimit(path: string): number | null {
  try {
    const text = readTextFile(path);
    if (!text?.includes("model_auto_compact_token_limit")) return null;
    const config: { model_auto_compact_token_limit?: unknown } = Bun.TOML.parse(text);
    return asCount(config.model_auto_compact_token_limit);
  } catch {
    return null;
  }
}

export const compactionRule: Host["compactionRule"] = (here) => {
  const limit = here && configuredLimit(join(codexFolder(here.ctx), "config.toml"));
  return ({ window }) => {
    const usual = Math.round(window * USUAL_SHARE);
    return limit && limit < usual
      ? { expected: limit, source: "host-setting" }
      : { expected: usual, source: "host-rule" };
  };
};
