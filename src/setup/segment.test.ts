import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import * as fc from "fast-check";
import { revealedWindow } from "../hosts/claude-code/statusline";
import { ClaudeSession } from "../testing/claude-session";
import { Home } from "../testing/home";
import { statusLinePayload } from "../testing/status-line";

const show = (session: ClaudeSession, used: number | null, window: number, autocompact = window) =>
  session.home.run(["statusline"], { stdin: statusLinePayload(session, used, window, autocompact) }).stdout;

const large = () => new ClaudeSession(new Home(), { model: "claude-opus-5-6", window: 1_000_000 });

test("shows the tier, the payload's fill, the calls left and the session's number, and writes nothing", () => {
  const session = new ClaudeSession(new Home());
  for (const used of [130_000, 131_000, 132_000, 133_000]) session.call(used);
  session.run("sign", "--agent", "ana", "--ledger", "Log.strain");
  const before = session.home.events(session.id);
  expect(show(session, 136_000, 200_000)).toBe("🟡 High 68% · ~20 calls left · S1\n");
  expect(session.home.events(session.id)).toEqual(before);
});

test("works without hooks, and never calls no reading Healthy", () => {
  const session = new ClaudeSession(new Home());
  expect(show(session, 150_000, 200_000)).toBe("🔴 Danger 75%\n");
  expect(show(session, null, 200_000)).toBe("⚪ UNMEASURED\n");
  expect(existsSync(session.home.state)).toBe(false);
  expect(session.home.run(["statusline"], { stdin: "nonsense" })).toMatchObject({ code: 2, stdout: "" });
});

test("records the auto-compact window once it is determined, and that outranks the rule", () => {
  const session = large();
  const recorded = () =>
    session.home.events(session.id).flatMap(({ type, size }) => (type === "window.autocompact" ? size : []));
  session.call(20_000);
  show(session, 20_000, 1_000_000, 250_000);
  expect(recorded()).toEqual([]);
  expect(show(session, 160_000, 1_000_000, 250_000)).toStartWith("🟡 High 16%");
  show(session, 161_234, 1_000_000, 250_000);
  session.call(162_000);
  expect(session.status.runway).toMatchObject({ compactsAt: 217_000, source: "host-setting" });
  show(session, 20_000, 1_000_000, 600_000);
  show(session, 300_000, 1_000_000, 1_000_000);
  expect(recorded()).toEqual([250_000, 0, 1_000_000]);
});

test("a share of the whole window invents no compaction point", () => {
  const session = new ClaudeSession(new Home(), { model: "claude-sonnet-4-5" });
  session.call(120_000);
  show(session, 120_000, 200_000);
  expect(session.status.runway).toBeNull();
});

test("a revealed window is never more than 5% off, and the usual one is exact", async () => {
  const reveal = (used: number, size: number) => {
    const share = Math.min(100, Math.round((used / size) * 100));
    return revealedWindow({ session: "s", cwd: null, version: null, model: null, window: 1_000_000, used, share });
  };
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 999_999 }), fc.integer({ min: 50_000, max: 1_000_000 }), (used, size) => {
      expect(Math.abs((reveal(used, size) ?? size) / size - 1)).toBeLessThanOrEqual(0.052);
    }),
    { seed: 4, numRuns: 5000 },
  );
  for (let used = 1000; used < 400_000; used += 137) expect([null, 400_000]).toContain(reveal(used, 400_000));
  expect(reveal(120_000, 400_000)).toBe(400_000);
});
