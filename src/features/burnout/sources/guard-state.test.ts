import { describe, expect, test } from "bun:test";
import { join } from "node:path";
import { answerFlags, FINE, GuardedHome, SPENT } from "../../../testing/burnout";
import { DAY, HOUR } from "../rules/time";

const ago = (milliseconds: number) => new Date(Date.now() - milliseconds).toISOString();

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
