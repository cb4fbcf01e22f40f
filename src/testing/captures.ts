// Feeds a recorded session to the binary, hook by hook, with the host's log as it stood at each.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Home, hasShared, jsonLines, SHARED } from "./home";

const folder = join(SHARED, "captures");

/** `<host>/<scenario>`. */
export const CAPTURES = hasShared
  ? ["claude-code", "codex", "gemini-cli"].flatMap((host) =>
      readdirSync(join(folder, host)).flatMap((name) => (name.includes(".") ? [] : `${host}/${name}`)),
    )
  : [];

export const truthOf = (capture: string) => JSON.parse(readFileSync(join(folder, capture, "truth.json"), "utf8"));

export function* playCapture(home: Home, capture: string, env: Record<string, string> = {}) {
  const text = readFileSync(join(folder, capture, "hooks.jsonl"), "utf8");
  for (const step of jsonLines(text.replaceAll("{{HOME}}", home.path).replaceAll("{{CWD}}", home.project))) {
    if (step.log_bytes > 0) {
      home.write(step.log, readFileSync(join(folder, capture, "home", step.log)).subarray(0, step.log_bytes));
    }
    yield { step, reply: home.hook(step.payload, { env: { ...step.env, ...env } }) };
  }
}
