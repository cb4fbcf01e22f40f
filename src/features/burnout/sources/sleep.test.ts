import { describe, expect, test } from "bun:test";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { GuardedHome } from "../../../testing/burnout";
import { ClaudeSession } from "../../../testing/claude-session";
import { CLIENT, freeCallback, VendorMock } from "../../../testing/sleep-vendors";
import { dateOf } from "../rules/time";
import { parseNights } from "./apple-health";

describe.each(["oura", "whoop"] as const)("%s", (id) => {
  function setUp(count = 3) {
    const mock = new VendorMock(id);
    const home = new GuardedHome(mock.env);
    mock.nights = Array.from({ length: count }, (_, back) => ({
      date: home.date(-back),
      hours: 7.5,
      score: 90 - back,
    }));
    const run = (...args: string[]) => home.start(["burnout", ...args]);
    const connect = (stdin: string | object) =>
      home.start(["burnout", "sleep", "connect", id], {
        stdin: typeof stdin === "string" ? stdin : JSON.stringify(stdin),
      });
    const file = join(home.state, `burnout/${id}.json`);
    return { mock, home, run, connect, file, [Symbol.dispose]: () => mock[Symbol.dispose]() };
  }
  const REFRESHABLE = { access_token: "access-0", refresh_token: "refresh-0", ...CLIENT };
  const signInLine = (redirect: string) =>
    `strain burnout sleep connect ${id} --client-id app-1 --redirect-uri ${redirect}`;

  test("signs in through the loopback callback, and reads every page without naps", async () => {
    using t = setUp(40);
    const result = await t.mock.signIn(t.home, signInLine(freeCallback()));
    expect(result).toMatchObject({ code: 0, stdout: `Connected ${id}: 30 nights in the last 30 days.\n` });
    expect(result.stderr).not.toMatch(/secret-of|access-1/);
    expect(statSync(t.file).mode & 0o777).toBe(0o600);
    const { nights } = (await t.run("sleep", "show", "--json")).json;
    expect(nights).toHaveLength(30);
    expect(nights.at(-1)).toEqual({ date: t.home.date(), hours: 7.5, quality: 90, class: "good", source: id });
    expect(nights[0]).toMatchObject({ date: t.home.date(-29), quality: 61, class: "fair" });
    expect(JSON.stringify(t.home.logged())).not.toMatch(/secret-of|access-1|refresh-1/);
  });

  test("takes a pasted address for a redirect that it cannot listen on, and reports a refused consent", async () => {
    using t = setUp();
    t.mock.consents = false;
    expect(await t.mock.signIn(t.home, signInLine(freeCallback()))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("access_denied"),
    });
    expect(existsSync(t.file)).toBe(false);
    t.mock.consents = true;
    expect((await t.mock.signIn(t.home, signInLine("my-app://done"), true)).code).toBe(0);
  });

  test("refreshes before a known expiry and after a 401, keeping each rotated token", async () => {
    using t = setUp();
    expect((await t.connect({ ...REFRESHABLE, expires_in: 0 })).code).toBe(0);
    expect(t.mock.requests[0]).toEndWith("/token");
    for (const next of ["refresh-2", "refresh-3"]) {
      t.mock.access = "expired";
      expect((await t.run("sleep", "sync")).stdout).toContain("3 nights");
      expect(JSON.parse(t.home.read(t.file)).refresh).toBe(next);
    }
    expect(t.home.logged().filter(({ type }) => type === "night")).toHaveLength(3);
    [t.mock.access, t.mock.refresh] = ["expired", "revoked"];
    expect(await t.run("sleep", "sync")).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/invalid_grant.*Connect again/),
    });
  });

  test("a bare token works until it expires, and a wrong one is not stored", async () => {
    using t = setUp();
    expect(await t.connect("wrong")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("expired or is not valid"),
    });
    expect([(await t.connect("")).code, existsSync(t.file)]).toEqual([2, false]);
    expect((await t.connect("access-0\r\n")).code).toBe(0);
    t.mock.access = "expired";
    expect((await t.run("sleep", "sync")).code).toBe(1);
    await t.run("sleep", "disconnect", id);
    expect((await t.run("sleep", "show", "--json")).json).toMatchObject({ sources: [], nights: { length: 3 } });
  });

  test("waits out a short 429, and gives up on a long or endless one", async () => {
    using t = setUp();
    t.mock.interruptions = [t.mock.tooMany(0), t.mock.tooMany(0)];
    expect((await t.connect(REFRESHABLE)).stdout).toContain("3 nights");
    t.mock.interruptions = [t.mock.tooMany(7200)];
    expect((await t.run("sleep", "sync")).stderr).toContain("rate limit is reached. Try again in 2 h");
    t.mock.interruptions = Array(10).fill(t.mock.tooMany(0));
    expect([(await t.run("sleep", "sync")).code, t.mock.interruptions.length]).toEqual([1, 6]);
  });

  test("no data is no nights; a refusal, an outage and a strange reply are named", async () => {
    using t = setUp(0);
    expect((await t.connect(REFRESHABLE)).stdout).toContain("no nights");
    const faults = [
      [new Response("", { status: 403 }), "membership"],
      [new Response("", { status: 503 }), "HTTP 503"],
      [new Response("<html>"), "not what its API describes"],
      [Response.json({ data: [{ day: 5 }], records: [{}] }), "not what its API describes"],
    ] as const;
    for (const [reply, words] of faults) {
      t.mock.interruptions = [() => reply];
      expect(await t.run("sleep", "sync")).toMatchObject({ code: 1, stderr: expect.stringContaining(words) });
    }
  });

  test("no hook asks it; status does once in four hours, and survives its failure", async () => {
    using t = setUp();
    await t.connect(REFRESHABLE);
    t.home.write(join(t.home.state, "burnout/cache.db"), "");
    t.mock.requests.length = 0;
    const session = new ClaudeSession(t.home);
    for (const event of ["SessionStart", "UserPromptSubmit"]) {
      await t.home.start(["hook"], { stdin: JSON.stringify(session.payload(event, { prompt: "Go." })) });
    }
    expect(t.mock.requests).toEqual([]);
    t.mock.interruptions = [t.mock.tooMany(60)];
    expect(await t.run("status")).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("Sleep is not up to date"),
    });
    expect([(await t.run("status")).stderr, t.mock.requests.length]).toEqual(["", 1]);
  });

  test("a mistyped address is refused, not replaced by the default", () => {
    // With no token on stdin, nothing could be sent even if it were.
    const result = new GuardedHome().burnout("sleep", "connect", id);
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining("must be an https address") });
  });
});

