import { describe, expect, test } from "bun:test";
import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { BOOK, bookOf, bookText, filesOf, signArgs, signRow } from "../../testing/books";
import { ClaudeSession } from "../../testing/claude-session";
import { Home } from "../../testing/home";

const AUTO = { STRAIN_SIGN: "auto" };
const state = (home: Home, file: string, value: object) => home.write(join(home.state, file), JSON.stringify(value));
const LEDGER = ["--ledger", "Log.strain"];

describe("the start", () => {
  test("asks once, briefly, with a command that signs under the default name", () => {
    const session = new ClaudeSession(new Home());
    const steps =
      session
        .start()
        .agent.split("\n\n")
        .find((note) => note.includes("not signed")) ?? "";
    expect(steps.length).toBeLessThan(700);
    expect(session.start("resume").agent).toBe("");
    session.call(20_000);
    const { stdout } = session.home.shell(/^strain sign .*/m.exec(steps)?.[0] ?? "false");
    expect(stdout).toStartWith(
      "Strain · Owner: Claude Code · project — signed\nStrain is on. This conversation is 10% full.",
    );
    expect(session.status.agent).toEqual({ name: "Claude Code · project", number: null });
    expect(session.run("sign").stdout).not.toContain("Strain is on");
  });

  test("asks once more at the wrap, but never when off or unattended", () => {
    for (const [env, asks] of [
      [{}, true],
      [{ STRAIN_SIGN: "off" }, false],
      [{ STRAIN_UNATTENDED: "1" }, false],
    ] as const) {
      const session = new ClaudeSession(new Home(env));
      expect(session.start().agent.includes("strain sign ")).toBe(asks);
      expect(session.run("wrap", "--start").stdout.includes("strain sign ")).toBe(asks);
    }
  });

  test("auto signs in the project's book, once, and reports on the previous session", () => {
    const home = new Home(AUTO);
    const first = new ClaudeSession(home, { id: "one" });
    expect(first.start().agent).toContain("Owner: Claude Code · project — signed");
    first.run("sign", ...LEDGER);
    first.batch(30_000, 3);
    first.run("signal", "revert", "--escaped");
    first.run("wrap");
    first.batch(31_000, 5);
    const second = new ClaudeSession(home, { id: "two" });
    const { agent } = second.start();
    expect(agent).toContain("S2 — signed · booked");
    expect(agent).toMatch(
      /\(S1\): 8 calls · 0 compactions · errors: 1 escaped, 0 caught · wrapped .*worked on for 4 calls/,
    );
    second.prompt();
    expect(bookOf(home).filter(({ session }) => session === "two")).toHaveLength(1);
    expect(second.status).toMatchObject({ calls: 0, signals: [], agent: { number: 2 } });

    rmSync(join(home.path, BOOK));
    expect(new ClaudeSession(home, { id: "three" }).start().agent).toContain("signed · not booked");
    expect(existsSync(join(home.path, BOOK))).toBe(false);
  });

  test("Cowork signs as the host alone, and in the cloud points to the hand-off", () => {
    const cloud = new ClaudeSession(new Home(), { env: { CLAUDE_CODE_ENTRYPOINT: "remote_cowork" } });
    expect(cloud.start().agent).toContain("do not outlive this task");
    expect(cloud.run("sign").stdout).toStartWith("Strain · Owner: Cowork — signed");
    const start = (env: Record<string, string>) =>
      new ClaudeSession(new Home({ ...AUTO, ...env })).hook("SessionStart", { cwd: "/sessions/calm-owl" }).agent;
    expect(start({})).toContain("Owner: Cowork — signed");
    expect(start({ STRAIN_SUBSTRATE: "claude-code" })).toContain("Owner: Claude Code · calm-owl");
  });
});

test("a ledger is remembered per agent, and for a default name per project root", () => {
  const home = new Home();
  for (const folder of ["a/app/.git", "a/app/src", "b/app"]) mkdirSync(join(home.path, folder), { recursive: true });
  const sign = (folder: string, ...args: string[]) =>
    home.run(["sign", "--session", ...args], { cwd: join(home.path, folder) }).stdout.split("\n")[0];
  sign("a/app", "1", ...LEDGER);
  expect(sign("a/app/src", "2")).toBe("Strain · Owner: Agent · app · S2 — signed · booked");
  expect(sign("b/app", "3")).toBe("Strain · Owner: Agent · app — signed");
  sign("a/app", "4", "--agent", "Orion", "--aka", "小猎", ...LEDGER);
  expect(sign("b/app", "5", "--agent", "小猎")).toBe("Strain · Owner: Orion (signed as 小猎) · S2 — signed · booked");
});

