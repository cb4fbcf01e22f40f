import { clip, plain, plural } from "../../voice/format";
import type { CommandLine } from "../../voice/shell";
import type { Row } from "../../voice/status";
import { type Finding, type Kind, type TaskCounts, type Trouble, taskCounts, WINDOW } from "./state";
import type { Found } from "./watch";

const SIGNALS: Readonly<Record<Kind, string | null>> = {
  failures: "repeated-failure",
  churn: "churn",
  revert: "revert",
  tasks: null,
};

export function findingWords({ kind, count, call }: Finding, file = "one file"): string {
  switch (kind) {
    case "failures":
      return `${count} of the last ${Math.min(WINDOW, Math.max(call, count))} calls failed`;
    case "churn":
      return `${file} was edited again, after ${count} edits that each ended in a failing run`;
    case "revert":
      if (count === 0) return "the last commit was undone, after this session had committed";
      return `this session's own changes to ${count === 1 ? file : plural(count, "file")} were undone`;
    case "tasks":
      return `the task list has grown by ${count} since work on it began`;
  }
}

export const taskWords = ({ open, finished, added }: TaskCounts): string =>
  `${open} open, ${finished} finished${added > 0 ? `, ${added} added on the way` : ""}`;

/** `command` is null where nobody is asked anything. */
export function noteText({ finding, path, late }: Found, state: Trouble, command: CommandLine | null): string {
  const name = path && plain(clip(path.split(/[\\/]/).at(-1) ?? path, 80));
  const counts = finding.kind === "tasks" && taskCounts(state);
  const when = late ? `at call ${finding.call}, ` : "";
  const fact = `strain: ${when}${findingWords(finding, name)}${counts ? ` (${counts.open} open, ${counts.finished} finished)` : ""}.`;
  const signal = SIGNALS[finding.kind];
  return command && signal
    ? `${fact} If an error of yours is behind it: ${command("signal", signal, "--caught")}`
    : fact;
}

const NOUNS: readonly (readonly [Kind, string])[] = [
  ["failures", "failure run"],
  ["churn", "churn note"],
  ["revert", "revert"],
];

export function statusRows(state: Trouble): Row[] {
  const notes = NOUNS.flatMap(([kind, noun]) => {
    const noted = state.noted[kind];
    return noted ? `${plural(noted.times, noun)} (${noted.times > 1 ? "last at " : ""}call ${noted.call})` : [];
  });
  const counts = taskCounts(state);
  const rows: Row[] = [];
  if (notes.length > 0) rows.push(["Trouble", [...notes, plural(state.failed, "failed call")].join(" · ")]);
  if (counts) rows.push(["Tasks", taskWords(counts)]);
  return rows;
}
