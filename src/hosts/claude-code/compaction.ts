import { join } from "node:path";
import { asCount, asObject, type Json } from "../../core/json";
import { baseModel, DEFAULT_WINDOW, hintedWindow, LARGE_WINDOW } from "../../core/models";
import { readJsonQuietly } from "../../store/files";
import { compareVersions } from "../common";
import { type CompactionFacts, type CompactionRule, type Host, NO_POINT } from "../host";
import { claudeFolder } from "./paths";

/** The host compacts this far short of its auto-compact window. */
export const RESERVE = 33_000;
const OUTPUT_RESERVE = 20_000;
const LARGE_AUTOCOMPACT_WINDOW = 400_000;
/** The version on which the present rules were measured. Earlier ones ran far past 367k. */
const MEASURED_VERSION = "2.1.358";

function defaultPoint({ version, model, window }: CompactionFacts): number | null {
  const current = version !== null && compareVersions(version, MEASURED_VERSION) >= 0;
  if (window === LARGE_WINDOW) {
    const largeByDefault = model !== null && hintedWindow(baseModel(model)) === LARGE_WINDOW;
    return current && largeByDefault ? LARGE_AUTOCOMPACT_WINDOW - RESERVE : null;
  }
  if (window !== DEFAULT_WINDOW) return null;
  // These models are compacted only once the API refuses the prompt.
  if (current && /(sonnet|haiku|opus)-4-5/.test(model ?? "")) return null;
  return version !== null && compareVersions(version, "2.1.20") <= 0 ? 155_000 : DEFAULT_WINDOW - RESERVE;
}

const isSet = (value: unknown): boolean => /^(1|true|yes|on)$/i.test(String(value));

function ruleFor(env: Json, files: readonly Json[]): CompactionRule {
  const first = (pick: (file: Json) => unknown): unknown => files.map(pick).find((value) => value != null);
  return (facts) => {
    if (
      isSet(env.DISABLE_AUTO_COMPACT) ||
      isSet(env.DISABLE_COMPACT) ||
      first((file) => file.autoCompactEnabled) === false
    ) {
      return { expected: null, source: "off" };
    }
    const forModel = (file: Json): Json => asObject(asObject(file.modelSettings)[baseModel(facts.model ?? "")]);
    const revealed = facts.autocompactWindow;
    // A status line shows a small window whole whether or not the host has a threshold in it.
    const telling = revealed !== null && (revealed < facts.window || facts.window === LARGE_WINDOW);
    const configured =
      (telling && revealed) ||
      asCount(Number(env.CLAUDE_CODE_AUTO_COMPACT_WINDOW)) ||
      asCount(first((file) => forModel(file).autoCompactWindow)) ||
      asCount(first((file) => file.autoCompactWindow));
    const usual = configured ? Math.min(configured, facts.window) - RESERVE : defaultPoint(facts);
    const share = Number(env.CLAUDE_AUTOCOMPACT_PCT_OVERRIDE);
    if (share > 0 && share <= 100) {
      const overridden = Math.round(((facts.window - OUTPUT_RESERVE) * share) / 100);
      return { expected: Math.min(overridden, usual ?? overridden), source: "host-setting" };
    }
    if (usual === null || usual <= 0) return NO_POINT;
    return { expected: usual, source: configured ? "host-setting" : "host-rule" };
  };
}

export const compactionRule: Host["compactionRule"] = (here) => {
  if (here === null) return ruleFor({}, []);
  const { ctx, cwd } = here;
  const project = ctx.env.CLAUDE_PROJECT_DIR || cwd;
  const paths = [
    ...(project ? ["settings.local.json", "settings.json"].map((name) => join(project, ".claude", name)) : []),
    join(claudeFolder(ctx), "settings.json"),
  ];
  return ruleFor(ctx.env, paths.map(readJsonQuietly));
};
