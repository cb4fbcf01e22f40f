import type { Cause, Fault, WaysEvent } from "./events";

export const causeWords = ({ lane, score }: Omit<Cause, "way">): string =>
  score === null ? lane : `${lane} ${score.toFixed(2)}`;

export function faultWords({ what, cause }: Pick<Fault, "what" | "cause">): string {
  if (cause === "untrusted") return `${what} not run: it is not trusted`;
  if (cause === "changed") return `${what} not run: it has changed since it was trusted`;
  return `${what} failed: ${cause === "timeout" ? "it ran out of time" : cause}`;
}

/** What happened to the way; null for bookkeeping. */
export function outcomeWords(event: WaysEvent): string | null {
  switch (event.type) {
    case "ways.fired":
      return event.again ? "fired again" : "fired";
    case "ways.withheld":
      return event.reason === "cool-down" ? "withheld: cool-down" : "withheld: no room";
    case "ways.missed":
      return "near miss";
    case "ways.judged":
      return event.relevant ? "judge kept" : event.mode === "shadow" ? "judge would veto" : "judge vetoed";
    case "ways.fault":
      return faultWords(event);
    default:
      return null;
  }
}
