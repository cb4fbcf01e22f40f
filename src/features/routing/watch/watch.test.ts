import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ClaudeSession } from "../../../testing/claude-session";
import { BINARY, Home } from "../../../testing/home";

function inTerminal(home: Home, cols: number) {
  let output = "";
  const decoder = new TextDecoder();
  const data = (_, bytes) => {
    output += decoder.decode(bytes, { stream: true });
  };
  const env = { ...home.env, TERM: "xterm" };
  const child = Bun.spawn([BINARY, "watch", "--interval", "1ms"], { env, terminal: { cols, rows: 12, data } });
  const frame = () =>
    (output.split("\x1b[?2026l").at(-2) ?? "")
      .split("\x1b[2K")
      .slice(1)
      .map((line) => Bun.stripANSI(line));
  async function until(seen: () => boolean) {
    for (let tries = 0; tries < 1000 && !seen(); tries++) await Bun.sleep(20);
    expect(seen() || output).toBe(true);
  }
  return { child, frame, until, output: () => output, [Symbol.dispose]: () => child.kill() };
}

test("in a terminal it waits, follows, fits a narrow width, resizes and restores on Ctrl-C", async () => {
  const home = new Home();
  using watch = inTerminal(home, 32);
  const widest = () => Math.max(...watch.frame().map((line) => Bun.stringWidth(line)));
  await watch.until(() => watch.frame().join().includes("Waiting"));
  expect(existsSync(home.state)).toBe(false);
  const session = new ClaudeSession(home);
  session.call(130_000);
  await watch.until(() => watch.frame().join().includes("130k/200k"));
  expect(widest()).toBeLessThanOrEqual(32);
  watch.child.terminal.resize(110, 12);
  await watch.until(() => watch.frame().join().includes(session.id));
  watch.child.terminal.resize(20, 3);
  await watch.until(() => widest() <= 20 && watch.frame().length === 3);
  watch.child.terminal.write("\x03");
  expect(await watch.child.exited).toBe(0);
  await watch.until(() => watch.output().endsWith("\x1b[?25h\x1b[?1049l"));
  expect(watch.output()).not.toContain("\x1b[2J");
});

test("it takes no lock, so it reads a log that another process holds, and writes nothing", () => {
  const session = new ClaudeSession(new Home());
  session.call(50_000);
  const path = join(session.home.state, "sessions", `${session.id}.db`);
  const before = readFileSync(path);
  {
    using db = new Database(path);
    db.run("BEGIN EXCLUSIVE");
    expect(session.run("watch", "--once").stdout).toContain("50k/200k");
  }
  expect(readFileSync(path).equals(before)).toBe(true);
});

test("--all lists live sessions, worst first", () => {
  const home = new Home();
  for (const [id, used] of Object.entries({ heavy: 150_000, light: 30_000, over: 160_000 })) {
    const session = new ClaudeSession(home, { id });
    session.call(used);
    if (id === "over") session.hook("SessionEnd");
  }
  expect(home.run(["watch", "--all", "--once"]).stdout.match(/heavy|light|over/g)).toEqual(["heavy", "light"]);
  expect(home.run(["watch", "--all", "--session", "heavy"]).code).toBe(2);
});
