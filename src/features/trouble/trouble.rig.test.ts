import { expect, test } from "bun:test";
import { Home } from "../../testing/home";
import { hasRigs, RIG_TIMEOUT, runRig } from "../../testing/rig";

const EMPTY_GREP = "grep nothing /dev/null";
const PIPED = "(echo 'Tests: 1 failed, 1 passed'; exit 1) | tail";
const COMMANDS = [EMPTY_GREP, EMPTY_GREP, EMPTY_GREP, PIPED, "exit 3"];

const tool = (name: string, input: object) => ({ used: 20_000, tools: [{ name, input }] });
const shells = COMMANDS.map((shell) => ({ shell, input: 20_000 }));
const done = { used: 20_000, input: 20_000, text: "Done." };
const BAD_PATCH = "*** Begin Patch\n*** Update File: missing.txt\n@@\n-a\n+b\n*** End Patch\n";

/** In each, exactly three calls really fail. */
const SCENARIOS = {
  "claude-code": {
    model: "claude-sonnet-4-6",
    deny: ["Bash(rm:*)"],
    turns: [
      ...[...COMMANDS, "rm a", "rm b", "rm c"].map((command) => tool("Bash", { command })),
      tool("Read", { file_path: "{{CWD}}/missing.txt" }),
      done,
    ],
  },
  codex: { runs: [{ turns: [...shells, { patch: BAD_PATCH, grow: 10 }, { shell: "true", grow: 10 }, done] }] },
  // The host drops what a hook says after a tool's error, so the note comes a call later.
  "gemini-cli": {
    runs: [{ turns: [...shells, { tool: "read_file", args: { file_path: "missing.txt" } }, { shell: "true" }, done] }],
  },
};

test.skipIf(!hasRigs).each(Object.entries(SCENARIOS))(
  "%s: real failures are noted, piped ones too, and refusals and empty searches are not",
  async (host, scenario) => {
    const home = new Home();
    expect(home.run(["install", host]).code).toBe(0);
    const run = await runRig(home, host, { ...scenario, env: { STRAIN_UNATTENDED: "0" } }, ["--home", home.path]);
    expect(run).toMatchObject({ code: 0 });
    const told = run.requests.filter(({ body }) => JSON.stringify(body)?.includes("3 of the last 5 calls failed. If"));
    expect(told).toHaveLength(1);
    expect(home.run(["status", "--json"]).json.trouble).toMatchObject({ failedCalls: 3, failureRuns: 1 });
  },
  RIG_TIMEOUT,
);
