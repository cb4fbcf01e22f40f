import { LATE_UNTIL, minutesOf } from "./blocks";
import type { Alert } from "./events";
import type { Standing } from "./standing";
import { type Clock, hourOf, MINUTE, today } from "./time";

/** Minutes before an alert may be repeated. */
const GAPS: Readonly<Record<Alert, number>> = {
  "long-block": 45,
  "very-long-block": 45,
  "heavy-day": 120,
  late: 120,
  throttle: 30,
  preview: 30,
  stuck: 30,
};

export type Load = Readonly<{ blockMinutes: number; hoursToday: number }>;

/** The load at a beat that the standing already has. */
export function loadOf({ person, days }: Standing, clock: Clock): Load {
  const block = person.blocks.findLast((one) => one[0] <= clock.now);
  return { blockMinutes: block ? minutesOf(block) : 0, hoursToday: days.get(today(clock))?.hours ?? 0 };
}

export function dueAlerts(standing: Standing, clock: Clock, stuck: boolean): Alert[] {
  const { thresholds, verdict, person } = standing;
  const { blockMinutes, hoursToday } = loadOf(standing, clock);
  const hour = hourOf(clock.now, clock.offset);
  const holds: Record<Alert, boolean> = {
    preview: verdict === "preview",
    throttle: verdict === "throttled",
    "very-long-block": blockMinutes >= thresholds.veryLongBlock,
    "long-block": blockMinutes >= thresholds.longBlock && blockMinutes < thresholds.veryLongBlock,
    "heavy-day": hoursToday >= thresholds.heavyDay,
    late: hour >= thresholds.stopBy || hour < LATE_UNTIL,
    stuck,
  };
  return (Object.keys(holds) as Alert[]).filter(
    (alert) => holds[alert] && clock.now - (person.alerts[alert] ?? 0) >= GAPS[alert] * MINUTE,
  );
}
