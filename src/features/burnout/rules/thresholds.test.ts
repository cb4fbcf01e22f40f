// Every expected number here is worked out by hand, in the comment beside it.
import { describe, expect, test } from "bun:test";
import * as fc from "fast-check";
import { answers, dates, Life } from "../../../testing/burnout";
import { rested } from "../../../testing/weeks";
import { amend, COOLING_OFF, contractAt } from "./commitments";
import { CONTRACT_FIELDS, type Contract, type Sprint } from "./events";
import { DAY } from "./time";

const SEEDED = { seed: 8, numRuns: 200 };

describe("thresholds", () => {
  const lengths = ({ standing: { thresholds: t } }: Life) => [t.longBlock, t.veryLongBlock, t.heavyDay, t.lockoutIndex];
  const sprintOf = (life: Life, days: number): Sprint => ({
    name: "s",
    rationale: null,
    start: life.now,
    until: life.now + days * DAY,
    cancelAt: null,
  });

  test("the baseline starts with the fourteenth active day", () => {
    const life = new Life();
    const days = dates("2026-03-02", 14);
    for (const [index, { date }] of days.entries()) {
      if (index === 13) expect(lengths(life)).toEqual([90, 150, 4, 65]);
      for (const from of ["08:00", "14:00"]) life.work(`${date}T${from}`, 40 + 10 * index);
    }
    // 28 blocks, two each of 40…170. p75 is rank 20.25 = 140; p90 is rank 24.3 = 160.
    // 14 days of 80…340 min. p75 is rank 9.75 = 275 min = 4.58 h.
    expect(lengths(life)).toEqual([140, 160, 4.6, 65]);
  });

  test.each([
    [10, [60, 120, 3, 65], [78, 156, 4.5, 65]],
    [600, [150, 300, 8, 65], [150, 300, 8, 65]],
  ])("blocks of %d minutes stay within the bounds, in a sprint too", (minutes, base, sprinting) => {
    const life = new Life();
    for (const { date } of dates("2026-03-02", 14)) life.work(`${date}T08:00`, minutes);
    expect(lengths(life)).toEqual(base);
    expect(lengths(life.add({ type: "sprint", sprint: sprintOf(life, 5) }))).toEqual(sprinting);
  });

  test("contract, sprint and deep work apply in that order; recovery is half as long", () => {
    const life = rested();
    life.add({ type: "contract", contract: amend({}, { maxDailyHours: 2 }, life.now) });
    life.add({ type: "sprint", sprint: sprintOf(life, 10) }, { type: "project", path: "/code", deepWork: true });
    // 90 × 1.3 × 1.25; 150 × 1.3 × 1.25; 2 × 1.5
    expect(lengths(life)).toEqual([146.3, 243.8, 3, 65]);
    life.folder = "/code-other";
    expect(lengths(life)).toEqual([117, 195, 3, 65]);
    expect(lengths(life.later(10 * DAY))).toEqual([90, 150, 2, 60]);
    life.add({ type: "contract", contract: {} });
    // 4 × .7 is below the floor of 3
    expect(lengths(life.later(5 * DAY - 1))).toEqual([90, 150, 3, 60]);
    expect(lengths(life.later(1))).toEqual([90, 150, 4, 65]);
  });

  test("in recovery a check-in locks at 60", () => {
    const life = rested();
    life.add({ type: "sprint", sprint: sprintOf(life, 4) }).later(4 * DAY);
    expect(life.pulse(5).verdict).toBe("throttled");
    // .85 × 75 = 63.75
    expect(life.checkin(answers(4, 4, 2, 2, 4)).verdict).toBe("locked");
  });

  test("a contract is never looser than a value that was asked for less than seven days after anything tighter", async () => {
    const request = fc.record({
      wait: fc.oneof(fc.nat(10 * DAY), fc.constantFrom(0, COOLING_OFF - 1, COOLING_OFF)),
      field: fc.constantFrom(...CONTRACT_FIELDS),
      value: fc.option(fc.integer({ min: 1, max: 4 })),
    });
    await fc.assert(
      fc.property(fc.array(request, { maxLength: 30 }), (requests) => {
        const inForce = (contract: Contract, field: keyof Contract, at: number) =>
          contractAt(contract, at)[field]?.value ?? Infinity;
        const asked: { at: number; field: string; value: number }[] = [];
        let [contract, now] = [{} as Contract, 0];
        for (const { wait, field, value } of requests) {
          const before = CONTRACT_FIELDS.map((name) => inForce(contract, name, now));
          now += wait;
          for (const [index, name] of CONTRACT_FIELDS.entries()) {
            const after = inForce(contract, name, now);
            const due = asked
              .filter((one) => one.field === name && now - one.at >= COOLING_OFF)
              .map((one) => one.value);
            if (after > (before[index] ?? 0)) expect(due).toContain(after);
          }
          const held = inForce(contract, field, now);
          contract = amend(contract, { [field]: value }, now);
          asked.push({ at: now, field, value: value ?? Infinity });
          expect(inForce(contract, field, now)).toBe(Math.min(held, value ?? Infinity));
          expect(inForce(contract, field, now + COOLING_OFF)).toBe(value ?? Infinity);
        }
      }),
      SEEDED,
    );
  });
});
