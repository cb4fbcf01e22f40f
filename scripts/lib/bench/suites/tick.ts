import { join } from "node:path";
import { ClaudeSession } from "../../../../src/testing/claude-session";
import { Home } from "../../../../src/testing/home";
import { type Case, type Suite, tickCase } from "../harness";

function emptyBinary(): Case {
  const home = new Home();
  const binary = join(home.path, "empty");
  Bun.spawnSync([process.execPath, "build", "--compile", home.write("empty.ts", ""), "--outfile", binary], {
    cwd: home.path,
  });
  return { home, command: [binary] };
}

export const suite = (): Suite => ({
  title: "A tick",
  cases: { "empty binary": emptyBinary(), tick: tickCase(new ClaudeSession(new Home())) },
  targets: [{ of: "tick", to: "empty binary", atMost: 2 }],
  memory: { tick: 60 },
});
