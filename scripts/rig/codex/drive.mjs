// Runs inside the network namespace that run.sh made: starts the mock, then `codex exec` once per run.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { cwd, finish, home, PATH, prepare, scenario, wireRecorder } from "../common/stage.mjs";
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
const LOGS = ".codex/sessions";
const { RIG_HOST_BIN, RIG_SCRATCH, RIG_OUT: out, RIG_HOOK, RIG_HOME } = process.env;

prepare(LOGS);
if (!RIG_HOME) wireRecorder(".codex/hooks.json", EVENTS, LOGS, RIG_HOOK);

const mock = await startMock(scenario, path.join(out, "requests.jsonl"));
const env = {
  HOME: home,
  TMPDIR: fs.mkdtempSync(path.join(RIG_SCRATCH, "tmp-")),
  PATH,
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

finish(LOGS, env, exits, mock.unplayed());
