import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { LineSplitter } from "../lines";
import { meteredReader, newMeter } from "../meter";
import { claudeCode } from "./index";

const common = { parentUuid: null, isSidechain: false };
const stamp = (n) => ({ uuid: `row-${n}`, timestamp: `2026-03-02T10:00:0${n}.000Z` });
const identity = (folder) => ({ cwd: `/${folder}`, sessionId: "s1", version: "2.1.358" });

const reply = (n, tokens) => ({
  ...common,
  type: "assistant",
  message: { id: `m${n}`, content: [{ type: "tool_use", id: "t1", name: "Read" }], usage: { input_tokens: tokens } },
  ...stamp(n),
  ...identity("app"),
});

/** Older releases of the host write the session's fields first, and newer ones last. */
const result = (content, toolUseResult, folder = null) => ({
  ...common,
  ...(folder && identity(folder)),
  type: "user",
  message: { role: "user", content: [{ tool_use_id: "t1", type: "tool_result", content }] },
  ...stamp(2),
  toolUseResult,
  ...(!folder && identity("app")),
});

const ofFile = (content) => ({ type: "text", file: { content } });

function entriesOf(rows, skims) {
  const entries = [];
  const reader = meteredReader(claudeCode.log, newMeter(), (entry) => entries.push(entry));
  const lines = new LineSplitter(reader.line, skims ? reader.longLine : undefined);
  lines.push(Buffer.from(rows.map((row) => `${JSON.stringify(row)}\n`).join("")));
  return entries;
}

const outputOf = (entries) => entries.find(({ kind }) => kind === "result").result.output;
const withFirstWords = (entry) =>
  entry.kind === "result" ? { ...entry, result: { ...entry.result, output: entry.result.output.slice(0, 40) } } : entry;

const texts = fc
  .tuple(
    fc.constantFrom("", "File content (300KB) exceeds", "<tool_use_error>"),
    fc.string({ unit: fc.constantFrom(...'ab \n"\\→\u0001😀', ',"toolUseResult":'), minLength: 1, maxLength: 30 }),
    fc.integer({ min: 1, max: 600 }),
  )
  .map(([opening, part, times]) => opening + part.repeat(times));
const folders = fc.option(fc.integer({ min: 1, max: 1200 }).map((length) => "d".repeat(length)));
const RUNS = { seed: 7, numRuns: 400 };

test("of a file that was read, only the middle is left out", async () => {
  let shortened = 0;
  await fc.assert(
    fc.property(texts, folders, (text, folder) => {
      const rows = [reply(1, 30_000), result(text, ofFile(text), folder), reply(3, 31_000)];
      const skimmed = entriesOf(rows, true);
      expect(skimmed.map(withFirstWords)).toEqual(entriesOf(rows, false).map(withFirstWords));
      if (outputOf(skimmed).length < text.length) shortened++;
    }),
    RUNS,
  );
  expect(shortened).toBeGreaterThan(20);
});

test("a command's output stays whole, and so does a file in a log without usage", () =>
  fc.assert(
    fc.property(texts, folders, (text, folder) => {
      for (const rows of [
        [reply(1, 30_000), result(text, { stdout: text }, folder)],
        [reply(1, 0), result(text, ofFile(text), folder), reply(3, 0)],
      ])
        expect(entriesOf(rows, true)).toEqual(entriesOf(rows, false));
    }),
    RUNS,
  ));

test("leaving out a thought loses nothing else of its reply", () =>
  fc.assert(
    fc.property(texts, fc.option(texts, { nil: undefined }), (thinking, signature) => {
      const row = { ...identity("äpp"), ...reply(1, 30_000) };
      const input = { path: "a.ts", signature: "(a: string) => void" };
      row.message.content = [
        { type: "thinking", thinking, signature },
        { type: "text", text: "Next." },
        { type: "tool_use", id: "t1", name: "Rename", input },
      ];
      expect(entriesOf([row], true)).toEqual(entriesOf([row], false));
    }),
    RUNS,
  ));

test("a call between an unsigned thought and a signed one is not cut out", () => {
  const [row, thinking] = [reply(1, 30_000), "a".repeat(2000)];
  row.message.content.unshift({ type: "thinking", thinking });
  row.message.content.push({ type: "thinking", thinking, signature: "abc" });
  expect(entriesOf([row], true)).toEqual(entriesOf([row], false));
});

test("a second result in the row is not cut out", () => {
  const text = "a".repeat(9000);
  const row = result(text, ofFile(text));
  row.message.content.push({ tool_use_id: "t2", type: "tool_result", content: text, is_error: true });
  expect(entriesOf([reply(1, 30_000), row], true)).toEqual(entriesOf([reply(1, 30_000), row], false));
});

test.each([
  ["numbered code", '    12→  const name = "value";\n'.repeat(1500)],
  ["Chinese", "上下文".repeat(15_000)],
  [
    "an image",
    [
      { type: "text", text: "A chart." },
      { type: "image", source: { data: "A".repeat(400_000) } },
    ],
  ],
])("when usage stops after %s, the estimate is within 2%% of that from the whole text", (_, content) => {
  const rows = [reply(1, 30_000), result(content, ofFile("")), reply(3, 0)];
  const [skimmed, whole] = [true, false].map((skims) => entriesOf(rows, skims).at(-2));
  expect(whole.kind).toBe("estimate");
  expect(Math.abs(skimmed.used / whole.used - 1)).toBeLessThan(0.02);
});
