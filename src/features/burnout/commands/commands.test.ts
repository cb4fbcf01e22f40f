import { describe, expect, test } from "bun:test";
import { appendFileSync, existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { answerFlags, FINE, GuardedHome, SPENT, WORST } from "../../../testing/burnout";
import { DAY, HOUR, MINUTE } from "../rules/time";

const ago = (milliseconds: number) => new Date(Date.now() - milliseconds).toISOString();

test("bad input is refused with its cause, and nothing is recorded", () => {
  const home = new GuardedHome();
  const sprint = (until: string) => ["sprint", "declare", "--name", "launch", "--until", until];
  const refusals: [string[], string][] = [
    [["checkin", ...answerFlags({ ...FINE, sleep: 6 })], '--sleep is "6", but must be a whole number from 1 to 5'],
    [["checkin", ...answerFlags({ ...FINE, efficacy: 2.5 })], "--efficacy"],
    [["checkin", "--sleep", "3"], "--exhaustion"],
    [["pulse", "0"], "from 1 to 5"],
    [sprint(home.date(-1)), "is in the past"],
    [sprint(home.date(22)), "at most 21 days"],
    [sprint("2031-02-30"), "must be a date"],
    [["sprint", "finish"], "No sprint"],
    [["contract", "set", "--stop-by", "20", "--lockout-index", "66"], "from 40 to 65"],
    [["contract", "set"], "Give --lockout-index"],
    [["cooldown", "start", "--hours", "0"], "--hours"],
    [["cooldown", "clear"], "no cooldown"],
    [["override", "--reason", "urgent"], "15 characters"],
    [["sleep", "record", "--hours", "25", "--quality", "80"], "from 0 to 24"],
    [["sleep", "record", "--hours", "7", "--quality", "80", "--date", home.date(1)], "the day you woke"],
    [["project", "mark", "--path", "missing", "--deep-work"], "is not a folder"],
    [["defer", "--task", "x".repeat(501)], "limit is 500"],
    [["calendar", "connect", "missing.ics"], "missing or empty"],
    [["import"], ".burnout-guard/state.json cannot be used"],
  ];
  for (const [args, cause] of refusals) {
    expect(home.burnout(...args)).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(cause) });
  }
  expect(existsSync(dirname(home.log))).toBe(false);
});

test("status exits 0, 5 and 10, and --json has the promised fields", () => {
  const home = new GuardedHome();
  expect(home.burnout("status").code).toBe(0);
  expect(home.burnout("pulse", "5").stdout).toContain("strain burnout checkin");
  expect(home.burnout("status").code).toBe(5);
  home.burnout("checkin", ...answerFlags(SPENT));
  const { code, json } = home.burnout("status", "--json", "--explain");
  expect([code, json.verdict, json.strain.band]).toEqual([10, "locked", "Light"]);
  expect(json.score).toMatchObject({ index: 72.3, level: 4, level_name: "Lockout" });
  expect(json.instruction).toContain("no task work");
  expect(Object.keys(json.explain)).toEqual([
    "volume",
    "night",
    "streak",
    "intensity",
    "behaviour",
    "self_report",
    "index",
    "debt",
    "strain",
  ]);
});

test("the way out of a hard lockout", async () => {
  const home = new GuardedHome();
  const start = Date.now() - 40 * HOUR;
  const lock = { type: "lock", level: 5, index: 85, start, end: start + 36 * HOUR, cause: "checkin" } as const;
  await home.seed([{ ...lock, start: start - 9 * DAY }, { type: "unlock", index: 0 }, lock]);
  home.burnout("defer", "--task", "rename \x1b[31mthings");
  const clear = (...args: string[]) => home.burnout("cooldown", "clear", ...args);
  expect(home.burnout("override", "--reason", "production is down again").stderr).toContain("no override");
  expect(clear().stderr).toMatch(/check-in under 2 hours old[\s\S]*--plan/);
  home.burnout("checkin", ...answerFlags({ ...FINE, sleep: 2 }));
  expect(clear("--plan", "rest").code).toBe(2);
  expect(clear("--plan", "No work after seven, and Friday off").stdout).toMatch(
    /Welcome back[\s\S]*two full nights[\s\S]*parked 1 task[\s\S]*doctor/,
  );
  expect(home.burnout("status").code).toBe(0);
  expect(home.burnout("parked").stdout).toContain("rename \\u001b[31mthings");
  expect(home.burnout("parked", "--done", "1", "--json").json).toEqual([]);
});

test("a damaged log is rebuilt with its commitments, also by a command that is then refused", () => {
  const home = new GuardedHome();
  home.burnout("contract", "set", "--stop-by", "20");
  home.burnout("defer", "--task", "tidy up");
  for (const _ of ["once", "twice"]) {
    home.write(home.log, "damaged ".repeat(100));
    expect(home.burnout("cooldown", "clear").stderr).toMatch(/set aside[\s\S]*no cooldown/);
    expect(home.burnout("contract", "--json").json.stop_by.value).toBe(20);
    expect(home.burnout("parked", "--json").json).toHaveLength(1);
  }
});

