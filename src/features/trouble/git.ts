// What a command line does to the work that the session has done so far.
import { gitCall, type Simple } from "../../core/command-line";

/** `paths` is null for the whole working tree. */
export type GitEffect = Readonly<
  { by: "commit" | "stash" | "uncommit" } | { by: "discard"; paths: readonly string[] | null }
>;

/** Joins and tidies without the file system, alike on every platform, so that a replay gives the same anywhere. */
export function joinPath(folder: string, path: string): string {
  const whole = /^(?:[\\/]|[a-zA-Z]:)/.test(path) ? path : `${folder}/${path}`;
  if (!/\\|\/\.{0,2}(?:\/|$)/.test(whole)) return whole;
  const parts: string[] = [];
  for (const part of whole.split(/[\\/]/)) {
    if (part === "..") parts.pop();
    else if (part !== "." && (part !== "" || parts.length === 0)) parts.push(part);
  }
  return parts.join("/");
}

function effectOf(verb: string, args: readonly string[], folder: string, root: string): GitEffect | null {
  const has = (pattern: RegExp): boolean => args.some((arg) => pattern.test(arg));
  if (verb === "commit") return has(/^--dry-run$/) ? null : { by: "commit" };
  if (verb === "stash") return has(/^(?:list|show|pop|apply|drop|clear)$/) ? null : { by: "stash" };
  if (verb === "revert") return has(/^HEAD$/) ? { by: "uncommit" } : null;
  if (verb === "reset" && has(/^--hard$/))
    return has(/^HEAD[~^]/) ? { by: "uncommit" } : { by: "discard", paths: null };
  if (verb !== "checkout" && verb !== "restore") return null;
  if (has(/^(?:-[bB]|--ours|--theirs)$/) || (has(/^(?:--staged|-S)$/) && !has(/^(?:--worktree|-W)$/))) return null;
  const paths = args.filter((arg) => !arg.startsWith("-")).map((arg) => joinPath(folder, arg));
  return { by: "discard", paths: paths.includes(root) ? null : paths };
}

/** Spares the parsing of `git status`, `git diff` and the like. */
export const mayAffectWork = (line: string): boolean =>
  line.includes("git ") && /commit|stash|revert|reset|checkout|restore/.test(line);

/** `cwd` is where the line starts, and `root` the session's folder. */
export function gitEffects(simples: readonly Simple[], cwd: string, root: string): GitEffect[] {
  let here = cwd;
  return simples.flatMap((simple) => {
    if (simple.program === "cd") here = joinPath(here, simple.args[0] ?? "");
    const git = gitCall(simple);
    const effect = git && effectOf(git.verb, git.args, joinPath(here, git.folder ?? "."), joinPath(root, "."));
    // A hard reset in another checkout, such as a scratch clone, takes nothing of this one.
    const elsewhere = git && !`${joinPath(here, git.folder ?? ".")}/`.startsWith(`${joinPath(root, ".")}/`);
    return effect && !elsewhere ? effect : [];
  });
}
