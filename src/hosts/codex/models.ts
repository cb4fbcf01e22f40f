import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { asName, asObject, asText, asTime, type Json, parseObject } from "../../core/json";
import { readTail } from "../follow";
import type { LogFormat } from "../host";
import type { HostModels } from "../models";
import { configLayers, readToml } from "./config";

const BUILT_IN = ["default", "explorer", "worker"];
const FILE_LIMIT = 2000;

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

/** A role is declared under `[agents]`, or is a file in `agents/` that goes by its `name`. */
function rolesIn(folder: string, agents: Json, role: string): Json[] {
  const file = asText(asObject(agents[role]).config_file);
  const found = Object.hasOwn(agents, role) ? [file === null ? {} : readToml(resolve(folder, file))] : [];
  if (file !== null && !existsSync(resolve(folder, file))) throw new Error("the role's file is not found");
  const cwd = join(folder, "agents");
  if (!existsSync(cwd)) return found;
  let seen = 0;
  for (const path of new Bun.Glob("**/*.toml").scanSync({ cwd, absolute: true, followSymlinks: true })) {
    if (++seen > FILE_LIMIT) throw new Error("there are too many roles");
    const fields = readToml(path);
    if ((asName(fields.name) ?? basename(path, ".toml")) === role) found.push(fields);
  }
  return found;
}

export const models: HostModels = {
  // Trust is not asked here: a pin that does not apply only holds a dispatch, while a missed one could move it up.
  definition(ctx, { cwd }, type) {
    const role = type ?? "default";
    try {
      const layers = configLayers(ctx, cwd).map(({ folder }) => ({
        folder,
        agents: asObject(readToml(join(folder, "config.toml")).agents),
      }));
      const roles = layers.flatMap(({ folder, agents }) => rolesIn(folder, agents, role));
      if (roles.length === 0 && !BUILT_IN.includes(role)) return null;
      const pins = [...roles.map(({ model }) => model), ...layers.map(({ agents }) => agents.default_subagent_model)];
      return { model: pins.map(asName).find(Boolean) ?? null };
    } catch {
      return null;
    }
  },
  // Since dispatches have a task name, a fork is the default.
  inherits: ({ input }) => ("task_name" in input ? input.fork_turns !== "none" : input.fork_context === true),
  limitedAt,
};
