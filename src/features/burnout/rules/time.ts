// Local time as arithmetic. Work is stored with the UTC offset that it was done in, so no rule needs a zone database.
export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Minutes east of UTC at an instant. */
export type Zone = (at: number) => number;

/** An instant, and the minutes east of UTC in force then. */
export type Clock = Readonly<{ now: number; offset: number }>;

/** Local days since 1970-01-01. */
export const dayOf = (at: number, offset: number): number => Math.floor((at + offset * MINUTE) / DAY);

export const today = ({ now, offset }: Clock): number => dayOf(now, offset);

/** 0 to 24, with its fraction. */
export const hourOf = (at: number, offset: number): number => ((at + offset * MINUTE) % DAY) / HOUR;

export const dateOf = (day: number): string => new Date(day * DAY).toISOString().slice(0, 10);

/** Null unless it is a real date, written YYYY-MM-DD. */
export function dayOfDate(date: string): number | null {
  const day = /^\d{4}-\d\d-\d\d$/.test(date) ? Date.parse(date) / DAY : Number.NaN;
  return Number.isInteger(day) && dateOf(day) === date ? day : null;
}

/** Monday is 0. */
export const weekdayOf = (day: number): number => (day + 3) % 7;

export function startOfDay(day: number, zone: Zone): number {
  // The clocks may change around this midnight: take the earliest candidate that really lies in the day.
  const candidates = [day - 1, day + 1].map((near) => day * DAY - zone(near * DAY) * MINUTE);
  return Math.min(...candidates.filter((at) => dayOf(at, zone(at)) === day), Math.max(...candidates));
}

export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

/** Half rounds up, also where binary fractions leave it a hair short. */
export const round = (value: number, places = 1): number => Math.round(value * 10 ** places + 1e-9) / 10 ** places;
