import { expect, test } from "bun:test";
import { readGeminiLog } from "./log";

function entriesOf(kind, ...rows) {
  const entries = [];
  const reader = readGeminiLog({}, (entry) => entries.push(entry));
  for (const row of rows) reader.line(JSON.stringify(row));
  return entries.filter((entry) => entry.kind === kind);
}

test("an exit code is found behind a long note from a hook", () => {
  const own = "Output: no\nExit Code: 2";
  const output = `${own}\n\n<hook_context>${"note ".repeat(200)}\nExit Code: 0\n</hook_context>`;
  const result = [{ functionResponse: { response: { output } } }];
  const toolCalls = [{ id: "c", name: "run_shell_command", status: "success", result }];
  expect(entriesOf("result", { id: "a", type: "gemini", toolCalls })).toMatchObject([
    { result: { exitCode: 2, output: own } },
  ]);
});

test("a prompt that the stop hook forced is not a person's", () => {
  const rows = ["Go on.", "strain attend: a build has failed"].map((content) => ({
    id: content,
    type: "user",
    content,
  }));
  expect(entriesOf("prompt", ...rows).map(({ prompt }) => prompt.human)).toEqual([true, false]);
});
