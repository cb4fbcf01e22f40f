// Every expected number here is worked out by hand, in the comment beside it.
import { describe, expect, test } from "bun:test";
import * as fc from "fast-check";
import { Life } from "../../../testing/burnout";
import { rested } from "../../../testing/weeks";
import { type Block, isLate, minutesOf, withWork } from "./blocks";
import { dayOfDate, MINUTE, startOfDay } from "./time";

const SEEDED = { seed: 8, numRuns: 200 };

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
