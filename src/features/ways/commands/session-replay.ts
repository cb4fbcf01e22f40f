import { defineCommand, jsonArg } from "../../../cli/command";
import { printJson, printLines, table } from "../../../cli/output";
import { readSession } from "../../../cli/read-session";
import { terminalOf } from "../../../cli/terminal";
import { historyReader } from "../history";
import { COLUMNS, cellsOf, jsonOf, sessionArgs } from "./session-view";

export const command = defineCommand({
  args: { ...sessionArgs, json: jsonArg },
  examples: ["strain ways session replay", "strain ways session replay --json"],
  async run(input) {
    const { ctx, args } = input;
    const { key } = await readSession(input, args.session ?? args.id);
    const history = historyReader(ctx, key.id)();
    if (args.json) return printJson(ctx, history.map(jsonOf));
    printLines(
      ctx,
      history.length > 0
        ? table(terminalOf(ctx), COLUMNS, history.map(cellsOf))
        : ["No way has matched in this session."],
    );
  },
});
