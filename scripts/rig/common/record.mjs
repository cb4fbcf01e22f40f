// The rig's hook: notes the call and the size of every log, then hands over to the --hook command.
// usage: node record.mjs <out dir> <log root> [command]
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const [out, logRoot, command] = process.argv.slice(2);
const input = fs.readFileSync(0, "utf8");
const sizes = {};
for (const name of fs.existsSync(logRoot) ? fs.readdirSync(logRoot, { recursive: true }) : []) {
  const file = path.join(logRoot, name);
  if (name.endsWith(".jsonl")) sizes[file] = fs.statSync(file).size;
}
const row = { payload: JSON.parse(input), env: process.env, sizes };
if (command) {
  const { stdout, stderr, status } = spawnSync("sh", ["-c", command], { input, encoding: "utf8" });
  row.hook = { stdout, stderr, status };
  process.stdout.write(stdout);
  process.stderr.write(stderr);
  process.exitCode = status ?? 1;
}
fs.appendFileSync(path.join(out, "calls.jsonl"), `${JSON.stringify(row)}\n`);