test("the predecessor's registry, session and preference are read and left alone", () => {
  const home = new Home();
  const ledger = home.write(BOOK, bookText([signRow("old", 6)]));
  const signals = [{ escaped: true }, { escaped: false }, { escaped: false }];
  const files = [
    state(home, "ledgers.json", { ana: { ledger, aka: ["An"] } }),
    state(home, "prefs.json", { "Claude Code": { instructions: "declined" } }),
    state(home, "sessions/old.json", {
      tick: 90,
      compactions: 2,
      signals,
      wrappedAt: "2026-10-11T22:00:00-0700",
      wrapTick: 79,
    }),
  ];
  const before = files.map((file) => home.read(file));
  const session = new ClaudeSession(home);
  session.start();
  const { stdout } = home.run(["sign", "--session", session.id], { env: { STRAIN_AGENT: "AN" } });
  expect(stdout).toContain("Owner: ana (signed as AN) · S7");
  expect(stdout).toContain(
    "90 calls · 2 compactions · errors: 1 escaped, 2 caught · wrapped 2026-10-12 05:00, then worked on for 10 calls",
  );
  expect(stdout).not.toContain("--instructions");
  expect(files.map((file) => home.read(file))).toEqual(before);
});

describe("a wrap", () => {
  test("books each step in the predecessor's form, and shows its cost and the median", () => {
    const home = new Home();
    const session = new ClaudeSession(home);
    session.call(100_400);
    home.run(signArgs(session.id));
    for (const step of [["--backup", "--label", "b"], ["--start"], ["--cancel"], ["--start"], ["--start"]])
      session.run("wrap", ...step);
    session.call(108_400);
    expect(session.run("wrap", "--with-debt").stdout).toContain(
      "this wrap took 4 points of fill · median 4 over 1 wrap",
    );
    const common = { ts: expect.any(String), session: session.id, agent: "ana", tier: "Mid", tick: 1 };
    expect(bookOf(home).slice(1)).toEqual([
      { type: "backup", ...common, pct: 50.2, label: "b" },
      ...["wrap-start", "wrap-cancel", "wrap-start"].map((type) => ({ type, ...common })),
      {
        type: "wrap",
        ...common,
        tick: 2,
        verdict: "WRAPPED-WITH-DEBT",
        label: "",
        compactions: 0,
        escaped: 0,
        caught: 0,
      },
    ]);
    session.run("wrap", "--start");
    session.call(126_400);
    session.run("wrap");
    session.run("wrap", "--start");
    session.run("wrap");
    expect(session.run("wrap", "--status", "--json").json.wrapCost).toEqual({
      last: null,
      median: { points: 6.5, wraps: 2 },
      budget: 6,
    });
  });

  test("that cannot be booked is booked once by the next sign, also another session's", () => {
    const home = new Home();
    const [book, away] = [join(home.path, BOOK), join(home.path, "away")];
    home.run(signArgs("one"));
    renameSync(book, away);
    const wrapped = home.run(["wrap", "--label", "done", "--session", "one"]);
    expect([wrapped.code, wrapped.stdout]).toEqual([0, expect.stringContaining("recorded, not booked")]);
    renameSync(away, book);
    expect(home.run(signArgs("two")).stdout).toContain("Also booked 1 earlier wrap step");
    home.run(signArgs("one"));
    expect(bookOf(home).filter(({ type }) => type === "wrap")).toMatchObject([{ session: "one", label: "done" }]);
  });

  test("is not booked twice after the session's log was rebuilt", async () => {
    const home = new Home();
    home.run(signArgs("one"));
    home.run(["wrap", "--backup", "--session", "one"]);
    home.write(join(home.state, "sessions/one.db"), "not a database, and long enough to be read as one");
    // The book's times are whole seconds.
    await Bun.sleep(1000);
    home.run(["wrap", "--session", "one"]);
    expect(bookOf(home).map(({ type }) => type)).toEqual(["boot-sign", "backup", "wrap"]);
  });
});

