// Runs a real host against a scripted model API, through scripts/rig. Slow, and the first run downloads the host.
import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { BINARY, type Home, jsonLines, ROOT } from "./home";

/** Rig tests run with `STRAIN_TEST_RIGS=1 scripts/test`, and are skipped otherwise. */
export const hasRigs = process.env.STRAIN_TEST_RIGS === "1";
export const RIG_TIMEOUT = 300_000;

/** `scenario` is a name in the rig's folder, or the scenario itself. `flags` go to its run.sh, such as `--home`. */
export async function runRig(home: Home, host: string, scenario: string | object, flags: string[]) {
  const folder = mkdtempSync(join(home.path, "rig-"));
  const out = join(folder, "out");
  const named =
    typeof scenario === "string" ? scenario : home.write(join(folder, "scenario.json"), JSON.stringify(scenario));
  const bin = flags.includes("--bin-dir") ? [] : ["--bin-dir", dirname(BINARY)];
  const command = [
    "bash",
    join(ROOT, "scripts/rig", host, "run.sh"),
    "--scenario",
    named,
    "--out",
    out,
    ...bin,
    ...flags,
  ];
  const child = Bun.spawn(command, { stdout: "pipe", stderr: "pipe" });
  const [code, stdout, stderr] = await Promise.all([child.exited, child.stdout.text(), child.stderr.text()]);
  const read = (name: string) => (existsSync(join(out, name)) ? readFileSync(join(out, name), "utf8") : "");
  const requests = jsonLines(read("requests.jsonl"));
  /** Everything that reached the model, as JSON text. */
  const sent = requests.map(({ body }) => JSON.stringify(body)).join("\n");
  return { code, output: stdout + stderr, out, read, requests, sent };
}
