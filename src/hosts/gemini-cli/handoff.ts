import type { HostHandoff } from "../handoff";

export const handoff: HostHandoff = {
  start: ["gemini", "-i"],
  // The host appends the files that a prompt names with @.
  ownWords: (prompt) => prompt.replace(/\n--- Content from referenced files ---[\s\S]*/, ""),
};
