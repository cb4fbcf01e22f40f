// Every expected number here is worked out by hand, in the comment beside it.
import { describe, expect, test } from "bun:test";
import { Life } from "../../../testing/burnout";
import { rested } from "../../../testing/weeks";
import { amend } from "./commitments";
import { isStuck, type Recent, withPrompt } from "./stuck";
import { MINUTE } from "./time";

describe("alerts", () => {
  test("each keeps its gap", () => {
    expect(new Life().work("2026-03-02T19:30", 270)).toEqual([
      "long-block@90",
      "long-block@135",
      "very-long-block@150",
      "very-long-block@195",
      "late@210",
      "very-long-block@240",
      "heavy-day@240",
    ]);
    expect(new Life().work("2026-03-02T02:00", 200).filter((alert) => alert.startsWith("late"))).toEqual([
      "late@0",
      "late@120",
    ]);
    const life = rested();
    life.pulse(5);
    expect(life.work("2026-03-02T12:00", 60)).toEqual(["throttle@0", "throttle@30", "throttle@60"]);
    expect(
      [0, 29, 1].map((wait) =>
        life
          .later(wait * MINUTE)
          .prompt(true)
          .alerts.includes("stuck"),
      ),
    ).toEqual([true, false, true]);
  });

  test("a contract's other terms move alerts and never the index", () => {
    const life = rested();
    life.add({ type: "contract", contract: amend({}, { stopBy: 18, maxDailyHours: 1 }, life.now) });
    expect(life.work("2026-03-02T17:30", 60)).toEqual(["late@30", "heavy-day@60"]);
    expect(life.standing.score.index).toBe(0);
  });

  const stuckAfter = (prompts: string[], gap = MINUTE, id: string | null = null) =>
    isStuck(
      prompts.reduce<Recent>((recent, text, index) => withPrompt(recent, text, id, index * gap), {
        salt: 1,
        sketches: [],
      }),
    );

  test("a stuck loop is four prompts in ten minutes that overlap by half", () => {
    // Each pair shares 2 of 4 words; with one more of its own each, 2 of 6.
    const asks = ["fix login now", "fix login please", "Fix LOGIN again", "fix login, really"];
    expect(stuckAfter(asks)).toBe(true);
    expect(stuckAfter(["write the release notes", ...asks])).toBe(true);
    expect(stuckAfter(asks.slice(1))).toBe(false);
    expect(stuckAfter(asks, 3.5 * MINUTE)).toBe(false);
    expect(stuckAfter(asks.map((text, index) => `${text} w${index}`))).toBe(false);
    expect(stuckAfter(Array(4).fill("one prompt, reported four times"), 5, "p1")).toBe(false);
  });
});
