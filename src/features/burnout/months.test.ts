// Whole months, simulated prompt by prompt. Each report is kept as a snapshot, to be read when it changes.
import { expect, test } from "bun:test";
import type { Terminal } from "../../cli/terminal";
import { answers, dates, Life } from "../../testing/burnout";
import { reportLines } from "./commands/report";
import { debtOf } from "./rules/debt";
import type { Work } from "./rules/events";
import { historyOf } from "./rules/history";

const terminal: Terminal = { interactive: false, colour: false, columns: 120, paint: (_, text) => text };

function review(life: Life) {
  const { standing, today } = life;
  const work = life.fold.added.filter(({ type }) => type === "work") as unknown as Work[];
  const history = historyOf(work, today, standing.baseline.veryLongBlock, life.zone);
  const debt = debtOf(standing, [], null, today);
  expect(reportLines(terminal, { standing, debt }, history).join("\n")).toMatchSnapshot();
  const total = history.days.reduce((sum, { hours }) => sum + (hours ?? 0), 0);
  expect(history.projects.reduce((sum, { hours }) => sum + hours, 0)).toBeCloseTo(total);
  expect(history.heatmap.flat().reduce((sum, minutes) => sum + minutes)).toBeCloseTo(total * 60);
  return { standing, debt, history };
}

/** Gives the alerts of the last week. */
function officeDays(life: Life, first: string, count: number) {
  const alerts = dates(first, count).map(({ date, weekday }) =>
    Object.entries(weekday > 5 ? {} : { "09:00": 55, "10:30": 75, "13:30": 50, "15:30": 40 + 10 * weekday }).flatMap(
      ([from, minutes]) => {
        life.folder = from === "13:30" ? "/code/docs" : "/code/app";
        return life.work(`${date}T${from}`, minutes);
      },
    ),
  );
  return alerts.slice(-7).flat();
}

test("a steady nine-to-five stays in Flow", () => {
  const life = new Life("Europe/Berlin");
  const alerts = officeDays(life, "2026-01-05", 33);
  const { standing, debt, history } = review(life);
  expect([standing.level, debt.band, history.rhythmStreak]).toEqual([0, "Light", 5]);
  expect(alerts.filter((alert) => !/^(long-block|heavy-day)/.test(alert))).toEqual([]);
});

test("a three-week crunch reaches Throttle and Critical, and locks only after a check-in", () => {
  const life = new Life("Europe/Berlin");
  officeDays(life, "2026-01-05", 14);
  const levels = dates("2026-01-19", 21).map(({ date }) => {
    for (const [from, minutes] of Object.entries({ "08:30": 220, "13:00": 260, "20:30": 170 }))
      life.work(`${date}T${from}`, minutes);
    return life.standing.level;
  });
  const { debt, history } = review(life);
  expect(levels).toEqual(levels.toSorted());
  expect([levels.at(-1), debt.band, history.rhythmStreak]).toEqual([3, "Critical", 0]);
  // .6 × 50 + .4 × 100
  expect(life.checkin(answers(3, 3, 3, 3, 3))).toMatchObject({ verdict: "locked", score: { index: 70 } });
});

test("a night owl in UTC−8 is late by the local clock, and an afternoon there is not", () => {
  const life = new Life("America/Los_Angeles");
  for (const { date, weekday } of dates("2026-01-05", 32)) {
    if (weekday > 4) continue;
    life.work(`${date}T15:00`, 80);
    life.work(`${date}T22:30`, 120);
  }
  const { standing, history } = review(life);
  expect([standing.score.behaviour.lateBlocks, standing.level]).toEqual([4, 1]);
  expect(history.heatmap[1]?.flatMap((minutes, hour) => (minutes > 0 ? hour : []))).toEqual([0, 15, 16, 22, 23]);
});

test("a change of daylight saving moves no hour and makes no evening late", () => {
  const life = new Life("America/New_York");
  for (const { date, weekday } of dates("2026-10-05", 33)) {
    if (weekday <= 5) for (const from of ["05:00", "22:00"]) life.work(`${date}T${from}`, 55);
    // Three real hours, through the 01:00 that comes twice.
    if (date === "2026-11-01") life.work(`${date}T00:30`, 180);
  }
  const { standing, history } = review(life);
  expect(standing.score.behaviour.lateBlocks).toBe(1);
  expect([history.heatmap[2]?.[5], history.heatmap[2]?.[22]]).toEqual([110, 110]);
  expect(history.heatmap[6]?.slice(0, 4)).toEqual([30, 120, 30, 0]);
});

test("a holiday pays the debt off", () => {
  const life = new Life("Australia/Sydney");
  for (const { date } of dates("2026-06-01", 12))
    for (const from of ["09:00", "14:00"]) life.work(`${date}T${from}`, 170);
  // 12 × (5⅔ − 4)
  expect(debtOf(life.standing, [], null, life.today)).toMatchObject({ score: 66.7, band: "High" });
  life.at("2026-06-24T09:00");
  const { standing, debt } = review(life);
  // 20 − 11 × .5
  expect([standing.score.index, debt.score]).toEqual([0, 48.3]);
  expect(debtOf(life.at("2026-07-04T09:00").standing, [], null, life.today).band).toBe("Light");
});
