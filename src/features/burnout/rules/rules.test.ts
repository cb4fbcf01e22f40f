// Every expected number here is worked out by hand, in the comment beside it.
import { describe, expect, test } from "bun:test";
import * as fc from "fast-check";
import { answers, dates, FINE, Life, SPENT, WORST } from "../../../testing/burnout";
import { type Block, isLate, minutesOf, withWork } from "./blocks";
import { amend, COOLING_OFF, contractAt } from "./commitments";
import { debtOf, newNights, sleepClass } from "./debt";
import { CONTRACT_FIELDS, type Contract, type Night, type Sprint } from "./events";
import { driverOf, selfReportOf } from "./score";
import { canOverride, lockedRepeatedly, lockHours, obstacles } from "./standing";
import { isStuck, type Recent, withPrompt } from "./stuck";
import { DAY, dayOfDate, HOUR, MINUTE, startOfDay } from "./time";

const SEEDED = { seed: 8, numRuns: 200 };

/** Seven days of 5 h: 21:00–23:30 on the first two and 14:00–16:30 on the rest, after 09:00–11:30 on all. */
function hardWeek() {
  const life = new Life();
  for (const [index, { date }] of dates("2026-03-02", 7).entries()) {
    life.work(`${date}T09:00`, 150);
    life.work(`${date}T${index < 2 ? "21:00" : "14:00"}`, 150);
  }
  return life;
}

/** Ten days of 10 h into the night: every term is 1. */
function worstWeek() {
  const life = new Life();
  for (const { date } of dates("2026-03-02", 10)) life.work(`${date}T13:30`, 600);
  return life;
}

const rested = () => new Life().at("2026-03-02T12:00");

describe("blocks", () => {
  test("beats 15 minutes apart join, and a moment more does not", () => {
    const life = rested();
    life.prompt();
    life.later(15 * MINUTE).prompt();
    life.later(15 * MINUTE + 1).prompt();
    expect(life.standing.person.blocks.map(minutesOf)).toEqual([15, 0]);
  });

  test.each([
    ["22:00", 55, false],
    ["22:00", 60, true],
    ["04:59", 0, true],
    ["05:00", 30, false],
  ])("a block from %s of %d minutes: late is %p", (from, minutes, late) => {
    const life = new Life("Asia/Kolkata");
    life.work(`2026-03-02T${from}`, minutes);
    expect(life.standing.person.blocks.map(isLate)).toEqual([late]);
  });

  test("neither the order of beats nor seeing one twice matters", async () => {
    const stitch = (minutes: number[]) =>
      minutes.reduce<Block[]>(
        (blocks, at) => withWork(blocks, { start: at * MINUTE, end: at * MINUTE, offset: 0 }),
        [],
      );
    await fc.assert(
      fc.property(fc.array(fc.nat(400), { maxLength: 40 }), (minutes) => {
        const sorted = minutes.toSorted((a, b) => a - b);
        const bridged = sorted.map((at, index) => at - (sorted[index - 1] ?? at)).filter((gap) => gap <= 15);
        const blocks = stitch([...minutes, ...minutes]);
        expect(blocks).toEqual(stitch(sorted));
        expect(blocks.reduce((sum, block) => sum + minutesOf(block), 0)).toBe(
          bridged.reduce((sum, gap) => sum + gap, 0),
        );
      }),
      SEEDED,
    );
  });

  test.each([
    ["America/Los_Angeles", "2026-03-08", "2026-03-08T08:00:00.000Z"],
    ["America/Los_Angeles", "2026-03-09", "2026-03-09T07:00:00.000Z"],
    // Santiago skips this midnight.
    ["America/Santiago", "2026-09-06", "2026-09-06T04:00:00.000Z"],
  ])("in %s, %s starts at %s", (zone, date, start) => {
    expect(new Date(startOfDay(dayOfDate(date) ?? 0, new Life(zone).zone)).toISOString()).toBe(start);
  });
});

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
