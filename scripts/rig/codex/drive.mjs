// Runs inside the network namespace that run.sh made: starts the mock, then `codex exec` once per run.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { startMock } from "./mock.mjs";

const EVENTS = [
  "SessionStart",
  "UserPromptSubmit",
  "PreToolUse",
  "PostToolUse",
  "PreCompact",
  "PostCompact",
  "SubagentStart",
  "SubagentStop",
  "Stop",
  "SessionEnd",
];
const { RIG_HOST_BIN, RIG_SCRATCH, RIG_SCENARIO, RIG_OUT: out, RIG_HOOK, RIG_HOME, RIG_BIN_DIR } = process.env;
if (!RIG_SCRATCH) throw new Error("start this through run.sh");
const scenario = JSON.parse(fs.readFileSync(RIG_SCENARIO, "utf8"));
const home = RIG_HOME || path.join(RIG_SCRATCH, "home");
const cwd = path.join(home, "project");
const sessions = path.join(home, ".codex/sessions");
const quote = (word) => `'${word.replaceAll("'", `'\\''`)}'`;
function write(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

fs.mkdirSync(cwd, { recursive: true });
fs.mkdirSync(sessions, { recursive: true });
fs.rmSync(path.join(out, "logs"), { recursive: true, force: true });
for (const [name, text] of Object.entries(scenario.files ?? {})) write(path.join(cwd, name), text);
for (const name of ["requests.jsonl", "calls.jsonl", "host.log"]) write(path.join(out, name), "");
if (!RIG_HOME) {
  const recorder = fileURLToPath(new URL("../common/record.mjs", import.meta.url));
  const command = [process.execPath, recorder, out, sessions, RIG_HOOK].map(quote).join(" ");
  const hooks = (scenario.events ?? EVENTS).map((event) => [event, [{ hooks: [{ type: "command", command }] }]]);
  write(path.join(home, ".codex/hooks.json"), JSON.stringify({ hooks: Object.fromEntries(hooks) }, null, 2));
}

const mock = await startMock(scenario, path.join(out, "requests.jsonl"));
const env = {
  HOME: home,
  TMPDIR: fs.mkdtempSync(path.join(RIG_SCRATCH, "tmp-")),
  PATH: [RIG_BIN_DIR, path.dirname(process.execPath), "/usr/bin", "/bin"].filter(Boolean).join(":"),
  RIG_API_KEY: "dummy",
  ...scenario.env,
};
// Given on the command line so that nothing in a prepared HOME is rewritten.
// The name "OpenAI" selects server-side compaction, which is what ordinary users get.
const settings = [
  'model_provider="rig"',
  `model_providers.rig={name="OpenAI",base_url="${mock.url}/v1",env_key="RIG_API_KEY",wire_api="responses"}`,
  'approval_policy="never"',
  `sandbox_mode="${scenario.sandbox ?? "workspace-write"}"`,
  "sandbox_workspace_write.exclude_slash_tmp=true", // keeps a scratch HOME read-only, like a real one
  "analytics.enabled=false",
  "features.plugins=false",
  ...(scenario.config ?? []),
].flatMap((setting) => ["-c", setting]);

const hostLog = fs.openSync(path.join(out, "host.log"), "a");
const exits = [];
for (const run of scenario.runs) {
  mock.play(run.turns);
  const args = [
    "exec",
    ...(run.resume ? ["resume", "--last"] : []),
    "--skip-git-repo-check",
    ...settings,
    ...(scenario.trust_hooks === false ? [] : ["--dangerously-bypass-hook-trust"]),
    "-m",
    run.model ?? scenario.model ?? "gpt-6.3-astra",
    run.prompt ?? "Do the work.",
  ];
  const child = spawn(RIG_HOST_BIN, args, { cwd, env, stdio: ["ignore", hostLog, hostLog], timeout: 180_000 });
  exits.push((await once(child, "exit"))[0]);
}

fs.cpSync(sessions, path.join(out, "logs/.codex/sessions"), { recursive: true });
const result = { home, cwd, given_env: Object.keys(env), exits, unplayed: mock.unplayed() };
write(path.join(out, "run.json"), `${JSON.stringify(result, null, 2)}\n`);
const ok = exits.every((code) => code === 0) && result.unplayed === 0;
if (!ok) console.error(`rig: host exits ${exits}, ${result.unplayed} turns unplayed; see ${out}/host.log`);
process.exit(ok ? 0 : 1);
