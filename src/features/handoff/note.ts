// The note in words, the most important first.
import { hostName } from "../../hosts/registry";
import { localTime, plain, plainLines, plural } from "../../voice/format";
import type { Check } from "./digest";
import type { Facts } from "./facts";
import type { Next } from "./files";
import type { GitState } from "./git";
import { elide, layOut, listed, type Section, shareOut } from "./layout";

export const NOTE_LIMIT = 4000;
const SHORT_LIMIT = 2000;
const TITLE = "# Hand-off note";
const FIRST = "First request";

const line = (text: string, limit: number): string => elide(plain(text.replace(/\s+/g, " ").trim()), limit);

/** Quoted, so that a heading in somebody's text is not taken for one of the note's. */
const quoted = (text: string): string =>
  plainLines(text)
    .split("\n")
    .flatMap((one) => (one.trim() === "" ? [] : `> ${one.trimEnd()}`))
    .join("\n");

/** A session that was started from a note has that note's goal. */
export function inheritedRequest(prompt: string): string | null {
  if (!prompt.startsWith(`${TITLE}\n`)) return null;
  const quote = new RegExp(`^## ${FIRST}\\n((?:>.*\\n?)+)`, "m").exec(prompt)?.[1];
  return quote?.replace(/^> ?/gm, "").trim() || null;
}

function requests(texts: readonly string[]): Section["body"] {
  const quotes = texts.map(quoted);
  const claims = quotes.map(({ length }, index) => ({ wants: length, weight: index + 1 }));
  return (room) => {
    const shares = shareOut(room - 2 * (quotes.length - 1), claims);
    return quotes.map((quote, index) => elide(quote, shares[index] ?? 0)).join("\n\n");
  };
}

function nextSteps({ text, path }: Next): Section["body"] {
  const whole = quoted(text);
  return (room) => {
    const pointer = path === null ? "" : `\nIn full: ${plain(path)}`;
    return whole.length > room && pointer.length < room / 2
      ? elide(whole, room - pointer.length) + pointer
      : elide(whole, room);
  };
}

function checkWords({ command, outcome, exitCode, summary, editedSince }: Check): Section["body"] {
  const ending = {
    passed: "Passed.",
    failed: `Failed${exitCode === null ? "" : ` with exit code ${exitCode}`}${summary ? `: ${line(summary, 100)}` : "."}`,
    hidden: "No failure seen, but a pipe or a later command hid its exit code.",
    unfinished: "Not seen to finish.",
  }[outcome];
  const result = `\n${ending}${editedSince ? "\nFiles were edited after it." : ""}`;
  return (room) => elide(`$ ${line(command, Math.min(300, Math.max(40, room - result.length - 2)))}${result}`, room);
}

function gitWords({ branch, changes, more }: GitState): Section["body"] {
  const count =
    changes.length === 0
      ? "nothing uncommitted"
      : `${more ? "over " : ""}${plural(changes.length, "uncommitted change")}`;
  const head = `Branch ${line(branch, 80)}, ${count}`;
  const items = changes.map((change) => line(change, 120));
  return (room) => elide(`${head}\n${listed(items, Math.max(0, room - head.length - 1))}`.trimEnd(), room);
}

function sectionsOf(facts: Facts): Section[] {
  const { firstRequest, latestRequests, next, openTasks, finishedTasks, files, lastCheck, git, signals } = facts;
  const section = (title: string, weight: number, body: Section["body"]): Section => ({ title, weight, body });
  const list = (title: string, weight: number, items: readonly string[]): Section | false =>
    items.length > 0 && section(title, weight, (room) => listed(items, room));
  const latest = latestRequests.length > 1 ? "Latest requests, the newest last" : "Latest request";
  const tasks = openTasks.map(({ title, active }) => `${line(title, 100)}${active ? " (in progress)" : ""}`);
  const errors = signals.map(
    ({ kind, escaped, call }) => `${line(kind, 50)}, ${escaped ? "escaped" : "caught"}, call ${call}`,
  );
  const sections = [
    firstRequest !== null && section(FIRST, 9, requests([firstRequest])),
    latestRequests.length > 0 && section(latest, 8, requests(latestRequests)),
    next !== null && section(`Decisions and next steps (the agent's, ${localTime(next.at)})`, 12, nextSteps(next)),
    list(`Open tasks (${finishedTasks} finished)`, 4, tasks),
    list(
      "Files changed, the most recent first",
      4,
      files.map((path) => line(path, 100)),
    ),
    lastCheck !== null && section("Last test or build", 4, checkWords(lastCheck)),
    git !== null && section("Git", 3, gitWords(git)),
    list("Errors on record, the latest first", 2, errors.toReversed()),
  ];
  return sections.filter((one) => one !== false);
}

/** Ends in a newline, which counts towards the limit. */
export function noteText(facts: Facts): string {
  const { session, host, cwd, at, wrap, read } = facts;
  const where = [
    host !== "generic" && hostName(host),
    session && `session ${line(session, 60)}`,
    cwd && line(cwd, 120),
  ];
  const head = [
    TITLE,
    [...where, localTime(at)].filter(Boolean).join(" · "),
    wrap && `Wrapped${wrap.withDebt ? " with debt" : ""}${wrap.label ? `: ${line(wrap.label, 300)}` : "."}`,
    read === "none" && "No transcript could be read, so requests, tasks and edits are missing.",
    "This is where an earlier session left off. Check it against the files before going on.",
  ];
  return `${layOut(head.filter(Boolean).join("\n"), sectionsOf(facts), NOTE_LIMIT - 1)}\n`;
}

/** What follows a compaction. `more` is the command for the full note. Null when there is nothing to give back. */
export function shortNote(facts: Facts, more: string | null): string | null {
  const git = facts.git?.changes.length ? facts.git : null;
  const sections = sectionsOf({ ...facts, git, signals: [] });
  const source = facts.read === "ends" ? "the start and the end of its long transcript" : "its transcript";
  const head = `strain: where this session stands, from ${source}.${more ? ` The full note: ${more}` : ""}`;
  return sections.length > 0 ? layOut(head, sections, SHORT_LIMIT) : null;
}
