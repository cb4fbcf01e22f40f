// The files that this session has edited, and who else has edited them since. Pure.
import { relative } from "node:path";
import type { Edited } from "../events";
import { shortId } from "../message-text";
import type { Observation } from "../observations";
import { isWithin } from "../project";

const FILE_LIMIT = 500;
const NAME_LIMIT = 120;

export type Tracked = Readonly<{
  path: string;
  /** As it was last accounted for. */
  stamp: string | null;
  /** Of its content at that stamp, where that was seen. */
  digest?: string | null;
  /** The peers, and "" for the outside, already named since this session last edited it. */
  told: readonly string[];
}>;

/** `peer` is null for the session's own edit. */
export type Edit = Readonly<{ at: number; peer: string | null; file: Edited }>;

export function fileName(root: string, path: string): string {
  const name = isWithin(root, path) ? relative(root, path) : path;
  return name.length > NAME_LIMIT ? `…${name.slice(-NAME_LIMIT).toWellFormed()}` : name;
}

export function senseEdits(
  before: readonly Tracked[],
  edits: readonly Edit[],
  root: string,
): [readonly Tracked[], Observation[]] {
  if (edits.length === 0) return [before, []];
  const files = new Map(before.map((file) => [file.path, file]));
  const found: Observation[] = [];
  for (const { peer, file } of edits.toSorted((a, b) => a.at - b.at)) {
    const [path, stamp] = file;
    const known = files.get(path);
    if (peer === null) {
      files.delete(path);
      files.set(path, { path, stamp, told: [] });
    } else if (known) {
      const isNews = !known.told.includes(peer);
      files.set(path, { path, stamp, told: isNews ? [...known.told, peer] : known.told });
      const text = `session ${shortId(peer)} ${stamp === null ? "removed" : "edited"} ${fileName(root, path)}, which you edited earlier`;
      if (isNews) found.push({ sensor: "peers", topic: `edit:${peer}:${path}`, signal: "peer-edit", weight: 5, text });
    }
  }
  return [[...files.values()].slice(-FILE_LIMIT), found];
}
