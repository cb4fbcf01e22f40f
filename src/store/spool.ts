// What a hook could not save waits in the temporary folder for the next hook that can.

import { dirname, join } from "node:path";
import type { Context } from "../context";
import type { Draft } from "../core/slice";
import { digest } from "./digest";
import { exists } from "./disk";
import { ensureFolder } from "./files";
import { fs } from "./node-fs";
import { stateDir } from "./paths";
import { parseDrafts } from "./record-copy";
import { temporaryFolder } from "./sqlite";

const SPOOL_LIMIT = 1024 * 1024;

/** One for each user and state folder. */
const spoolFolder = (ctx: Context): string =>
  join(temporaryFolder(ctx), `strain-unsaved-${digest(`${process.getuid?.()} ${stateDir(ctx)}`)}`);

const spoolPath = (ctx: Context, logPath: string): string => join(spoolFolder(ctx), digest(logPath));

/** The temporary folder is shared, so only a private folder of our own is trusted. */
function isOurs(folder: string): boolean {
  const stats = fs().lstatSync(folder);
  const uid = process.getuid?.();
  return stats.isDirectory() && (uid === undefined || (stats.uid === uid && (stats.mode & 0o077) === 0));
}

/** Never throws. */
export function spool(ctx: Context, logPath: string, drafts: readonly Draft[]): void {
  try {
    const path = spoolPath(ctx, logPath);
    ensureFolder(dirname(path));
    if (!isOurs(dirname(path)) || (fs().lstatSync(path, { throwIfNoEntry: false })?.size ?? 0) > SPOOL_LIMIT) return;
    fs().appendFileSync(path, drafts.map((draft) => `${JSON.stringify(draft)}\n`).join(""), { mode: 0o600 });
  } catch {}
}

/** Takes what is waiting. The caller saves it, or spools it again. */
export function unspool(ctx: Context, logPath: string): Draft[] {
  const path = spoolPath(ctx, logPath);
  try {
    if (!exists(path) || !isOurs(dirname(path))) return [];
    const claimed = `${path}.${process.pid}`;
    fs().renameSync(path, claimed);
    const drafts = parseDrafts(fs().readFileSync(claimed, "utf8"));
    fs().rmSync(claimed);
    return drafts;
  } catch {
    return [];
  }
}

export function dropSpool(ctx: Context): void {
  const folder = spoolFolder(ctx);
  if (exists(folder) && isOurs(folder)) fs().rmSync(folder, { recursive: true });
}
