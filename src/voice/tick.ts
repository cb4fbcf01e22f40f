import type { Assessment } from "../core/assess";
import { patterns } from "../core/conduct";
import { isUnattended, type Session } from "../core/session";
import type { Tick } from "../core/tick";
import { atLeast, type Proposal } from "../core/tier";
import { wrapState } from "../core/wraps";
import { badge, clip, plain, tokens } from "./format";
import { amount, basis, GUESSED_WINDOW, modeDetail, modeWord, nextStep, runwayWords, whyUnmeasured } from "./readout";
import type { CommandLine } from "./shell";

const LINE_LIMIT = 200;

export type Speech = Readonly<{
  session: Session;
  assessment: Assessment;
  command: CommandLine;
  /** Facts that features add to the full check, such as the count of tasks. */
  extras: () => readonly string[];
}>;

const ASKS: Readonly<Record<Proposal, string>> = {
  Healthy: "",
  Mid: ", keep side tasks short",
  High: ", suggest finishing the current thread",
  Warning: ", start nothing new and recommend wrapping up",
  Danger: "",
  UNMEASURED: "",
};

const guessed = ({ reading }: Assessment): boolean => reading.windowSource === "default" && reading.used !== null;

function shortAsk({ session, assessment, command }: Speech, room: number): string {
  const { tier, reading } = assessment;
  if (tier === "Healthy") return "Nothing to do.";
  if (!atLeast(tier, "Warning")) {
    const owed = nextStep(session, reading, command) !== null;
    return owed && reading.unmeasured !== "no-source" ? "Feed the host's number with `strain level`." : "";
  }
  if (wrapState(session) !== "working") return "";
  if (guessed(assessment)) return "Consider wrapping up.";
  if (tier === "Warning") return "Start nothing new; recommend wrapping up.";
  const ready = `Wrap up now: ${command("wrap", "--start")}`;
  return ready.length <= room ? ready : "Wrap up now.";
}

function oneLine(speech: Speech, waiting: boolean): string {
  const { session, assessment, command } = speech;
  const { tier, reading } = assessment;
  const measure =
    reading.used === null
      ? whyUnmeasured(reading)
      : `${amount(reading)} ${modeWord(reading)}${guessed(assessment) ? ", window guessed" : ""}`;
  const facts = `strain: ${badge(tier)} · ${measure} · call ${session.calls}.`;
  if (isUnattended(session)) return facts;
  if (waiting) return `${facts} Nothing to do.`;
  const head = session.ticks.checkOpen ? `${facts} Last check not recorded.` : facts;
  const line = `${head} ${shortAsk(speech, LINE_LIMIT - head.length - 1)}`.trimEnd();
  const checklist = reading.unmeasured === "no-source" ? nextStep(session, reading, command) : null;
  return checklist ? `${line}\n${checklist}` : line;
}

function headline({ session, assessment: { tier, reading, runway }, extras }: Speech): string {
  const { compactions } = session.gauge;
  const measure =
    reading.used === null
      ? [whyUnmeasured(reading), `${reading.mode} mode`]
      : [`context ${amount(reading)}, ${modeDetail(session, reading)}`];
  return [
    `strain: ${badge(tier)}`,
    ...measure,
    `window ${tokens(reading.window)} (${reading.windowSource})`,
    ...(runway ? [runwayWords(runway)] : []),
    ...(compactions > 0 ? [`after compaction #${compactions}`] : []),
    ...extras(),
    `call ${session.calls}`,
  ].join(" · ");
}

function wrapSteps({ session, assessment, command }: Speech): string[] {
  if (assessment.tier !== "Danger" || wrapState(session) !== "working") return [];
  return [
    guessed(assessment) ? "If the window is right, it is time to wrap up:" : "Wrap up now, in this order:",
    `1. ${command("wrap", "--start")}`,
    "2. Finish or park the current step.",
    `3. ${command("handoff", "--next", "decisions and next steps")}`,
    `4. ${command("wrap", "--label", "what was done")}`,
  ];
}

function fullCheck(speech: Speech): string {
  const { session, assessment, command } = speech;
  const { tier, reading } = assessment;
  const reasons = basis(session, assessment);
  const facts = [
    reasons && `Basis: ${reasons}.`,
    guessed(assessment) && GUESSED_WINDOW,
    ...patterns(session)
      .slice(-3)
      .map(({ kind, count }) => `Pattern: ${plain(clip(kind, 60))} ×${count}.`),
  ];
  const lines = (...parts: (string | false | null)[]): string => parts.filter(Boolean).join("\n");
  const sentence = (...parts: (string | false)[]): string => parts.filter(Boolean).join(" ");
  if (isUnattended(session)) return lines(headline(speech), sentence(...facts));
  const ask = wrapState(session) === "working" || !atLeast(tier, "Warning") ? ASKS[tier] : "";
  return lines(
    headline(speech),
    sentence(...facts, session.ticks.checkOpen && "The last check was not recorded."),
    nextStep(session, reading, command),
    sentence(
      "Weigh the soft signs: scattered topics, a detour bigger than the job, a recurring fault, urgent work undone, a competing aim.",
      session.policy.driftGlance && "Glance at whether the work still serves the goal (no effect on the tier).",
    ),
    `Record any error not yet on record (--caught if you caught it first): ${command("signal", "KIND", "--escaped")}`,
    `Tell the user this tier with your count of goals and side tasks${ask}, then record it:`,
    command("level", tier),
    ...wrapSteps(speech),
  );
}

export const tickText = (speech: Speech, form: Tick["form"]): string =>
  form === "check" ? fullCheck(speech) : oneLine(speech, form === "waiting");