test("cooldown start locks at once, and never shortens or softens a lock", () => {
  const home = new GuardedHome({ STRAIN_BURNOUT_PREVIEW: undefined });
  const hoursLeft = (one: GuardedHome) =>
    Math.round((Date.parse(one.burnout("status", "--json").json.cooldown.ends_at) - Date.now()) / HOUR);
  home.burnout("cooldown", "start");
  expect([home.burnout("status").code, hoursLeft(home)]).toEqual([10, 12]);
  const hard = new GuardedHome();
  hard.burnout("checkin", ...answerFlags(WORST));
  expect(hard.burnout("cooldown", "start", "--hours", "1").stdout).toContain("level 5");
  expect(hoursLeft(hard)).toBe(36);
});

test("contracts, sprints and deep work reach the thresholds", () => {
  const home = new GuardedHome();
  const thresholds = () => home.burnout("status", "--json").json.thresholds;
  home.burnout("contract", "set", "--stop-by", "20", "--lockout-index", "60");
  const terms = home.burnout("contract", "set", "--stop-by", "22", "--lockout-index", "55", "--json").json;
  expect(terms).toMatchObject({
    stop_by: { value: 20, next: { value: 22 } },
    lockout_index: { value: 55, next: null },
  });
  home.burnout("contract", "clear");
  home.burnout("project", "mark", "--path", ".", "--deep-work");
  const declare = () => home.burnout("sprint", "declare", "--name", "launch", "--until", home.date(21));
  expect(declare().code).toBe(0);
  expect(home.burnout("sprint", "cancel", "--json").json.phase).toBe("sprint");
  expect(declare().stderr).toContain("No new sprint");
  expect(thresholds()).toMatchObject({ stop_by: 20, lockout_index: 55, long_block_minutes: 146.3, heavy_day_hours: 6 });
  home.burnout("sprint", "finish");
  expect(thresholds().long_block_minutes).toBe(112.5);
});

