// The index and its terms.
import { type Block, daysInARow, isLate, minutesOf, type WorkDay } from "./blocks";
import type { Answers } from "./events";
import type { Person } from "./state";
import { type Clock, clamp, DAY, HOUR, round, today } from "./time";

const CHECKIN_GOOD_FOR = 72 * HOUR;
const PULSE_GOOD_FOR = 24 * HOUR;
const PULSES = [5, 25, 50, 75, 90];
/** The highest index short of a lockout. */
const THROTTLE_CAP = 64;

export const WEIGHTS = { volume: 0.3, night: 0.25, streak: 0.2, intensity: 0.25 } as const;
export type BehaviourTerm = keyof typeof WEIGHTS;

export type Behaviour = Readonly<{
  score: number;
  hoursADay: number;
  lateBlocks: number;
  streakDays: number;
  longestMinutes: number;
  /** Each from 0 to 1. */
  terms: Readonly<Record<BehaviourTerm, number>>;
}>;

export type Score = Readonly<{
  index: number;
  basis: "checkin" | "pulse" | "behaviour";
  behaviour: Behaviour;
  selfReport: number | null;
  pulse: number | null;
  penalty: number;
  /** The index before the penalty. */
  base: number;
  /** As much of the index as the person's own word backs. Only this can lock without a contract. */
  backed: number;
}>;

export function behaviourOf(blocks: readonly Block[], days: ReadonlyMap<number, WorkDay>, clock: Clock): Behaviour {
  const from = clock.now - 7 * DAY;
  let [worked, lateBlocks, longestMinutes] = [0, 0, 0];
  for (const block of blocks) {
    if (block[1] <= from || block[0] > clock.now) continue;
    worked += block[1] - Math.max(block[0], from);
    lateBlocks += Number(isLate(block));
    longestMinutes = Math.max(longestMinutes, minutesOf(block));
  }
  const [hoursADay, streakDays] = [worked / HOUR / 7, daysInARow(days, today(clock))];
  const terms = {
    volume: clamp((hoursADay - 2) / 6, 0, 1),
    night: clamp(lateBlocks / 5, 0, 1),
    streak: clamp((streakDays - 4) / 6, 0, 1),
    intensity: clamp((longestMinutes - 60) / 180, 0, 1),
  };
  const share =
    WEIGHTS.volume * terms.volume +
    WEIGHTS.night * terms.night +
    WEIGHTS.streak * terms.streak +
    WEIGHTS.intensity * terms.intensity;
  return { score: 100 * share, hoursADay, lateBlocks, streakDays, longestMinutes, terms };
}

/** The points that each answer adds to the self-report. */
export const answerPoints = ({ exhaustion, detachment, efficacy, sleep, pressure }: Answers): Answers => ({
  exhaustion: 6.25 * (exhaustion - 1),
  detachment: 6.25 * (detachment - 1),
  efficacy: 5 * (5 - efficacy),
  sleep: 3.75 * (5 - sleep),
  pressure: 3.75 * (pressure - 1),
});

export const selfReportOf = (answers: Answers): number =>
  Object.values(answerPoints(answers)).reduce((sum, points) => sum + points, 0);

export function scoreOf({ checkin, pulse, penalty }: Person, behaviour: Behaviour, now: number): Score {
  const B = behaviour.score;
  const S = checkin && now - checkin.time <= CHECKIN_GOOD_FOR ? selfReportOf(checkin.answers) : null;
  const P = S === null && pulse && now - pulse.time <= PULSE_GOOD_FOR ? (PULSES[pulse.value - 1] ?? null) : null;
  const total = (value: number): number => round(Math.min(100, value + penalty));
  const score = (basis: Score["basis"], base: number, backed: number | null): Score => ({
    index: total(base),
    basis,
    behaviour,
    selfReport: S,
    pulse: P,
    penalty,
    base: round(base),
    backed: backed === null ? 0 : total(backed),
  });
  if (S !== null) {
    const base = Math.max(0.6 * S + 0.4 * B, 0.85 * S);
    return score("checkin", base, base);
  }
  if (P === null) return score("behaviour", Math.min(B, THROTTLE_CAP), null);
  const blend = 0.4 * P + 0.6 * B;
  return score("pulse", Math.max(blend, Math.min(0.85 * P, THROTTLE_CAP)), blend);
}

export type Driver = BehaviourTerm | keyof Answers | "pulse" | "penalty";

/** The term that adds most to the index. Null when nothing does. */
export function driverOf({ checkin }: Person, score: Score): Driver | null {
  const { behaviour, selfReport, pulse, base } = score;
  const [own, weight] = selfReport !== null ? [selfReport, 0.6] : pulse !== null ? [pulse, 0.4] : [0, 0];
  const blended = round(weight * own + (1 - weight) * behaviour.score) >= base;
  const points: [string, number][] = [["penalty", score.penalty]];
  for (const term of Object.keys(WEIGHTS) as BehaviourTerm[]) {
    if (blended) points.push([term, (1 - weight) * 100 * WEIGHTS[term] * behaviour.terms[term]]);
  }
  if (pulse !== null) points.push(["pulse", weight * pulse]);
  if (selfReport !== null && checkin) {
    for (const [name, value] of Object.entries(answerPoints(checkin.answers))) points.push([name, weight * value]);
  }
  const [name, most] = points.reduce((best, next) => (next[1] > best[1] ? next : best));
  return most > 0 ? (name as Driver) : null;
}
