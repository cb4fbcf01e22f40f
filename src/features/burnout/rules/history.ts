// The report's figures, from all the work ever recorded.
import { BLOCK_GAP, type Block, daysInARow, minutesOf, type WorkDay, withWork, workDays } from "./blocks";
import type { Work } from "./events";
import { DAY, dayOf, HOUR, MINUTE, weekdayOf, type Zone } from "./time";

export const REPORT_DAYS = 14;
/** Every zone's offset is a multiple of it, so a slot never straddles a local hour. */
const SLOT = 15 * MINUTE;

export type History = Readonly<{
  /** Oldest first. `hours` is null before the first data. */
  days: readonly Readonly<{ day: number; hours: number | null; late: boolean }>[];
  /** Minutes by weekday, Monday first, and local hour. */
  heatmap: readonly (readonly number[])[];
  projects: readonly Readonly<{ path: string | null; hours: number }>[];
  rhythmStreak: number;
  records: Readonly<{
    longestBlock: Readonly<{ minutes: number; day: number }> | null;
    longestDay: Readonly<{ hours: number; day: number }> | null;
    rhythmStreak: number;
  }>;
}>;

function heatmapOf(blocks: readonly Block[], from: number, zone: Zone): number[][] {
  const cells = Array.from({ length: 7 }, () => Array<number>(24).fill(0));
  for (const [start, end, offset] of blocks.filter((block) => dayOf(block[1], block[2]) >= from)) {
    for (let at = start; at < end; at += SLOT - (at % SLOT)) {
      // The block's own offset, moved by any change of the clocks within it.
      const local = at + (offset + zone(at) - zone(start)) * MINUTE;
      const [day, hour] = [Math.floor(local / DAY), Math.floor((local % DAY) / HOUR)];
      const row = cells[weekdayOf(day)];
      if (row && day >= from) row[hour] = (row[hour] ?? 0) + Math.min(end - at, SLOT - (at % SLOT)) / MINUTE;
    }
  }
  return cells;
}

/** The time up to a prompt goes to that prompt's project, so parallel projects add up to the whole. */
function projectHours(ordered: readonly Work[], from: number): History["projects"] {
  const hours = new Map<string | null, number>();
  let reached = Number.NEGATIVE_INFINITY;
  for (const { start, end, offset, project = null } of ordered) {
    const since = Math.max(start - reached <= BLOCK_GAP ? reached : start, from * DAY - offset * MINUTE);
    if (end > since) hours.set(project, (hours.get(project) ?? 0) + (end - since) / HOUR);
    reached = Math.max(reached, end);
  }
  return Array.from(hours, ([path, sum]) => ({ path, hours: sum })).sort((a, b) => b.hours - a.hours);
}

/** `overLong` is in minutes. */
export function historyOf(work: readonly Work[], today: number, overLong: number, zone: Zone): History {
  const ordered = work.toSorted((a, b) => a.start - b.start);
  const blocks: Block[] = [];
  for (const one of ordered) blocks.push(...withWork(blocks.splice(-1), one));
  const days = workDays(blocks);
  const [from, first] = [today - REPORT_DAYS + 1, days.keys().next().value ?? Number.POSITIVE_INFINITY];
  const inRhythm = ({ late, longestMinutes }: WorkDay): boolean => !late && longestMinutes <= overLong;
  const [longest] = blocks.toSorted((a, b) => minutesOf(b) - minutesOf(a));
  const [heaviest] = [...days].sort((a, b) => b[1].hours - a[1].hours);
  return {
    days: Array.from({ length: REPORT_DAYS }, (_, step) => {
      const [day, sum] = [from + step, days.get(from + step)];
      return { day, hours: day < first ? null : (sum?.hours ?? 0), late: sum?.late ?? false };
    }),
    heatmap: heatmapOf(blocks, from, zone),
    projects: projectHours(ordered, from),
    rhythmStreak: daysInARow(days, today, inRhythm),
    records: {
      longestBlock: longest ? { minutes: minutesOf(longest), day: dayOf(longest[0], longest[2]) } : null,
      longestDay: heaviest ? { hours: heaviest[1].hours, day: heaviest[0] } : null,
      rhythmStreak: [...days.keys()].reduce((best, day) => Math.max(best, daysInARow(days, day, inRhythm)), 0),
    },
  };
}
