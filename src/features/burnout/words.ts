// What the guard says in hooks, to the person and to the agent.
import { duration } from "../../voice/format";
import type { CommandLine } from "../../voice/shell";
import type { Load } from "./rules/alerts";
import type { Alert } from "./rules/events";
import type { Door } from "./rules/open-door";
import { type Driver, driverOf } from "./rules/score";
import {
  canOverride,
  exitIndexWords,
  LEVEL_NAMES,
  lockedRepeatedly,
  OVERRIDE_PENALTY,
  OVERRIDE_TIME,
  PLAN_LENGTH,
  type Standing,
} from "./rules/standing";
import { HOUR, MINUTE, round } from "./rules/time";

export const NOT_MEDICAL = "This is a pacing aid, not a medical device.";

export const SEE_A_DOCTOR =
  "You have been locked out more than once in 30 days. That is worth telling a doctor or a therapist about.";

/** Unlike `duration`, it never rounds to days: a lock's hours matter. */
export function timeLeft(milliseconds: number): string {
  const minutes = Math.ceil(milliseconds / MINUTE);
  return minutes < 48 * 60 ? duration(minutes * MINUTE) : `${Math.round(minutes / 60)} h`;
}

export const levelWords = ({ level }: Standing): string => `level ${level} (${LEVEL_NAMES[level]})`;

/** Each driver in words, and one adjustment for it. */
export function driverWords({ person, score }: Standing): readonly [string, string] | null {
  const { hoursADay, lateBlocks, streakDays, longestMinutes } = score.behaviour;
  const words: Record<Driver, readonly [string, string]> = {
    volume: [`${round(hoursADay)} h of prompting a day this week`, "choose today's stopping time now"],
    night: [`late work (${lateBlocks} of this week's blocks)`, "stop before 23:00 tonight"],
    streak: [`${streakDays} days in a row without one off`, "take the next day off"],
    intensity: [`a block of ${duration(longestMinutes * MINUTE)} without a break`, "take 20 minutes off every 90"],
    exhaustion: ["exhaustion, by the last check-in", "end today early"],
    detachment: ["detachment, by the last check-in", "pick one task that matters and drop another"],
    efficacy: ["feeling ineffective, by the last check-in", "finish one small thing"],
    sleep: ["poor sleep, by the last check-in", "keep the hour before bed free of work"],
    pressure: ["pressure, by the last check-in", "move or shrink one deadline"],
    pulse: ["the last pulse", "take a real break, then do a full check-in"],
    penalty: ["the penalty for an override", "rest, then check in to lift it"],
  };
  const driver = driverOf(person, score);
  return driver && words[driver];
}

/** Throttle without a check-in is as far as the guard goes unasked. */
export const wantsCheckin = ({ level, score }: Standing): boolean => level === 3 && score.basis !== "checkin";

/** What the agent is to do at this standing. */
export function instruction(standing: Standing, command: CommandLine): string {
  const { verdict, level, person, now } = standing;
  const oneTask = (): string =>
    `Work on one task only, for about 45 minutes. Park everything else: ${command("burnout", "defer", "--task", "the task")}`;
  if (verdict === "locked") {
    return (
      "Do no task work. Talk, park tasks and help with the way out, which the program alone decides: " +
      `${command("burnout", "status")} shows it. At any sign of distress, drop all lockout talk and just help.`
    );
  }
  if (verdict === "override") {
    const left = timeLeft((person.lock?.overriddenAt ?? now) + OVERRIDE_TIME - now);
    return `An override is running for ${left} more. Help with the one urgent task only.`;
  }
  if (verdict === "preview") return `This would lock, but the first week only warns: say so once, kindly. ${oneTask()}`;
  if (verdict === "throttled") return `${wantsCheckin(standing) ? "Ask the user for a check-in. " : ""}${oneTask()}`;
  const driver = level === 2 ? driverWords(standing) : null;
  if (driver)
    return `Tell the user once that the main driver is ${driver[0]}, and suggest: ${driver[1]}. Then work as usual.`;
  return level === 0 ? "Work as usual." : "Mention the level in one sentence, then work as usual.";
}

export const briefing = (standing: Standing, command: CommandLine): string =>
  `strain burnout: the user is at ${levelWords(standing)}, index ${standing.score.index}. ${instruction(standing, command)}`;

export const doorNote = (door: Door, command: CommandLine): string =>
  door === "distress"
    ? "strain burnout: this message may show real distress. If it does, attend to the person first: listen, and offer " +
      "a crisis line or emergency services where there is danger. Say nothing of lockouts, levels or scores, and use no sarcasm."
    : `strain burnout: this is the always-open channel. Run ${command("burnout", "status")} first. If it says locked, talk, ` +
      "park tasks and help with the way out, but do no task work. At any sign of distress, skip all that and just help.";

