import type { HostHandoff } from "../handoff";

export const handoff: HostHandoff = {
  start: ["codex"],
  ownWords: (prompt) => prompt.replace(/^\s*# [\s\S]*?\n## My request for Codex:/, ""),
};
