// How often each trouble note fires in a set of transcripts: bun scripts/lib/trouble-rate.ts FILE…
import { join } from "node:path";

const binary = join(import.meta.dir, "../../dist/strain");
const COUNTS = ["failedCalls", "failureRuns", "churn", "reverts", "tasks"] as const;

type Row = Record<"sessions" | "calls" | (typeof COUNTS)[number], number>;

const rows: Record<string, Row> = {};
for (const file of process.argv.slice(2)) {
  const { stdout, stderr, success } = Bun.spawnSync([binary, "replay", file, "--json"]);
  if (!success) throw new Error(`${file}: ${stderr}`);
  const { host, calls, trouble, timeline } = JSON.parse(stdout.toString());
  const tasks = timeline.filter(({ text }: { text?: string }) => text?.startsWith("the task list")).length;
  for (const name of ["all", host]) {
    rows[name] ??= { sessions: 0, calls: 0, failedCalls: 0, failureRuns: 0, churn: 0, reverts: 0, tasks: 0 };
    const row = rows[name];
    row.sessions++;
    row.calls += calls;
    for (const count of COUNTS) row[count] += count === "tasks" ? tasks : trouble[count];
  }
}
console.table(rows);
const { all } = rows;
if (all?.calls)
  console.table(
    Object.fromEntries(COUNTS.map((count) => [`${count} per 100 calls`, ((all[count] / all.calls) * 100).toFixed(2)])),
  );