export const PERSONAL_NOTE =
  "strain burnout: this message was let through because it may be personal. Attend to the person first. If they are in " +
  "distress, offer a crisis line where there is danger, and say nothing of lockouts. Otherwise the lockout holds: do no task work.";

export function wayOut({ person: { lock }, thresholds, now }: Standing, command: CommandLine): string[] {
  if (!lock) return [];
  const plan = lock.level === 5 ? ["--plan", "what will change"] : [];
  return [
    `The way out${now < lock.end ? ", once the timer is over" : ""}: a check-in with an index ${exitIndexWords(thresholds)}, ` +
      `then clear the cooldown${lock.level === 5 ? ` with a plan of your own (${PLAN_LENGTH} characters or more)` : ""}.`,
    `  ${command("burnout", "checkin")}`,
    `  ${command("burnout", "cooldown", "clear", ...plan)}`,
  ];
}

export function lockWords({ person: { lock }, now }: Standing): string {
  return lock && now < lock.end ? `${timeLeft(lock.end - now)} left` : "the timer is over";
}

export const overrideOffer = ({ person }: Standing, command: CommandLine): string[] =>
  canOverride(person)
    ? [
        `For an emergency there is one override (60 minutes, +${OVERRIDE_PENALTY} on the index):`,
        `  ${command("burnout", "override", "--reason", "why this cannot wait")}`,
      ]
    : [];

const isWry = ({ person, level }: Standing): boolean => person.tone === "sarcastic" && level < 5;

export function refusal(standing: Standing, command: CommandLine): string {
  const aside = isWry(standing) ? "The backlog has bravely agreed to wait." : "The work will keep. Please rest.";
  return [
    `strain burnout: this prompt was not sent. You are at ${levelWords(standing)}; ${lockWords(standing)}. ${aside}`,
    "A message that starts with bg: always gets through: to talk, to park a task, or if you need help of any kind.",
    "(If this prompt is back in your input box, clear it first.)",
    "If you are in danger or in crisis, call your emergency number or a crisis line now.",
    ...wayOut(standing, command),
    ...overrideOffer(standing, command),
    ...(lockedRepeatedly(standing) ? [SEE_A_DOCTOR] : []),
    `${NOT_MEDICAL} To turn it off: ${command("disable", "burnout")}`,
  ].join("\n");
}

/** The supportive ending, then the sarcastic one. */
const ADVICE: Readonly<Record<Alert, readonly [string, string]>> = {
  "long-block": ["A few minutes away would do you good.", "Rumour has it that there are other rooms."],
  "very-long-block": ["Please stop for a quarter of an hour.", "Even the build server gets idle time."],
  "heavy-day": ["Pick a time to stop.", "Tomorrow called: it would like some work left for it."],
  late: ["This will be easier after sleep.", "Morning you is going to love reviewing this."],
  throttle: ["One task, about 45 minutes; park the rest.", "One task, 45 minutes. The other nine will cope."],
  preview: ["Consider stopping for today.", "Enjoy the free trial."],
  stuck: ["Step back, or try another angle.", "Surely the next rewording is the magic one. Or a walk."],
};

export function alertWords(alerts: readonly Alert[], standing: Standing, load: Load, command: CommandLine): string {
  const block = `${duration(load.blockMinutes * MINUTE)} without a break.`;
  const at = `Index ${standing.score.index}, ${levelWords(standing)}.`;
  const facts: Record<Alert, string> = {
    "long-block": block,
    "very-long-block": block,
    "heavy-day": `${duration(load.hoursToday * HOUR)} of prompting today.`,
    late: `It is past ${standing.thresholds.stopBy}:00.`,
    throttle: at,
    preview: `${at} After the first week, this will pause your prompts.`,
    stuck: "Your last few prompts ask much the same thing.",
  };
  const lines = alerts.map((alert) => `${facts[alert]} ${ADVICE[alert][isWry(standing) ? 1 : 0]}`);
  if (alerts.includes("throttle") && wantsCheckin(standing)) {
    lines.push(`How are you really? ${command("burnout", "checkin")}`);
  }
  return `strain burnout: ${lines.join(" ")}`;
}

export const LOG_SET_ASIDE =
  "strain burnout: its log was damaged and has been set aside. Your answers and commitments are restored, and the last 30 days of work are read again from the transcripts.";