describe("transcripts", () => {
  const lines = (rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
  const start = Date.now() - 2 * DAY;
  const at = (minute: number) => new Date(start + minute * MINUTE).toISOString();
  const claude = (minute: number, content = "go", fields: object = {}) => ({
    type: "user",
    uuid: `u${minute}`,
    sessionId: "c1",
    cwd: "/code/a",
    entrypoint: "cli",
    timestamp: at(minute),
    message: { role: "user", content },
    ...fields,
  });
  const codex = (source: string, ...minutes: number[]) => [
    { type: "session_meta", timestamp: at(0), payload: { id: `x-${source}`, source, cwd: "/code/b" } },
    ...minutes.map((minute) => ({
      type: "event_msg",
      timestamp: at(minute),
      payload: { type: "user_message", message: `go ${minute}` },
    })),
  ];
  const gemini = (id: string, text: string, ...minutes: number[]) => [
    { sessionId: id, projectHash: "h", startTime: at(0), kind: "main" },
    ...minutes.map((minute) => ({ id: `g${minute}`, type: "user", timestamp: at(minute), content: [{ text }] })),
  ];
  const minutesIn = (home: GuardedHome) =>
    home
      .burnout("report", "--json")
      .json.projects.map(({ path, hours }: { path: string; hours: number }) => [path, Math.round(hours * 60)]);

  test("all three hosts make one block, read a piece at a time, and a prompt that a hook saw counts once", async () => {
    const home = new GuardedHome();
    await home.seed(
      [0, 12].map((minute) => ({
        type: "work",
        source: "hook",
        start: start + minute * MINUTE - 200,
        end: start + minute * MINUTE - 200,
        offset: 0,
        project: "/code/a",
      })),
    );
    const log = home.write(
      ".claude/projects/a/c1.jsonl",
      lines([claude(-29 * 24 * 60), claude(-29 * 24 * 60 + 5), claude(0), claude(12)]),
    );
    expect([minutesIn(home), home.logged().filter(({ type }) => type === "work").length]).toEqual([
      [["/code/a", 12]],
      2,
    ]);
    home.write(".codex/sessions/2026/01/01/rollout-1.jsonl", lines(codex("cli", 21, 30)));
    home.write(".gemini/tmp/p/chats/session-1.jsonl", lines(gemini("g1", "go", 33)));
    appendFileSync(log, lines([claude(45)]));
    expect(minutesIn(home)).toEqual([
      ["/code/a", 24],
      ["/code/b", 18],
      [null, 3],
    ]);
    const count = home.logged().length;
    expect([home.burnout("status", "--json").json.score.longest_block_minutes, home.logged().length]).toEqual([
      45,
      count,
    ]);
    home.write(home.log, "damaged ".repeat(100));
    expect(minutesIn(home)).toHaveLength(3);
  });

  test.each([
    ["host-made prompts", ".claude/projects/a/c1.jsonl", [0, 5].map((minute) => claude(minute, "<task-notification>"))],
    ["bg: talk", ".claude/projects/a/c1.jsonl", [0, 5].map((minute) => claude(minute, "bg: hello"))],
    ["a sub-agent", ".claude/projects/a/c1/subagents/agent-1.jsonl", [claude(0), claude(5)]],
    [
      "claude -p",
      ".claude/projects/a/c1.jsonl",
      [0, 5].map((minute) => claude(minute, "go", { entrypoint: "sdk-cli" })),
    ],
    ["codex exec", ".codex/sessions/rollout-1.jsonl", codex("exec", 0, 5)],
    ["gemini -p", ".gemini/tmp/p/chats/session-1.jsonl", gemini("g1", "<hook_context>x</hook_context>\n\ngo", 0, 5)],
    ["a run that its hooks knew to be in CI", ".gemini/tmp/p/chats/session-2.jsonl", gemini("in-ci", "go", 0, 5)],
  ])("%s do not count", (_, path, rows) => {
    const home = new GuardedHome();
    home.hook({ session_id: "in-ci", hook_event_name: "SessionStart" }, { env: { CI: "true" } });
    home.write(path, lines(rows));
    expect(minutesIn(home)).toEqual([]);
  });
});

describe("import", () => {
  const state = () => ({
    version: 6,
    created_at: ago(60 * DAY),
    config: { tone: "sarcastic" },
    blocks: [
      { start: ago(50 * DAY), end: ago(50 * DAY - 5 * HOUR), beats: 40, late_night: false },
      { start: ago(DAY), end: ago(DAY - 2 * HOUR), beats: 12 },
    ],
    checkins: [{ ts: ago(20 * HOUR), ...SPENT, notes: "" }],
    pulses: [{ ts: ago(DAY), value: 4, note: null }],
    parking_lot: [{ ts: ago(HOUR), task: "tidy up" }],
    cooldown: {
      started_at: ago(20 * HOUR),
      ends_at: ago(HOUR),
      trigger_index: 72.3,
      trigger_level: 4,
      overrides: [{ ts: ago(9 * HOUR), reason: "r" }],
    },
    contract: {
      lockout_index: 60,
      stop_by_hour: 22,
      pending_loosening: { values: { lockout_index: 65 }, applies_at: ago(-DAY) },
    },
    sprint: { name: "launch", started_at: ago(DAY), until: ago(-DAY), recovery_until: ago(-2 * DAY), rationale: null },
  });

  test("brings everything over, loosens nothing, and is safe to repeat", () => {
    const home = new GuardedHome({ STRAIN_BURNOUT_PREVIEW: undefined });
    home.write(".burnout-guard/state.json", JSON.stringify(state()).replaceAll('Z"', '+00:00"'));
    home.burnout("contract", "set", "--stop-by", "19");
    expect(home.burnout("import").stdout).toStartWith(
      "Imported 2 blocks, 1 check-in, 1 pulse, 1 parked task, 1 cooldown, 1 contract, 1 sprint.",
    );
    expect(home.burnout("report", "--json").json).toMatchObject({
      verdict: "locked",
      preview_until: null,
      tone: "sarcastic",
      cooldown: { timer_over: true, override_available: false },
      thresholds: { stop_by: 19, lockout_index: 60, phase: "sprint" },
      records: { longest_block: { minutes: 300 } },
    });
    expect(home.burnout("contract", "--json").json.lockout_index.next.value).toBe(65);
    home.burnout("checkin", ...answerFlags(FINE));
    home.burnout("cooldown", "clear");
    const count = home.logged().length;
    expect(home.burnout("import", join(home.path, ".burnout-guard")).stdout).toStartWith("Nothing new");
    expect([home.burnout("status").code, home.logged().length]).toEqual([0, count]);
  });

  test.each([
    [{ checkins: [{ ts: ago(0), ...FINE, sleep: 9 }] }, "at checkins.0.sleep"],
    [{ blocks: [{ start: ago(0), end: ago(HOUR) }] }, "must end after its start"],
    [{ pulses: [{ ts: ago(-9 * DAY), value: 5 }] }, "in the future"],
    [{ name: "a package" }, "not Burnout Guard's"],
  ])("refuses a bad file whole", (content, words) => {
    const home = new GuardedHome();
    expect(home.burnout("import", home.write("s.json", JSON.stringify(content)))).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(words),
    });
    expect(home.logged()).toEqual([]);
  });
});

test("log-session counts half an hour, and forget deletes everything, even when off", () => {
  const home = new GuardedHome();
  expect(home.burnout("log-session", "--json").json.score.longest_block_minutes).toBe(30);
  expect(home.run(["burnout", "forget"], { env: { STRAIN_BURNOUT: "off" } }).stdout).toStartWith("Deleted");
  expect(existsSync(dirname(home.log))).toBe(false);
});
