// Conversation text is kept only here, in plain files, and never in an event log.
import { statSync } from "node:fs";
import { join } from "node:path";
import type { Context } from "../../context";
import { handoffOf } from "../../hosts/handoff";
import { readTextFile } from "../../store/files";
import { safeName, stateDir } from "../../store/paths";
import { quote } from "../../voice/shell";

export const notePath = (ctx: Context, id: string): string => join(stateDir(ctx), "handoffs", `${safeName(id)}.md`);

export const nextPath = (ctx: Context, id: string): string => notePath(ctx, id).replace(/\.md$/, ".next.txt");

/** The agent's own words, when it gave them, and the file that holds them all. */
export type Next = Readonly<{ text: string; at: number; path: string | null }>;

export function savedNext(ctx: Context, id: string): Next | null {
  const path = nextPath(ctx, id);
  try {
    const text = readTextFile(path)?.trim();
    return text ? { text, at: statSync(path).mtimeMs, path } : null;
  } catch {
    return null;
  }
}

/** The command that opens a fresh session with the note as its first prompt. Null for a host that strain cannot start. */
export function startCommand(host: string, cwd: string | null, path: string): string | null {
  const start = handoffOf(host)?.start;
  return start ? `${cwd === null ? "" : `cd ${quote(cwd)} && `}${start.join(" ")} "$(cat ${quote(path)})"` : null;
}
