// Every expected number here is worked out by hand, in the comment beside it.
import { describe, expect, test } from "bun:test";
import { Life } from "../../../testing/burnout";
import { rested } from "../../../testing/weeks";
import { debtOf, newNights, sleepClass } from "./debt";
import type { Night } from "./events";
import { DAY, dayOfDate } from "./time";

describe("strain debt", () => {
  const night = (date: string, hours: number, quality: number | null, source: Night["source"] = "manual"): Night => ({
    day: dayOfDate(date) ?? 0,
    hours,
    quality,
    source,
  });

  test("nights", () => {
    const given = [
      [7, 70],
      [6.9, 90],
      [8, 69],
      [6, 50],
      [5.9, 90],
      [8, 49],
      [8, null],
    ] as const;
    expect(given.map(([hours, quality]) => sleepClass(night("2026-03-02", hours, quality)))).toEqual([
      "good",
      "fair",
      "fair",
      "fair",
      "poor",
      "poor",
      "fair",
    ]);
  });

  test("every term", () => {
    const life = new Life();
    life.work("2026-03-02T08:00", 600);
    life.work("2026-03-03T08:00", 60);
    life.work("2026-03-05T08:00", 480);
    life.work("2026-03-06T08:00", 420);
    life.at("2026-03-07T12:00");
    // 6 − .25 − .5 + 4 + 3; nothing for the 24 days before the first, or for today
    expect(debtOf(life.standing, [], null, life.today)).toMatchObject({ hours: 12.25, score: 40.8, band: "Moderate" });
    const nights = [night("2026-03-01", 9, 90), night("2026-03-05", 8, 80), night("2026-03-06", 5, 80)];
    // 6 − .25 − .5 + (8 − 4.4 − .5) + (7 − 3.4) + .15 × 4 + .1 × 2.5
    const debt = debtOf(life.standing, nights, { count: 3, hours: 4, longestRunHours: 2.5 }, life.today);
    expect([debt.hours.toFixed(2), debt.score]).toEqual(["12.80", 42.7]);
    expect(debtOf(life.later(29 * DAY).standing, [], null, life.today)).toMatchObject({ hours: 0, band: "Light" });
  });

  test.each([
    [79, 39.5, "Light"],
    [80, 40, "Moderate"],
    [120, 60, "High"],
    [160, 80, "Critical"],
    [400, 100, "Critical"],
  ])("%d hours of meetings would score %d, %s", (hours, score, band) => {
    const life = rested();
    expect(debtOf(life.standing, [], { count: 1, hours, longestRunHours: 0 }, life.today)).toMatchObject({
      score,
      band,
    });
  });

  test("a night is replaced only by a more trusted source, or by its own source's correction", () => {
    const known = [night("2026-03-02", 7, 70, "whoop")];
    const offers = [
      night("2026-03-02", 7, 70, "whoop"),
      night("2026-03-02", 8, 70, "apple-health"),
      night("2026-03-04", 8, 70),
    ];
    const accepted = [night("2026-03-02", 6, 70, "whoop"), night("2026-03-02", 8, 70, "oura")];
    expect(newNights(known, [...offers, ...accepted], dayOfDate("2026-03-03") ?? 0)).toEqual(accepted);
  });
});
