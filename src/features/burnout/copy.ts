// A second copy of what the person said. With it and the transcripts a damaged log is rebuilt, so hooks need not wait for the disk.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import type { Context } from "../../context";
import { parseObject } from "../../core/json";
import type { Draft, Stamped } from "../../core/slice";
import { readTextFile } from "../../store/files";
import { burnoutFolder } from "./place";

const COPY_LIMIT = 64 * 1024 * 1024;

const copyPath = (ctx: Context): string => join(burnoutFolder(ctx), "records.jsonl");

/** Never throws: the log has them already. A line starts with its newline, so a torn one spoils no other. */
export function copyOut(ctx: Context, events: readonly Stamped[]): void {
  const own = events.filter(
    (event) => event.type !== "alert" && !("source" in event && /^(hook|transcript)$/.test(`${event.source}`)),
  );
  const text = own.map(({ seq: _, at: __, ...draft }) => `\n${JSON.stringify(draft)}`).join("");
  try {
    if (text) appendFileSync(copyPath(ctx), text, { mode: 0o600, flush: true });
  } catch {}
}

export function copiedEvents(ctx: Context): Draft[] {
  try {
    const lines = readTextFile(copyPath(ctx), COPY_LIMIT)?.split("\n") ?? [];
    return lines.map(parseObject).filter((row): row is Draft => typeof row?.type === "string");
  } catch {
    return [];
  }
}
