// Strain debt: where the last 30 days are heading. It never moves the index.
import type { Night, SleepSource } from "./events";
import type { Standing } from "./standing";
import { WINDOW_DAYS } from "./state";
import { clamp, round } from "./time";

const FULL_DEBT = 30;
const PIVOT_FACTORS = { good: 1.1, fair: 1, poor: 0.85 } as const;
/** Where several sources know a night, the earlier here wins. */
const TRUST: readonly SleepSource[] = ["manual", "oura", "whoop", "apple-health"];

export type Meetings = Readonly<{ count: number; hours: number; longestRunHours: number }>;

export type Debt = Readonly<{
  score: number;
  band: "Light" | "Moderate" | "High" | "Critical";
  hours: number;
  pivot: number;
  /** Signed hours, which add up to the debt before its floor of 0. */
  terms: Readonly<Record<"overwork" | "daysOff" | "lightDays" | "goodNights" | "meetings", number>>;
}>;

export function sleepClass({ hours, quality }: Night): keyof typeof PIVOT_FACTORS {
  if (hours < 6 || (quality !== null && quality < 50)) return "poor";
  return hours >= 7 && quality !== null && quality >= 70 ? "good" : "fair";
}

/** Those of a source's nights that the log should gain. */
export const newNights = (known: readonly Night[], offered: readonly Night[], today: number): Night[] =>
  offered.filter((night) => {
    if (night.day > today || night.day <= today - WINDOW_DAYS) return false;
    const old = known.find(({ day }) => day === night.day);
    if (old?.source === night.source) return old.hours !== night.hours || old.quality !== night.quality;
    return !old || TRUST.indexOf(night.source) < TRUST.indexOf(old.source);
  });

/** The pivot is the baseline's heavy day: a sprint widens the alerts, and does not make the hours cheaper. */
export function debtOf(
  { person, days, baseline }: Standing,
  nights: readonly Night[],
  meetings: Meetings | null,
  today: number,
): Debt {
  const terms = { overwork: 0, daysOff: 0, lightDays: 0, goodNights: 0, meetings: 0 };
  for (let day = clamp(person.firstDay ?? today, today - WINDOW_DAYS + 1, today); day <= today; day++) {
    const night = nights.find((one) => one.day === day);
    const slept = night ? sleepClass(night) : "fair";
    const pivot = baseline.heavyDay * PIVOT_FACTORS[slept];
    const hours = days.get(day)?.hours;
    if (slept === "good") terms.goodNights -= 0.5;
    terms.overwork += Math.max(0, (hours ?? 0) - pivot);
    // Today is no day of rest until it is over.
    if (day === today) break;
    if (hours === undefined) terms.daysOff -= 0.5;
    else if (hours < pivot / 2) terms.lightDays -= 0.25;
  }
  if (meetings) terms.meetings = 0.15 * meetings.hours + 0.1 * meetings.longestRunHours;
  const hours = Math.max(
    0,
    Object.values(terms).reduce((sum, term) => sum + term),
  );
  const score = round(Math.min(100, (hours / FULL_DEBT) * 100));
  const band = score >= 80 ? "Critical" : score >= 60 ? "High" : score >= 40 ? "Moderate" : "Light";
  return { score, band, hours, pivot: baseline.heavyDay, terms };
}
