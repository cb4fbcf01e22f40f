// Where the person stands at one instant, and the rules for locking and leaving.
import { type WorkDay, workDays } from "./blocks";
import { contractAt } from "./commitments";
import type { BurnoutEvent, Lock } from "./events";
import { behaviourOf, type Score, scoreOf } from "./score";
import type { Person } from "./state";
import { type Baseline, baselineOf, type Thresholds, thresholdsOf } from "./thresholds";
import { type Clock, clamp, DAY, HOUR } from "./time";

export const LEVEL_NAMES = ["Flow", "Watch", "Friction", "Throttle", "Lockout", "Hard lockout"] as const;
type Level = 0 | 1 | 2 | 3 | 4 | 5;

const HARD_INDEX = 85;
const PREVIEW = 7 * DAY;
const EXIT_INDEX = 54;
const EXIT_CHECKIN_AGE = 2 * HOUR;
export const PLAN_LENGTH = 30;
export const REASON_LENGTH = 15;
export const OVERRIDE_TIME = HOUR;
export const OVERRIDE_PENALTY = 8;

/** `preview`: level 4 or 5, only warned of. `override`: locked, within the override's hour. */
export type Verdict = "ok" | "throttled" | "preview" | "override" | "locked";

export type Situation = Clock & Readonly<{ folder: string | null; preview: boolean }>;

export type Standing = Readonly<{
  person: Person;
  now: number;
  days: ReadonlyMap<number, WorkDay>;
  baseline: Baseline;
  thresholds: Thresholds;
  score: Score;
  /** The level of the score alone. */
  scored: Level;
  /** The level in force: a lock holds it up whatever the score does. */
  level: Level;
  verdict: Verdict;
  previewUntil: number | null;
}>;

function levelOf(person: Person, score: Score, { lockoutIndex }: Thresholds, now: number): Level {
  if (score.backed >= HARD_INDEX) return 5;
  const promised = contractAt(person.contract, now).lockoutIndex;
  if (score.backed >= lockoutIndex || (promised && score.base >= promised.value)) return 4;
  return score.index >= 55 ? 3 : score.index >= 40 ? 2 : score.index >= 25 ? 1 : 0;
}

function verdictOf({ lock }: Person, level: Level, inPreview: boolean, now: number): Verdict {
  if (!lock) return level >= 4 ? (inPreview ? "preview" : "locked") : level === 3 ? "throttled" : "ok";
  const overridden = lock.level === 4 && lock.overriddenAt !== null && now < lock.overriddenAt + OVERRIDE_TIME;
  return overridden ? "override" : "locked";
}

export function standingOf(person: Person, situation: Situation): Standing {
  const { now, folder, preview } = situation;
  const days = workDays(person.blocks);
  const baseline = baselineOf(person, days, situation);
  const thresholds = thresholdsOf(person, baseline, now, folder);
  const score = scoreOf(person, behaviourOf(person.blocks, days, situation), now);
  const scored = levelOf(person, score, thresholds, now);
  const level = person.lock?.level ?? scored;
  const previewEnd = (person.since ?? now) + PREVIEW;
  const previewUntil = preview && now < previewEnd ? previewEnd : null;
  const verdict = verdictOf(person, level, previewUntil !== null, now);
  return { person, now, days, baseline, thresholds, score, scored, level, verdict, previewUntil };
}

export const lockHours = (level: 4 | 5, index: number): number =>
  level === 5 ? clamp(36 + (36 * (index - 85)) / 15, 36, 72) : clamp(12 + (24 * (index - 65)) / 19, 12, 36);

/** A lock never gets lower or shorter than the one in force. */
export function lockEvent(
  { person, score, now }: Standing,
  level: 4 | 5,
  hours: number,
  cause: Lock["cause"],
): BurnoutEvent {
  const { lock } = person;
  return {
    type: "lock",
    level: lock?.level === 5 ? 5 : level,
    index: score.index,
    start: lock?.start ?? now,
    end: Math.max(lock?.end ?? 0, now + Math.round(hours * HOUR)),
    cause,
  };
}

/** The lock that the score calls for and the log does not have yet. */
export function dueLock(standing: Standing): BurnoutEvent[] {
  const { person, score, scored, thresholds, previewUntil } = standing;
  if (scored !== 4 && scored !== 5) return [];
  // The penalty must not harden a lock: an override would then end its own hour.
  const rises = person.lock === null || (person.lock.level === 4 && score.base >= HARD_INDEX);
  if (!rises || previewUntil !== null) return [];
  const cause = score.basis !== "behaviour" && score.backed >= thresholds.lockoutIndex ? score.basis : "contract";
  return [lockEvent(standing, scored, lockHours(scored, score.index), cause)];
}

export type Obstacle = "timer" | "checkin" | "index" | "plan";

/** What still stands between the person and the end of their lock. */
export function obstacles({ person: { lock, checkin }, score, thresholds, now }: Standing, plan: string): Obstacle[] {
  if (!lock) return [];
  const found: Obstacle[] = now < lock.end ? ["timer"] : [];
  if (!checkin || now - checkin.time >= EXIT_CHECKIN_AGE) found.push("checkin");
  else if (score.index > EXIT_INDEX || score.index >= thresholds.lockoutIndex) found.push("index");
  if (lock.level === 5 && [...plan].length < PLAN_LENGTH) found.push("plan");
  return found;
}

export const exitIndexWords = ({ lockoutIndex }: Thresholds): string =>
  lockoutIndex > EXIT_INDEX ? `of ${EXIT_INDEX} or less` : `below ${lockoutIndex}`;

export const canOverride = ({ lock }: Person): boolean => lock?.level === 4 && lock.overriddenAt === null;

export const lockedRepeatedly = ({ person, now }: Standing): boolean =>
  person.lockouts.filter((start) => now - start <= 30 * DAY).length >= 2;
