// The share of a core that an idle `attend run` takes, start-up and child processes included.
// Usage: bun scripts/lib/bench/attend-idle.ts [seconds]
import { join } from "node:path";
import { Attending, twoSessions } from "../../../src/testing/attend";
import { removeScratch } from "../../../src/testing/home";

const FILES = 500;
const PEERS = 10;
const seconds = Number(process.argv[2]) || 120;

const { ana, home } = twoSessions();
for (let peer = 1; peer < PEERS; peer++) new Attending(home, { id: `peer-${peer}` }).start();
const edits = Array.from({ length: FILES }, (_, index) => {
  const input = { file_path: home.write(join("project", `src/file-${index}.ts`), "export {};\n") };
  return ana.rows.call(30_000, { tool: "Edit", input });
});
ana.hook("PostToolBatch", { tool_calls: edits });

const run = ana.watch({ STRAIN_ATTEND_INTERVAL: "" });
await Bun.sleep(seconds * 1000);
run.child.kill();
await run.child.exited;
const usage = run.child.resourceUsage();
const share = (Number(usage?.cpuTime.total) / 1e6 / seconds) * 100;
const megabytes = (Number(usage?.maxRSS) / 1024 / 1024).toFixed(0);
console.log(`${FILES} files, ${PEERS} peers, ${seconds} s: ${share.toFixed(2)}% of a core, ${megabytes} MB`);
console.log(run.printed === "" ? "It printed nothing." : `It printed: ${run.printed}`);
process.exitCode = share < 1 && run.printed === "" ? 0 : 1;
removeScratch();