test("every refusal exits 2, names the cause and writes nothing", () => {
  const home = new Home();
  home.run(signArgs("one", "--aka", "An"));
  home.write("project/README.md", "# App\n");
  home.write("project/pretty.strain", JSON.stringify(signRow("a", 4), null, 2));
  const fresh = ["sign", "--session", "two", "--agent", "bo"];
  const before = filesOf(home);
  for (const [args, cause] of [
    [["sign"], "No session was named"],
    [signArgs("two", "--seed", "1"), "S1 is already used"],
    [signArgs("two", "--seed", "x"), "whole number"],
    [signArgs("two", "--seed", "5", "--continue", "one"), "do not go together"],
    [signArgs("two", "--drop-aka", "Bo"), "no other name"],
    [signArgs("two", "--agent", "bo", "--aka", "an"), "a name of ana"],
    [signArgs("two", "--agent", "a\nb"), "one line"],
    [signArgs("two", "--receipt"), "do not go together"],
    [[...fresh, "--seed", "3"], "Add --ledger"],
    [[...fresh, "--ledger", "new.strain", "--continue", "one"], "no such session"],
    [[...fresh, "--ledger", "README.md"], "no row of a ledger"],
    [[...fresh, "--ledger", "."], "it is a folder"],
    [[...fresh, "--ledger", "no/Log.strain"], "folder does not exist"],
    [[...fresh, "--ledger", "pretty.strain"], "reformatted"],
    [["ledger", "none.strain"], "no such file"],
    [["wrap", "--cancel", "--session", "one"], "No wrap is started"],
    [["wrap", "--backup", "--with-debt", "--session", "one"], "do not go together"],
  ] as const) {
    expect(home.run([...args])).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(cause) });
  }
  expect(filesOf(home)).toBe(before);
});

test("the receipt writes nothing, and notices a state folder that is not the hooks'", () => {
  const home = new Home();
  const session = new ClaudeSession(home);
  session.call(20_000);
  const before = filesOf(home);
  const { stdout, stderr } = session.run("sign", "--receipt");
  expect(stdout).toBe("Strain is on. This conversation is 10% full.\n");
  for (const detail of ["not signed", session.log, "200k (host-reported)", "saving · last at", "can write"])
    expect(stderr).toContain(detail);
  const env = { STRAIN_STATE_DIR: join(home.path, "other"), CLAUDE_CODE_SESSION_ID: session.id };
  expect(home.run(["sign", "--receipt"], { env }).stderr).toContain(`is not the hooks', which is ${home.state}`);
  expect(filesOf(home)).toBe(before);
});

test("the instruction block is offered once a host, found where it is, and never written", () => {
  const home = new Home();
  const session = new ClaudeSession(home);
  session.start();
  const offered = session.run("sign").stdout.match(/strain sign --\S*instructions.*/g) ?? [];
  expect(offered).toHaveLength(2);
  const block = home.shell(offered[0] ?? "").stdout;
  expect(existsSync(join(home.path, ".claude/CLAUDE.md"))).toBe(false);
  home.write("project/CLAUDE.md", `# Rules\n${block}`);
  home.write(".claude/CLAUDE.md", "Run strain-sign.sh first.");
  home.shell(offered[1] ?? "");
  expect(session.run("sign", "--instructions", "--json").json).toMatchObject({
    declined: true,
    files: [
      { scope: "global", holds: "predecessor" },
      { scope: "project", holds: "block" },
    ],
  });
  expect(home.run(["sign", "--instructions", "--host", "codex", "--json"]).json.declined).toBe(false);
  expect(home.run(signArgs("a")).stdout).toContain("--instructions");
  expect(home.run(signArgs("b")).stdout).not.toContain("--instructions");
});

test("a book's text cannot act on the terminal", () => {
  const home = new Home();
  home.write(BOOK, bookText([signRow("\x1b[2J"), signRow("x", 1, "\x1b]0;owned\x07")]));
  const printed = home.run(["ledger"]).stdout + home.run(signArgs("new")).stdout;
  expect(printed).toContain("\\u001b[2J");
  expect(printed).not.toContain("\x1b");
});
