// A second copy of what commands record. A damaged log is rebuilt from it and from the host's own log.
import { appendFileSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Context } from "../context";
import { parseObject } from "../core/json";
import type { Draft, Stamped } from "../core/slice";
import { ensureFolder } from "./files";
import { recordCopyPath } from "./paths";

/** Never throws: the log already has them. `call` is the session's count at the time. */
export function copyRecords(ctx: Context, session: string, events: readonly Stamped[], call: number): void {
  const path = recordCopyPath(ctx, session);
  const lines = events.map(({ seq: _, at, ...draft }) => `\n${JSON.stringify({ ...draft, restored: { at, call } })}`);
  try {
    ensureFolder(dirname(path));
    // Each line opens with its newline, so a torn one cannot swallow the next.
    appendFileSync(path, lines.join(""), { mode: 0o600, flush: true });
  } catch {}
}

function copiedRecords(ctx: Context, session: string): Draft[] {
  try {
    const rows = readFileSync(recordCopyPath(ctx, session), "utf8").split("\n").map(parseObject);
    return rows.filter((row): row is Draft => typeof row?.type === "string");
  } catch {
    return [];
  }
}

/** Gives records keys, so that restoring one twice adds nothing. */
export const keyed = (ctx: Context, drafts: readonly Draft[]): Draft[] =>
  drafts.map((draft, index) => ({ ...draft, key: draft.key ?? `record:${ctx.now()}-${process.pid}-${index}` }));

/** What a log that is empty, or was just found damaged, starts with. Nothing for a session that is simply new. */
export function restoration(ctx: Context, session: string, damaged: boolean): Draft[] {
  const records = copiedRecords(ctx, session);
  const gap = { type: "gap", key: "gap:damaged", cause: "damaged" };
  return damaged || records.length > 0 ? [gap, ...records] : [];
}
