// Runs inside the network namespace that run.sh made: starts the mock, then the host.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { cwd, finish, home, PATH, prepare, quote, scenario, wireRecorder, write } from "../common/stage.mjs";
import { startMock } from "./mock.mjs";

const EVENTS = [
  "SessionStart",
  "BeforeAgent",
  "BeforeTool",
  "AfterTool",
  "PreCompress",
  "AfterAgent",
  "Notification",
  "SessionEnd",
];
const LOGS = ".gemini/tmp";
const { RIG_HOST_BIN, RIG_SCRATCH, RIG_OUT: out, RIG_HOOK, RIG_HOME } = process.env;

prepare(LOGS);
if (!RIG_HOME) {
  // The host would expand variables in a command written into settings.json, so the command goes in a file.
  const hookFile = path.join(RIG_SCRATCH, "hook.sh");
  write(hookFile, RIG_HOOK);
  wireRecorder(".gemini/settings.json", EVENTS, LOGS, RIG_HOOK && `sh ${quote(hookFile)}`);
}

// Given as project settings so that the user settings in a prepared HOME are not rewritten.
const projectFile = path.join(cwd, ".gemini/settings.json");
write(
  projectFile,
  JSON.stringify(
    {
      ...(fs.existsSync(projectFile) ? JSON.parse(fs.readFileSync(projectFile, "utf8")) : {}),
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      ...scenario.settings,
    },
    null,
    2,
  ),
);

const mock = await startMock(scenario, path.join(out, "requests.jsonl"));
const env = {
  HOME: home,
  TMPDIR: RIG_SCRATCH,
  PATH,
  GEMINI_API_KEY: "dummy",
  GOOGLE_GEMINI_BASE_URL: mock.url,
  GEMINI_CLI_TRUST_WORKSPACE: "true",
  GEMINI_CLI_NO_RELAUNCH: "true", // one process, so that the time limit ends all of it
  ...scenario.env,
};

const hostLog = fs.openSync(path.join(out, "host.log"), "a");
const exits = [];
const flags = (run) => [
  ...(run.resume ? ["--resume", "latest"] : []),
  "--approval-mode",
  "yolo",
  "-m",
  run.model ?? scenario.model ?? "gemini-3.1-pro-preview",
];

async function headless(run) {
  mock.play(run.turns);
  const child = spawn(RIG_HOST_BIN, [...flags(run), "-p", run.prompt ?? "Do the work."], {
    cwd,
    env,
    stdio: ["ignore", hostLog, hostLog],
    timeout: 180_000,
  });
  exits.push((await once(child, "exit"))[0]);
}

/** One interactive session in a pseudo-terminal; each prompt is typed once the window title says "Ready". */
async function interactive(runs) {
  const command = `stty cols 140 rows 50; exec ${[RIG_HOST_BIN, ...flags(runs[0])].map(quote).join(" ")}`;
  const child = spawn("script", ["-qefc", command, "/dev/null"], {
    cwd,
    env: { TERM: "xterm-256color", ...env },
    stdio: ["pipe", hostLog, hostLog],
    timeout: 180_000,
  });
  const exit = once(child, "exit");
  const running = () => child.exitCode === null && child.signalCode === null;
  const ready = () =>
    fs
      .readFileSync(path.join(out, "host.log"), "utf8")
      // biome-ignore lint/suspicious/noControlCharactersInRegex: the terminal title sits between these two
      .match(/\x1b\]0;[^\x07]*/g)
      ?.at(-1)
      .includes("Ready");
  for (const run of [...runs, { prompt: "/quit" }]) {
    do await sleep(1000);
    while (running() && (mock.unplayed("main") > 0 || !ready()));
    await sleep(2000);
    if (!running()) break;
    mock.play(run.turns);
    child.stdin.write(run.prompt);
    await sleep(800); // an Enter right behind the text counts as part of a paste
    child.stdin.write("\r");
  }
  exits.push((await exit)[0]);
}

const typed = scenario.interactive ? scenario.runs.filter((run) => !run.resume) : [];
if (typed.length) await interactive(typed);
for (const run of scenario.runs) if (!typed.includes(run)) await headless(run);

finish(LOGS, env, exits, mock.unplayed());
