import { atMostOne, labelOf } from "../cli/arguments";
import { defineCommand, jsonArg, type Parsed, sessionArg } from "../cli/command";
import { Refusal } from "../cli/errors";
import { labelled, printJson, printLines } from "../cli/output";
import { readSession } from "../cli/read-session";
import { record } from "../cli/record";
import { sessionToWrite } from "../cli/session-key";
import { terminalOf } from "../cli/terminal";
import type { Session } from "../core/session";
import { statusOf } from "../core/status";
import { peakFill } from "../core/window";
import { decideWrap, openWrap, type WrapRequest, wrapState } from "../core/wraps";
import { percent, plain } from "../voice/format";
import { type Row, wrapWords } from "../voice/status";

const args = {
  label: { type: "string", valueHint: "text", description: "What was done" },
  "with-debt": { type: "boolean", description: "Stamp it although something is left undone" },
  start: { type: "boolean", description: "Record that the wrap has begun" },
  cancel: { type: "boolean", description: "Call off a wrap that was started" },
  backup: { type: "boolean", description: "Mark a mid-session backup; not a wrap" },
  status: { type: "boolean", description: "Show the wrap history and record nothing" },
  session: sessionArg,
  json: jsonArg,
} as const;

function requestOf(given: Parsed<typeof args>): WrapRequest {
  const label = given.label?.trim() ? labelOf("--label", given.label) : null;
  const kind = (["start", "cancel", "backup"] as const).find((name) => given[name]) ?? "wrap";
  return { kind, label, ...(given["with-debt"] && { withDebt: true }) };
}

function historyRows(session: Session): Row[] {
  const peak = peakFill(session);
  return [
    ["State", wrapState(session)],
    ...session.wraps.map((step): Row => [step.kind === "backup" ? "Backup" : "Wrap", wrapWords(step)]),
    ["Lines passed", session.crossed.map(({ at, call }) => `${at}% at call ${call}`).join(", ") || "none"],
    ["Peak fill", peak === null ? "unmeasured" : percent(peak)],
  ];
}

export const command = defineCommand({
  args,
  examples: [
    "strain wrap --start",
    'strain wrap --label "parser done, tests green"',
    "strain wrap --backup",
    "strain wrap --status",
  ],
  async run(input) {
    const { ctx, args: given } = input;
    atMostOne(given, "start", "cancel", "backup", "status", "with-debt");
    if (given.status) {
      atMostOne(given, "status", "label");
      const { session } = (await readSession(input, given.session)).fold;
      return given.json
        ? printJson(ctx, statusOf(session))
        : printLines(ctx, labelled(terminalOf(ctx), historyRows(session)));
    }
    const request = requestOf(given);
    const key = sessionToWrite(ctx, given.session, input.words);
    const { fold, trailer } = await record(input, key, ({ session }, assessment) => {
      const decided = decideWrap(session, assessment, request);
      if (decided === "no-wrap-started") throw new Refusal("No wrap is started, so there is none to cancel.");
      return decided === "already-started" ? [] : [decided];
    });
    const { session } = fold;
    if (given.json) return printJson(ctx, statusOf(session));
    const isNew = fold.added.some(({ type }) => type === "wrap");
    const step = isNew ? session.wraps.at(-1) : openWrap(session);
    printLines(ctx, [...(step ? [`Wrap: ${isNew ? "" : "already "}${plain(wrapWords(step))}`] : []), ...trailer]);
  },
});
