// Every expected number here is worked out by hand, in the comment beside it.
import { describe, expect, test } from "bun:test";
import * as fc from "fast-check";
import { answers, FINE, WORST } from "../../../testing/burnout";
import { hardWeek, rested, worstWeek } from "../../../testing/weeks";
import { amend } from "./commitments";
import { driverOf, selfReportOf } from "./score";
import { DAY, HOUR, MINUTE } from "./time";

const SEEDED = { seed: 8, numRuns: 200 };

describe("the index", () => {
  test("behaviour", () => {
    // volume (5 − 2) / 6 = .5; night 2 / 5 = .4; streak (7 − 4) / 6 = .5; intensity (150 − 60) / 180 = .5
    // 15 + 10 + 10 + 12.5
    const { score, level } = hardWeek().standing;
    expect(score.behaviour.terms).toEqual({ volume: 0.5, night: 0.4, streak: 0.5, intensity: 0.5 });
    expect([score.index, level]).toEqual([47.5, 2]);
  });

  test("self-report", () => {
    // 5 × (3.75 + 1.25 + 2 + 2.25 + 3)
    expect([answers(4, 2, 3, 2, 5), FINE, WORST].map(selfReportOf)).toEqual([61.25, 0, 100]);
  });

  test("a check-in blends with behaviour, has a floor, and lasts 72 hours", () => {
    const life = hardWeek();
    // .6 × 61.25 + .4 × 47.5 = 55.75, above .85 × 61.25 = 52.06
    expect(life.checkin(answers(4, 2, 3, 2, 5)).score.index).toBe(55.8);
    expect(rested().checkin(answers(4, 2, 3, 2, 5)).score.index).toBe(52.1);
    expect(life.later(72 * HOUR).standing.score.basis).toBe("checkin");
    expect(life.later(1).standing.score.basis).toBe("behaviour");
  });

  test("a pulse lasts 24 hours, and gives way to a check-in", () => {
    // max(.4 P + 28.5, min(.85 P, 64)) for P = 5, 25, 50, 75, 90
    const life = hardWeek();
    expect([1, 2, 3, 4, 5].map((value) => life.pulse(value).score.index)).toEqual([30.5, 38.5, 48.5, 63.8, 64.5]);
    expect(life.later(DAY + 1).standing.score.basis).toBe("behaviour");
    life.checkin(FINE);
    expect(life.pulse(5).score.basis).toBe("checkin");
  });

  test("a bad pulse locks only with heavy behaviour", () => {
    expect(rested().pulse(5)).toMatchObject({ level: 3, verdict: "throttled", score: { index: 64 } });
    // .4 × 75 + .6 × 100
    expect(worstWeek().pulse(4)).toMatchObject({ level: 5, verdict: "locked", score: { index: 90 } });
  });

  test.each([
    [24.9, 0],
    [25, 1],
    [39.9, 1],
    [40, 2],
    [54.9, 2],
    [55, 3],
    [64.9, 3],
    [65, 4],
    [84.9, 4],
    [85, 5],
  ])("%d is level %d", (points, level) => {
    const life = rested();
    life.checkin(FINE);
    expect(life.add({ type: "penalty", points }).standing.level as number).toBe(level);
  });

  test("the driver is the largest term", () => {
    const life = hardWeek();
    expect(driverOf(life.standing.person, life.standing.score)).toBe("volume");
    const { person, score } = life.checkin(answers(2, 1, 4, 1, 2));
    expect(driverOf(person, score)).toBe("sleep");
  });

  test("behaviour alone never locks, whatever the penalty, the sprint or the other terms of a contract", async () => {
    const stretch = fc.record({ gap: fc.nat(6 * 60), minutes: fc.integer({ min: 100, max: 900 }) });
    let highest = 0;
    await fc.assert(
      fc.property(
        fc.array(stretch, { minLength: 10, maxLength: 40 }),
        fc.boolean(),
        fc.nat(8),
        (stretches, penalised, sprintDays) => {
          const life = rested();
          const sprint = {
            name: "s",
            rationale: null,
            start: life.now,
            until: life.now + sprintDays * DAY,
            cancelAt: null,
          };
          life.add({ type: "sprint", sprint }, { type: "penalty", points: penalised ? 8 : 0 });
          life.add({ type: "contract", contract: amend({}, { stopBy: 16, maxDailyHours: 1 }, life.now) });
          for (const { gap, minutes } of stretches) {
            const start = life.later(gap * MINUTE).now;
            life.later(minutes * MINUTE).add({ type: "work", source: "hook", start, end: life.now, offset: 0 });
            const { standing } = life.prompt();
            highest = Math.max(highest, standing.score.index);
            expect([standing.person.lock, standing.level <= 3]).toEqual([null, true]);
          }
        },
      ),
      SEEDED,
    );
    expect(highest).toBe(72);
  });
});
