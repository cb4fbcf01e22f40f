import type { HostHandoff } from "../handoff";

const ADDED = /<(system-reminder|ide_opened_file|ide_selection|command-message)>[\s\S]*?(?:<\/\1>|$)/g;

export const handoff: HostHandoff = {
  start: ["claude"],
  ownWords: (prompt) =>
    prompt
      .replace(ADDED, "")
      .replace(/<\/command-name>\s*<command-args>/, " ")
      .replace(/<\/?command-(?:name|args)>/g, ""),
};
