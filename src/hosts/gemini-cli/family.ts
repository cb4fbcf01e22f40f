import { basename, dirname, join } from "node:path";
import type { Family } from "../family";

export const family: Family = {
  beside: (mainLog, session, logsIn) =>
    logsIn(join(dirname(mainLog), basename(session))).map((logPath) => ({
      id: basename(logPath, ".jsonl"),
      logPath,
      call: null,
      type: null,
    })),
  ending: (line) => (line.includes('"name":"complete_task"') ? "ended" : null),
  refused: (output) => /^Termination Reason: (?!GOAL)/m.test(output.slice(0, 300)),
};
