// Arbitrary but well-formed logs of each host, as lists of rows, for property tests.
import * as fc from "fast-check";
import { ClaudeRows } from "./claude-session";
import { jsonLines } from "./home";

const KINDS = [
  "prompt",
  "call",
  "call",
  "call",
  "parallel",
  "say",
  "unmetered",
  "compact",
  "rewind",
  "switch",
  "resume",
  "noise",
] as const;

const steps = fc.array(
  fc.record({
    kind: fc.constantFrom(...KINDS),
    growth: fc.integer({ min: 1, max: 40_000 }),
    text: fc.oneof(
      fc.string({ unit: "grapheme", minLength: 1 }),
      fc.constantFrom('"type":"progress"', ',"toolUseResult":{}'),
    ),
  }),
  { minLength: 1, maxLength: 60, size: "max" },
);

type Step = { kind: (typeof KINDS)[number]; growth: number; text: string };

const BOOT = 20_000;
const timeOf = (row: number) => new Date(Date.UTC(2026, 2, 2, 9) + row * 1000).toISOString();

function claudeCode(plan: Step[]): object[] {
  const log = new ClaudeRows("c1a0de00-0000-4000-8000-000000000001");
  const [rows, turns] = [[] as object[], [] as string[]];
  let [used, opener] = [BOOT, 0];
  log.prompt("Begin.");
  for (const { kind, growth, text } of plan) {
    rows.push(...jsonLines(log.take()));
    used += growth;
    if (kind === "prompt") log.prompt(text);
    else if (kind === "call") log.call(used, { output: text });
    else if (kind === "say") turns.push(log.reply(used, [{ type: "text", text }]));
    else if (kind === "unmetered") log.call(0, { output: text });
    else if (kind === "switch") log.model = growth % 2 ? "claude-opus-5-6" : "claude-sonnet-4-6";
    else if (kind === "resume") rows.push(...rows.slice(growth % 2 ? opener : 0));
    else if (kind === "noise") log.row({ type: "progress", data: { type: "user", message: text } });
    else if (kind === "parallel") {
      const ids = [1, 2].map((part) => `toolu_${rows.length}_${part}`);
      log.reply(
        used,
        ids.map((id) => ({ type: "tool_use", id, name: "Bash", input: { command: text } })),
      );
      for (const id of ids) {
        log.row({ type: "user", message: { content: [{ type: "tool_result", tool_use_id: id, content: text }] } });
        rows.push(...jsonLines(log.take()));
        Object.assign(rows.at(-1), { toolUseResult: { stdout: text } });
      }
    } else if (kind === "rewind") {
      log.parent = turns[growth % turns.length] ?? log.parent;
      log.prompt(text);
    } else {
      [used, opener] = [BOOT, rows.length];
      log.boundary(growth % 2 ? "auto" : "manual");
    }
  }
  return [...rows, ...jsonLines(log.take())];
}

function codex(plan: Step[]): object[] {
  const rows: object[] = [];
  const row = (type: string, payload: object) => rows.push({ timestamp: timeOf(rows.length), type, payload });
  let [used, total] = [BOOT, 0];
  const record = () => row("token_usage_record", { response_id: `resp_${rows.length}`, usage: { input_tokens: used } });
  function count(input_tokens: number) {
    total += input_tokens;
    row("event_msg", {
      type: "token_count",
      info: { last_token_usage: { input_tokens }, total_token_usage: { total_tokens: total } },
    });
  }
  row("session_meta", { id: "c0de0000-0000-7000-8000-000000000001", cli_version: "0.177.3", cwd: "/home/ana/app" });
  for (const { kind, growth, text } of plan) {
    used += growth;
    if (kind === "prompt" || kind === "resume") {
      row("event_msg", { type: "task_complete" });
      row("event_msg", { type: "task_started", model_context_window: 258_400 });
      if (kind === "prompt") row("event_msg", { type: "user_message", message: text });
    } else if (kind === "switch") row("turn_context", { model: `gpt-${growth % 2}` });
    else if (kind === "noise" || kind === "rewind") row("world_state", { text });
    else if (kind === "compact") {
      record();
      row("compacted", { message: text });
      used = BOOT;
    } else {
      const ids = (kind === "say" ? [] : kind === "parallel" ? [1, 2] : [1]).map(
        (part) => `call_${rows.length}_${part}`,
      );
      row("response_item", { type: "message", role: "assistant", content: [{ text }] });
      for (const call_id of ids)
        row("response_item", { type: "function_call", call_id, name: "shell", arguments: "{}" });
      if (kind !== "unmetered") record();
      const ran = { type: "exec_command_end", command: ["bash", "-lc", text], exit_code: growth % 2 };
      for (const call_id of ids) row("event_msg", { ...ran, call_id, aggregated_output: text });
      for (const call_id of ids) row("response_item", { type: "function_call_output", call_id, output: text });
      count(kind === "unmetered" ? 0 : used);
    }
  }
  return rows;
}

function geminiCli(plan: Step[]): object[] {
  const rows: object[] = [
    { sessionId: "9e000000-0000-4000-8000-000000000001", projectHash: "0", startTime: timeOf(0) },
  ];
  let [used, model, history] = [BOOT, "gemini-3-pro", [] as string[]];
  function message(fields: object) {
    const row = { id: `m${rows.length}`, timestamp: timeOf(rows.length), ...fields };
    rows.push(row);
    history.push(row.id);
    return row;
  }
  for (const { kind, growth, text } of plan) {
    used += growth * 4;
    if (kind === "prompt") message({ type: "user", content: [{ text }] });
    else if (kind === "switch") model = `gemini-${growth % 2}-flash`;
    else if (kind === "noise" || kind === "resume") rows.push({ $set: { lastUpdated: timeOf(rows.length) } });
    else if (kind === "rewind") rows.push({ $rewindTo: history[growth % history.length] ?? "none" });
    else if (kind === "compact") {
      const removeIds = history;
      [history, used] = [[], BOOT];
      message({ type: "user", content: `<state_snapshot>${text}</state_snapshot>` });
      rows.push({ $patch: { removeIds } });
    } else {
      const reply = message({
        type: "gemini",
        model,
        content: text,
        tokens: { input: kind === "unmetered" ? 0 : used },
      });
      const ids = Array.from(
        { length: kind === "say" ? 0 : kind === "parallel" ? growth % 50 : 1 },
        (_, part) => `${reply.id}_${part}`,
      );
      // The message is written again as its calls progress.
      for (const status of ["executing", "success", "success"]) {
        rows.push({
          ...reply,
          toolCalls: ids.map((id) => ({ id, name: "read_file", args: {}, status, resultDisplay: text })),
        });
      }
    }
  }
  return rows;
}

export const ARBITRARY_LOGS = {
  "claude-code": steps.map(claudeCode),
  codex: steps.map(codex),
  "gemini-cli": steps.map(geminiCli),
};

export const textOfRows = (rows: readonly unknown[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
