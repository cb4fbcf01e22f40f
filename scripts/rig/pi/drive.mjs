// Runs inside the network namespace that run.sh made: starts the mock, then pi.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { networkInterfaces } from "node:os";
import { dirname, join } from "node:path";
import { startMock } from "../claude-code/mock.mjs";

if (Object.keys(networkInterfaces()).some((name) => name !== "lo")) throw new Error("start this through run.sh");
const [pi, scenarioFile, out, home, binDir] = process.argv.slice(2);
const scenario = JSON.parse(fs.readFileSync(scenarioFile, "utf8"));
const [cwd, agent] = [join(home, "project"), join(home, ".pi/agent")];
for (const folder of [cwd, agent]) fs.mkdirSync(folder, { recursive: true });

const mock = await startMock({ pace_ms: 0, ...scenario }, join(out, "requests.jsonl"));
const models = [{ id: "scripted", contextWindow: 200_000 }];
const rig = { baseUrl: mock.url, api: "anthropic-messages", apiKey: "dummy", models };
fs.writeFileSync(join(agent, "models.json"), JSON.stringify({ providers: { rig } }));

const log = fs.openSync(join(out, "host.log"), "a");
const env = {
  HOME: home,
  PATH: `${binDir}:${dirname(process.execPath)}:/usr/bin:/bin`,
  PI_OFFLINE: "1",
  ...scenario.env,
};
const args = ["--provider", "rig", "--model", "scripted", "-p", ...(scenario.prompts ?? ["Do the work."])];
const [code] = await once(spawn(pi, args, { cwd, env, stdio: ["ignore", log, log], timeout: 180_000 }), "exit");
const unplayed = mock.state.queues.main.length;
if (code !== 0 || unplayed > 0)
  console.error(`rig: pi exited with ${code}, ${unplayed} turns unplayed; see ${out}/host.log`);
process.exit(code === 0 && unplayed === 0 ? 0 : 1);
