// The scratch HOME and the output folder of one run of the Codex or Gemini CLI rig.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const { RIG_SCRATCH, RIG_SCENARIO, RIG_OUT: out, RIG_HOME, RIG_BIN_DIR } = process.env;
if (!RIG_SCRATCH) throw new Error("start this through run.sh");

export const scenario = JSON.parse(fs.readFileSync(RIG_SCENARIO, "utf8"));
export const home = RIG_HOME || path.join(RIG_SCRATCH, "home");
export const cwd = path.join(home, "project");
export const PATH = [RIG_BIN_DIR, path.dirname(process.execPath), "/usr/bin", "/bin"].filter(Boolean).join(":");

export const quote = (word) => `'${word.replaceAll("'", `'\\''`)}'`;

export function write(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

/** `logs` is the folder of the host's logs, from HOME. */
export function prepare(logs) {
  for (const folder of [cwd, path.join(home, logs)]) fs.mkdirSync(folder, { recursive: true });
  fs.rmSync(path.join(out, "logs"), { recursive: true, force: true });
  for (const [name, text] of Object.entries(scenario.files ?? {})) write(path.join(cwd, name), text);
  for (const name of ["requests.jsonl", "calls.jsonl", "host.log"]) write(path.join(out, name), "");
}

/** Writes hook settings that record each event and pass it on to `hook`. */
export function wireRecorder(file, events, logs, hook) {
  const recorder = fileURLToPath(new URL("record.mjs", import.meta.url));
  const command = [process.execPath, recorder, out, path.join(home, logs), hook].map(quote).join(" ");
  const hooks = (scenario.events ?? events).map((event) => [event, [{ hooks: [{ type: "command", command }] }]]);
  write(path.join(home, file), JSON.stringify({ hooks: Object.fromEntries(hooks) }, null, 2));
}

export function finish(logs, env, exits, unplayed) {
  fs.cpSync(path.join(home, logs), path.join(out, "logs", logs), { recursive: true });
  const result = { home, cwd, given_env: Object.keys(env), exits, unplayed };
  write(path.join(out, "run.json"), `${JSON.stringify(result, null, 2)}\n`);
  const ok = exits.every((code) => code === 0) && unplayed === 0;
  if (!ok) console.error(`rig: host exits ${exits}, ${unplayed} turns unplayed; see ${out}/host.log`);
  process.exit(ok ? 0 : 1);
}
