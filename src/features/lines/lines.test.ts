import { expect, test } from "bun:test";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { ClaudeSession } from "../../testing/claude-session";
import { Home } from "../../testing/home";
import { parseLines } from "./parse";

const file = (...lines: unknown[]) => ({ strain_lines: 1, lines });
const CHECKPOINT = { at: 30, say: "save a checkpoint", mark: "backup" };
const HAND_OFF = { at: 40, say: "begin the hand-off", mark: "wrap-start" };

function withLines(lines: object[], setup: ConstructorParameters<typeof ClaudeSession>[1] = {}) {
  const home = new Home();
  home.write(join(home.state, "lines.json"), JSON.stringify(file(...lines)));
  return new ClaudeSession(home, setup);
}

test("a line is said once, on the call that crosses it, with a command that runs", () => {
  const session = withLines([HAND_OFF, CHECKPOINT]);
  expect(session.call(59_999).agent).toBe("");
  const { agent } = session.call(60_000);
  expect(agent).toContain("save a checkpoint");
  session.home.shell(/strain wrap .*/.exec(agent)?.[0] ?? "");
  session.call(20_000);
  expect(session.call(61_000).agent).toBe("");
  expect(session.status).toMatchObject({
    crossed: [{ at: 30, said: true, fill: 30, call: 2 }],
    wraps: [{ kind: "backup" }],
  });
  expect(session.home.run(["replay", session.log, "--json"]).json.crossed).toEqual(session.status.crossed);
});

test("a jump says only the highest", () => {
  const session = withLines([CHECKPOINT, HAND_OFF]);
  const { agent } = session.call(90_000);
  expect([agent.includes("hand-off"), agent.includes("checkpoint")]).toEqual([true, false]);
  expect(session.status.crossed).toMatchObject([
    { at: 30, said: false },
    { at: 40, said: true },
  ]);
  expect(session.run("wrap", "--status").stdout).toContain("30% at call 1 (jumped), 40% at call 1");
});

test("an earlier backup is mentioned, and a started wrap replaces the command", () => {
  const session = withLines([CHECKPOINT, HAND_OFF]);
  session.call(10_000);
  session.run("wrap", "--backup");
  expect(session.call(62_000).agent).toMatch(
    /checkpoint\nThere is an earlier backup \(.*call 1\).*strain wrap --backup/,
  );
  session.run("wrap", "--start");
  expect(session.call(82_000).agent).toMatch(/hand-off\nA wrap is already started \(.*call 2\)\.$/);
});

test("nothing is said on an unusable reading or to a sub-agent, and no command when unattended", () => {
  const session = withLines([CHECKPOINT], { env: { STRAIN_UNATTENDED: "1" } });
  expect(session.call(250_000).agent).not.toContain("checkpoint");
  const tool_calls = [session.rows.call(70_000)];
  expect(session.hook("PostToolBatch", { agent_id: "helper", tool_calls }).agent).toBe("");
  expect(session.call(70_000).agent).toMatch(/save a checkpoint$/m);
  expect(session.status.crossed).toHaveLength(1);
});

test("a line can follow the compaction point, and one beyond it is pointed out once", () => {
  const lines = [
    { at: 50, of: "compaction", say: "halfway" },
    { at: 70, say: "too late" },
  ];
  const session = withLines(lines, { env: { STRAIN_COMPACT_AT: "100k" } });
  expect(session.call(49_000).agent).toContain("compact at 50% full, before the user's line at 70%");
  const { agent } = session.call(50_000);
  expect([agent.includes("halfway"), agent.includes("70%")]).toEqual([true, false]);
  expect(session.status.crossed).toEqual([{ at: 50, of: "compaction", said: true, fill: 25, call: 2 }]);
});

test("a dead link is named once and stops no counting; mended, it is used", () => {
  const home = new Home();
  mkdirSync(home.state, { recursive: true });
  symlinkSync(join(home.path, "mine.json"), join(home.state, "lines.json"));
  const session = new ClaudeSession(home);
  expect(session.call(70_000).agent).toMatch(/lines\.json are not used: it is a dead link/);
  expect(session.call(70_000).agent).toBe("");
  expect(home.run(["lines"]).code).toBe(2);
  home.write("mine.json", `\ufeff// mine\r\n${JSON.stringify(file({ AT: "30%", Say: "rest" }))}\r\n`);
  expect(session.call(70_000).agent).toContain("It says: rest");
  expect(session.status.calls).toBe(3);
  expect(home.run(["lines"], { env: { STRAIN_LINES: "~/none.json" } }).stderr).toContain(`${home.path}/none.json`);
});

test.each([
  [{ lines: [] }, '"strain_lines" is missing'],
  [{ strain_lines: 1, lines: {} }, "must be a list"],
  [file({ at: 0, say: "x" }), "above 0"],
  [file({ at: 100.1, say: "x" }), "at most 100"],
  [file({ at: true, say: "x" }), '"at" is true'],
  [file(CHECKPOINT, CHECKPOINT), "twice"],
  [file(CHECKPOINT, { at: 5 }), 'entry 2: "say" is missing'],
  [file({ at: 5, say: "a\nb" }), "one line"],
  [file({ at: 5, say: "x".repeat(301) }), "longer than 300"],
  [file({ at: 5, say: "x", mark: "wrap" }), "backup or wrap-start"],
  [file(...Array.from({ length: 21 }, (_, index) => ({ at: index + 1, say: "x" }))), "limit is 20"],
])("broken rule %# is named", (content, reason) => expect(() => parseLines(content)).toThrow(reason));
