// Blocks are a union of intervals, so a prompt that two sources report adds its time once.
import type { Work } from "./events";
import { DAY, dayOf, HOUR, hourOf, MINUTE } from "./time";

export const BLOCK_GAP = 15 * MINUTE;
export const LATE_FROM = 23;
export const LATE_UNTIL = 5;
/** A hook and the host's transcript stamp one prompt a moment apart. */
const SAME_PROMPT = 10_000;

/** A tuple, because every prompt hook parses a month of them. */
export type Block = readonly [start: number, end: number, offset: number];

export type WorkDay = { hours: number; longestMinutes: number; late: boolean };

export const minutesOf = (block: Block): number => (block[1] - block[0]) / MINUTE;

/** Its beats are at most 15 minutes apart, so a block that reaches into the late hours has a beat in them. */
export function isLate(block: Block): boolean {
  const from = hourOf(block[0], block[2]);
  return from < LATE_UNTIL || from + (block[1] - block[0]) / HOUR >= LATE_FROM;
}

/** Adds work to blocks in time order, joining every block within reach of it. */
export function withWork(blocks: readonly Block[], { start, end, offset }: Work): Block[] {
  let after = blocks.length;
  while (after > 0 && (blocks[after - 1]?.[0] ?? 0) - end > BLOCK_GAP) after--;
  let first = after;
  while (first > 0 && start - (blocks[first - 1]?.[1] ?? 0) <= BLOCK_GAP) first--;
  const head = first < after ? blocks[first] : undefined;
  const last = head ? Math.max(end, blocks[after - 1]?.[1] ?? end) : end;
  const joined: Block = head && head[0] <= start ? [head[0], last, head[2]] : [start, last, offset];
  const result = blocks.slice();
  result.splice(first, after - first, joined);
  return result;
}

export const covers = (blocks: readonly Block[], { start, end }: Work): boolean =>
  blocks.some((block) => start >= block[0] - SAME_PROMPT && end <= block[1] + SAME_PROMPT);

/** Joins beats in time order into runs, one project each. */
export function runsOf(beats: readonly Work[]): Work[] {
  const runs: Work[] = [];
  for (const beat of beats.toSorted((a, b) => a.start - b.start)) {
    const last = runs.at(-1);
    if (last && last.project === beat.project && beat.start - last.end <= BLOCK_GAP) {
      runs[runs.length - 1] = { ...last, end: Math.max(last.end, beat.end) };
    } else runs.push(beat);
  }
  return runs;
}

/** The active local days. A block across midnight gives each day its own part. */
export function workDays(blocks: readonly Block[]): Map<number, WorkDay> {
  const days = new Map<number, WorkDay>();
  for (const block of blocks) {
    const shift = block[2] * MINUTE;
    const last = dayOf(block[1], block[2]);
    for (let day = dayOf(block[0], block[2]); day <= last; day++) {
      const sum = days.get(day) ?? { hours: 0, longestMinutes: 0, late: false };
      sum.hours += (Math.min(block[1] + shift, (day + 1) * DAY) - Math.max(block[0] + shift, day * DAY)) / HOUR;
      sum.longestMinutes = Math.max(sum.longestMinutes, minutesOf(block));
      sum.late ||= isLate(block);
      days.set(day, sum);
    }
  }
  return days;
}

/** Days in a row that pass, up to today. A today without work yet does not end the run. */
export function daysInARow(
  days: ReadonlyMap<number, WorkDay>,
  today: number,
  passes: (day: WorkDay) => boolean = () => true,
): number {
  const last = days.has(today) ? today : today - 1;
  for (let count = 0; ; count++) {
    const day = days.get(last - count);
    if (!day || !passes(day)) return count;
  }
}
