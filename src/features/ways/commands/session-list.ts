import { flagValue } from "../../../cli/arguments";
import { defineCommand, jsonArg } from "../../../cli/command";
import { printJson, printLines, table } from "../../../cli/output";
import { terminalOf } from "../../../cli/terminal";
import { numberIn } from "../../../settings";
import { localTime } from "../../../voice/format";
import { firingSessions, totalsOf } from "../history";

export const command = defineCommand({
  args: { limit: { type: "string", default: "20", description: "How many of the newest to list" }, json: jsonArg },
  examples: ["strain ways session list", "strain ways session list --limit 100 --json"],
  run({ ctx, args }) {
    const limit = flagValue("--limit", args.limit, numberIn(1, 1_000_000, "integer"));
    const sessions = Array.from(firingSessions(ctx).take(limit), ({ row: { id, host, cwd, updatedAt }, history }) => ({
      ...{ session: id, host, cwd, updatedAt },
      ...totalsOf(history),
    }));
    if (args.json)
      return printJson(
        ctx,
        sessions.map((one) => ({ ...one, updatedAt: new Date(one.updatedAt).toISOString() })),
      );
    if (sessions.length === 0) return printLines(ctx, ["No way has fired in any session yet."]);
    const numbers = ["FIRES", "WAYS", "WITHHELD"].map((title) => ({ title, right: true }));
    const columns = [{ title: "SESSION" }, { title: "LAST SEEN" }, ...numbers, { title: "FOLDER", shrinks: true }];
    const rows = sessions.map((one) => [
      one.session,
      localTime(one.updatedAt),
      `${one.fires}`,
      `${one.ways}`,
      `${one.withheld}`,
      one.cwd ?? "",
    ]);
    printLines(ctx, table(terminalOf(ctx), columns, rows));
  },
});
