// Sessions with attend on, and `attend run` as a live process.
import { join } from "node:path";
import { ClaudeSession } from "./claude-session";
import { BINARY, Home } from "./home";

export const ANA = "aaaaaaaa-0000-4000-8000-000000000001";
export const BEN = "bbbbbbbb-0000-4000-8000-000000000002";

export async function until(what: string, holds: () => boolean) {
  for (let tries = 0; !holds(); tries++) {
    if (tries === 800) throw new Error(`Gave up waiting for ${what}`);
    await Bun.sleep(25);
  }
}

export class Attending extends ClaudeSession {
  /** A tool call between its two hooks. `work` is what the tool does. */
  use(tool: string, input: object, work: () => unknown, output = "ok") {
    const call = this.rows.call(30_000, { tool, input, output });
    this.hook("PreToolUse", call);
    work();
    return this.hook("PostToolBatch", { tool_calls: [call] });
  }

  edit(name: string, content: string) {
    const path = join(this.home.project, name);
    return this.use("Edit", { file_path: path }, () => this.home.write(path, content));
  }

  sh(command: string) {
    return this.use("Bash", { command }, () => this.home.shell(command));
  }

  attend(...args: string[]) {
    return this.run("attend", ...args);
  }

  look() {
    return this.attend("run", "--once").stdout;
  }

  /** What the stop hook tells the agent. */
  stop(): string {
    const { stdout } = this.hook("Stop");
    return (stdout && JSON.parse(stdout).reason) || "";
  }

  watch(env: Record<string, string> = {}) {
    const child = Bun.spawn([BINARY, "attend", "run", "--session", this.id], {
      env: { ...this.home.env, STRAIN_ATTEND_INTERVAL: "0.1", ...env },
      cwd: this.home.project,
      stderr: "pipe",
    });
    const run = {
      child,
      printed: "",
      says: (text: string) => until(text, () => run.printed.includes(text)),
      async [Symbol.asyncDispose]() {
        child.kill("SIGKILL");
        await read;
      },
    };
    const read = (async () => {
      for await (const chunk of child.stdout) run.printed += Buffer.from(chunk).toString();
    })();
    return run;
  }
}

const GIT_USER = { NAME: "Test", EMAIL: "test@example.com" };
const gitEnv = Object.fromEntries(
  ["AUTHOR", "COMMITTER"].flatMap((role) =>
    Object.entries(GIT_USER).map(([key, value]) => [`GIT_${role}_${key}`, value]),
  ),
);

/** Two started sessions in one repository. Neither has joined. */
export function twoSessions(env: Record<string, string> = {}) {
  const home = new Home({ STRAIN_ATTEND: "on", ...gitEnv, ...env });
  home.shell("git init -q -b main && git commit -q --allow-empty -m first");
  const [ana, ben] = [new Attending(home, { id: ANA }), new Attending(home, { id: BEN })];
  ana.start();
  ben.start();
  return { home, ana, ben };
}
