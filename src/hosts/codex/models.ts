import { join } from "node:path";
import { asName, asObject, asTime, parseObject } from "../../core/json";
import { readTextFile } from "../../store/files";
import { readTail } from "../follow";
import type { LogFormat } from "../host";
import type { HostModels } from "../models";
import { codexFolder } from "./paths";

const BUILT_IN = ["default", "explorer", "worker"];

function limitedAt(logPath: string): number | null {
  let at: number | null = null;
  const line = (text: string): boolean => {
    const row = text.includes("usage_limit") ? parseObject(text) : null;
    if (String(asObject(asObject(row?.payload).error).codex_error_info).startsWith("usage_limit"))
      at = asTime(row?.timestamp);
    return true;
  };
  const format = { reader: () => ({ line, finish: () => ({}) }) } as Pick<LogFormat, "reader"> as LogFormat;
  readTail(
    format,
    logPath,
    () => true,
    () => false,
  );
  return at;
}

export const models: HostModels = {
  definition(ctx, { cwd }, type) {
    const role = type ?? "default";
    if (!/^[\w-]+$/.test(role)) return null;
    try {
      for (const folder of [...(cwd ? [join(cwd, ".codex")] : []), codexFolder(ctx)]) {
        const text = readTextFile(join(folder, "agents", `${role}.toml`));
        if (text !== null) return { model: asName(asObject(Bun.TOML.parse(text)).model) };
      }
    } catch {
      return null;
    }
    return BUILT_IN.includes(role) ? { model: null } : null;
  },
  // Since dispatches have a task name, a fork is the default.
  inherits: ({ input }) => ("task_name" in input ? input.fork_turns !== "none" : input.fork_context === true),
  limitedAt,
};
