// Changes to this session's files that no session's edit explains.
import { readFileSync, type Stats } from "node:fs";
import { dirname } from "node:path";
import { digest } from "../../../hosts/common";
import { inShell, isEditing } from "../activity";
import type { Observation } from "../observations";
import { stampOf, statOf } from "../stamp";
import { fileName, type Tracked } from "./edits";
import { isFresh, type Scene } from "./scene";

const DIGEST_LIMIT = 2 * 1024 * 1024;
const OUTSIDE = "";

function digestOf(path: string, stats: Stats | undefined): string | null {
  try {
    return stats?.isFile() && stats.size <= DIGEST_LIMIT ? digest(readFileSync(path, "latin1")) : null;
  } catch {
    return null;
  }
}

/** The time of a removal is on the nearest folder that is left. */
function changedAt(path: string): number {
  return statOf(path)?.ctimeMs ?? (dirname(path) === path ? 0 : changedAt(dirname(path)));
}

export function senseFiles(before: readonly Tracked[], scene: Scene): [Tracked[], Observation[]] {
  const found: Observation[] = [];
  const files = before.map((file): Tracked => {
    const { path, told } = file;
    const stats = statOf(path);
    const stamp = stampOf(stats);
    if (stamp === file.stamp) return file.digest === undefined ? { ...file, digest: digestOf(path, stats) } : file;
    const at = changedAt(path);
    if (isFresh(scene, at) || [scene.own, ...scene.peers].some((one) => isEditing(one, path, scene.now))) return file;
    const now = { path, stamp, digest: digestOf(path, stats), told };
    const onlyTouched = now.digest !== null && now.digest === file.digest;
    if (onlyTouched || inShell(scene.own, at) || told.includes(OUTSIDE)) return now;
    const text = `${fileName(scene.checkout.root, path)}, which you edited, was ${stats ? "changed" : "removed"} from outside`;
    found.push({ sensor: "files", topic: `file:${path}`, signal: "outside-edit", weight: 3, text });
    return { ...now, told: [...told, OUTSIDE] };
  });
  return [files, found];
}