describe("the Apple Health file", () => {
  const parsed = (file: unknown) =>
    parseNights(file, () => 600).map(({ day, hours, quality }) => [dateOf(day), hours, quality]);

  test.each([
    [{ records: [{ date: "2026-03-02", hours: 7.5, quality: 80 }] }],
    [{ Records: [{ Date: "2026/3/2", " Hours": "7,5", QUALITY: "80" }] }],
    [[{ date: "2026-03-01T21:00:00Z", hours: 7.5, quality: 80 }]],
    [
      [
        { date: "2026-03-02", hours: 1, quality: 1 },
        { date: "2026-03-02 06:30:00 -0800", hours: 7.5, quality: 80 },
      ],
    ],
  ])("reads %j", (file) => expect(parsed(file)).toEqual([["2026-03-02", 7.5, 80]]));

  test.each([
    [{ date: "03/02/2026", hours: 7 }, "date in record 1"],
    [{ date: "2026-02-30", hours: 7 }, "date in record 1"],
    [{ date: "2026-03-02", hours: 450 }, "hours in record 1 is 450"],
    [{ date: "2026-03-02" }, "hours in record 1 is missing"],
    [{ date: "2026-03-02", hours: 7, quality: 0.8 }, "not a fraction"],
  ])("refuses %j", (record, words) => expect(() => parsed([record])).toThrow(words));

  test("is read again by status, yields to a night given by hand, and only warns once it breaks", async () => {
    const home = new GuardedHome();
    const now = Date.now();
    await home.seed([
      {
        type: "work",
        source: "hook",
        start: now - 6 * 36e5,
        end: now - 36e5,
        offset: Temporal.Now.zonedDateTimeISO(home.env.TZ).offsetNanoseconds / 6e10,
      },
    ]);
    const write = (hours: number) =>
      home.write("sleep.json", `\ufeff${JSON.stringify([{ date: home.date(), hours, quality: 80 }])}\r\n`);
    const debt = () => home.burnout("status", "--json").json.strain.debt_hours;
    expect(home.burnout("sleep", "connect", "apple_health", "--file", write(8)).code).toBe(0);
    // 5 − 4.4 − .5, then 5 − 3.4, then 5 − 4
    expect(debt()).toBe(0.1);
    write(5);
    expect(debt()).toBe(1.6);
    home.burnout("sleep", "record", "--hours", "6.5", "--quality", "80");
    expect(debt()).toBe(1);
    home.write("sleep.json", "{");
    expect(home.burnout("status")).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("sleep.json cannot be used"),
    });
  });
});
