// Which files an audit reads.
import { existsSync, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { Refusal } from "../../cli/errors";
import { type Context, errorText } from "../../context";
import { HOSTS } from "../../hosts/registry";
import { plain } from "../../voice/format";

const FILE_LIMIT = 200_000;
/** Only Gemini CLI's older logs are `.json`, and a folder has many other files of that kind. */
const TRANSCRIPT_NAME = /\.jsonl(\.gz)?$|^session-.*\.json(\.gz)?$/i;

export type Candidate = Readonly<{
  file: string;
  bytes: number;
  /** Asked for by its own name, so it is read even if it is a sub-agent's. */
  named: boolean;
}>;

export type Unreadable = Readonly<{ file: string; reason: string }>;

export type Found = Readonly<{
  roots: readonly string[];
  candidates: readonly Candidate[];
  unreadable: readonly Unreadable[];
}>;

type Root = Readonly<{ path: string; wants: (file: string) => boolean }>;

function rootsOf(ctx: Context, paths: readonly string[]): Root[] {
  if (paths.length === 0) {
    return HOSTS.flatMap(({ log }) => log?.folders(ctx).map((path) => ({ path, wants: log.isMainLog })) ?? []);
  }
  return paths.map((typed) => {
    const path = resolve(ctx.cwd, typed);
    if (typed !== "" && existsSync(path)) return { path, wants: () => true };
    throw new Refusal(`There is no file or folder "${plain(typed)}". Name none to audit the hosts' own folders.`);
  });
}

/** With no paths, the hosts' own folders. Links are followed, and a file reached twice counts once. */
export function findTranscripts(ctx: Context, paths: readonly string[], since: number | null): Found {
  const roots = rootsOf(ctx, paths);
  const candidates = new Map<string, Candidate>();
  const unreadable: Unreadable[] = [];
  const folders = new Set<string>();

  function add(file: string, real: string, stats: Stats, named: boolean): void {
    if (!stats.isFile()) unreadable.push({ file, reason: "not a regular file" });
    else if ((since === null || stats.mtimeMs >= since) && (named || !candidates.has(real))) {
      candidates.set(real, { file, bytes: stats.size, named });
    }
    if (candidates.size > FILE_LIMIT) {
      throw new Refusal(`There are more than ${FILE_LIMIT} transcripts. Name fewer folders, or use --since.`);
    }
  }

  function attempt(file: string, work: () => void): void {
    try {
      work();
    } catch (error) {
      if (error instanceof Refusal) throw error;
      unreadable.push({ file, reason: errorText(error) });
    }
  }

  function walk(folder: string, root: Root): void {
    const real = realpathSync(folder);
    if (folders.size === folders.add(real).size) return;
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const file = join(folder, entry.name);
      const linked = entry.isSymbolicLink();
      attempt(file, () => {
        if (linked ? existsSync(file) && statSync(file).isDirectory() : entry.isDirectory()) walk(file, root);
        else if (TRANSCRIPT_NAME.test(entry.name) && root.wants(file)) {
          add(file, linked ? realpathSync(file) : join(real, entry.name), statSync(file), false);
        }
      });
    }
  }

  for (const root of roots.filter(({ path }) => existsSync(path))) {
    attempt(root.path, () => {
      const stats = statSync(root.path);
      if (stats.isDirectory()) walk(root.path, root);
      else add(root.path, stats.isFile() ? realpathSync(root.path) : root.path, stats, true);
    });
  }
  return { roots: roots.map(({ path }) => path), candidates: [...candidates.values()], unreadable };
}
