// Every expected number here is worked out by hand, in the comment beside it.
import { describe, expect, test } from "bun:test";
import { answers, SPENT, WORST } from "../../../testing/burnout";
import { hardWeek, rested } from "../../../testing/weeks";
import { amend } from "./commitments";
import { canOverride, lockedRepeatedly, lockHours, obstacles } from "./standing";
import { DAY, HOUR } from "./time";

describe("lockout", () => {
  test("its length", () => {
    // 12 + 24 × 9.5 / 19 = 24; 36 + 36 × 7.5 / 15 = 54
    expect([50, 65, 74.5, 84, 84.9].map((index) => lockHours(4, index))).toEqual([12, 12, 24, 36, 36]);
    expect([85, 92.5, 100].map((index) => lockHours(5, index))).toEqual([36, 54, 72]);
  });

  test("holds past its timer and its check-in, and refused prompts are no work", () => {
    const life = rested();
    // 12 + 24 × 7.3 / 19 = 21.22
    expect(((life.checkin(SPENT).person.lock?.end ?? 0) - life.now) / HOUR).toBeCloseTo(21.22, 2);
    const { standing } = life.later(10 * DAY).prompt();
    expect([standing.verdict, standing.level, standing.person.blocks]).toEqual(["locked", 4, []]);
  });

  test("leaving needs the timer, a fresh and low check-in, and after level 5 a plan", () => {
    const life = rested();
    expect(obstacles(life.checkin(WORST), "")).toEqual(["timer", "index", "plan"]);
    expect(obstacles(life.later(36 * HOUR).standing, "x".repeat(29))).toEqual(["checkin", "plan"]);
    // .85 × 63.75 = 54.2, and .85 × 62.5 = 53.1
    expect(obstacles(life.checkin(answers(4, 3, 3, 3, 5)), "x".repeat(30))).toEqual(["index"]);
    expect(obstacles(life.checkin(answers(4, 3, 4, 2, 5)), "x".repeat(30))).toEqual([]);
    expect(obstacles(life.later(2 * HOUR).standing, "x".repeat(30))).toEqual(["checkin"]);
  });

  test("a contract locks on behaviour, and leaving needs an index below it", () => {
    const life = hardWeek();
    life.add({ type: "contract", contract: amend({}, { lockoutIndex: 45 }, life.now) });
    expect(life.standing.person.lock).toMatchObject({ level: 4, cause: "contract", end: life.now + 12 * HOUR });
    expect(obstacles(life.later(12 * HOUR).checkin(answers(4, 3, 4, 2, 5)), "")).toEqual(["index"]);
  });

  test("a worse check-in hardens a lock, which stays one lockout", () => {
    const life = rested();
    life.checkin(SPENT);
    const standing = life.later(HOUR).checkin(WORST);
    expect(standing.person.lock).toMatchObject({ level: 5, end: life.now + 36 * HOUR });
    expect([canOverride(standing.person), lockedRepeatedly(standing)]).toEqual([false, false]);
    expect(
      lockedRepeatedly(
        life
          .add({ type: "unlock", index: 0 })
          .later(5 * DAY)
          .checkin(SPENT),
      ),
    ).toBe(true);
  });

  test("an override lasts its hour though its penalty passes 85, and a calm check-in lifts the penalty", () => {
    const life = rested();
    // .85 × 95 = 80.75
    life.checkin(answers(5, 5, 2, 1, 5));
    life.add({ type: "override", time: life.now, reason: "" }, { type: "penalty", points: 8 });
    expect(life.later(HOUR - 1).prompt().standing).toMatchObject({
      verdict: "override",
      level: 4,
      score: { index: 88.8 },
    });
    expect(life.later(1).prompt().standing.verdict).toBe("locked");
    // .85 × 50 + 8 is level 2; .85 × 25 + 8 is level 1
    expect(life.checkin(answers(3, 3, 3, 3, 3)).score.penalty).toBe(8);
    expect(life.checkin(answers(2, 2, 4, 4, 2)).score).toMatchObject({ penalty: 0, index: 21.3 });
  });

  test("the first seven days only warn", () => {
    const life = rested();
    life.preview = true;
    life.prompt();
    life.later(6 * DAY).checkin(WORST);
    expect(life.later(DAY - 1).prompt()).toMatchObject({
      standing: { level: 5, verdict: "preview" },
      alerts: ["preview"],
    });
    expect(life.later(1).prompt().standing.verdict).toBe("locked");
  });
});
