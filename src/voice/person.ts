// Plain words for the person at the keyboard.
import type { Assessment } from "../core/assess";
import type { Readout } from "../core/reading";
import { percent, plain } from "./format";

function howFull({ fill, mode, windowSource }: Readout): string {
  const rough = mode === "estimated" || windowSource === "default";
  return `This conversation is ${rough ? "about " : ""}${percent(fill ?? 0)} full${rough ? " (a first estimate)" : ""}.`;
}

export function strainIsOn(reading: Readout): string {
  if (reading.fill !== null) return `Strain is on. ${howFull(reading)}`;
  if (reading.pending || reading.unmeasured === "stale") return "Strain is on. A reading comes with the next reply.";
  return CANNOT_MEASURE;
}

export const CANNOT_MEASURE =
  "Strain is on, but cannot measure how full this conversation is. It still counts calls and errors; `strain status` says more.";

export const cannotSave = (folder: string, reason: string): string =>
  `Strain cannot save to ${plain(folder)} (${plain(reason)}). Your work is not affected; \`strain doctor\` names the fix.`;

export function alarmWords({ tier, reading, lines }: Assessment): string {
  const facts = [
    reading.fill === null ? "" : howFull(reading),
    lines.runway === tier && lines.capacity !== tier ? "The host is expected to compact it soon." : "",
    lines.conduct === tier ? "Several errors have slipped through." : "",
  ];
  const firm = tier === "Danger" && reading.windowSource !== "default";
  const advice = firm ? "Wrap up now and continue in a new session." : "It is a good time to plan a wrap-up.";
  return [`Strain: ${tier}.`, ...facts, advice].filter(Boolean).join(" ");
}
