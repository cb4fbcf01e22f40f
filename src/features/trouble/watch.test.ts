import { describe, expect, test } from "bun:test";
import * as fc from "fast-check";
import type { ToolCall } from "../../core/moment";
import * as claude from "../../hosts/claude-code/tools";
import * as codex from "../../hosts/codex/tools";
import * as gemini from "../../hosts/gemini-cli/tools";
import { evolve, slice, taskCounts } from "./state";
import { Watch } from "./watch";

const tool = (name: string, input: object, output = "ok"): ToolCall => ({
  ...claude.toolCall(null, name, input),
  result: claude.toolResult(output, false),
});
const bash = (command: string, output = "ok") => tool("Bash", { command }, output);
const edit = (before: string, after: string, file = "/app/src/a.ts") =>
  tool("Edit", { file_path: file, old_string: before, new_string: after });
const write = (content: string) => tool("Write", { file_path: "/app/a.ts", content });
const codexCall = (name: string, input: string, output = "Script completed"): ToolCall => ({
  ...codex.toolCall(null, name, { input }),
  result: codex.toolResult(output),
});
const geminiCall = (name: string, input: object, output = "ok"): ToolCall => ({
  ...gemini.toolCall(null, name, input),
  result: gemini.toolResult(output, false, false),
});
const ok = bash("ls");
const bad = bash("npm test", "Exit code 1");
const times = (count: number, call: ToolCall) => Array<ToolCall>(count).fill(call);

/** One hook a call. Gives the notes as `kind@call`. */
function play(...calls: ToolCall[]) {
  let state = slice.initial;
  const watches = calls.map((call, index) => {
    const watch = new Watch(state, { session: "s", call: index + 1, cwd: "/app", root: "/app" });
    watch.take(call);
    state = watch.state;
    return watch;
  });
  const notes = watches.flatMap(({ found }) => found.map(({ finding }) => `${finding.kind}@${finding.call}`));
  return { state, notes, events: watches.flatMap(({ events }) => events) };
}

describe("a run of failures", () => {
  test("is three of the last five", () => {
    expect(play(bad, ok, bad, ok, bad).notes).toEqual(["failures@5"]);
    expect(play(bad, ok, bad, ok, ok, bad).notes).toEqual([]);
  });

  test("is noted again only after 20 calls", () => {
    expect(play(...times(30, bad)).notes).toEqual(["failures@3", "failures@23"]);
  });

  test.each([
    bash("rm x", "The user doesn't want to proceed with this tool use."),
    bash("rm x", "Permission to use Bash with command rm x has been denied."),
    bash("make", "Exit code 137\n[Request interrupted by user for tool use]"),
    bash("make", "<tool_use_error>Sibling tool call errored</tool_use_error>"),
    codexCall("exec", "", "Script failed\nOutput:\nScript error:\nCommand blocked by PreToolUse hook"),
    geminiCall("run_shell_command", { command: "make" }, "Command was cancelled by user before it could complete."),
  ])("leaves out what was refused or interrupted %#", (declined) => {
    expect(play(bad, bad, ...times(4, declined)).state).toMatchObject({ failed: 2, noted: {} });
  });

  test("agrees with a plain count, and its events give its state", async () => {
    const property = fc.property(fc.array(fc.boolean(), { maxLength: 20 }), (fails) => {
      const { notes, events, state } = play(...fails.map((failed) => (failed ? bad : ok)));
      const first = fails.findIndex((_, at) => fails.slice(Math.max(0, at - 4), at + 1).filter(Boolean).length >= 3);
      expect(notes).toEqual(first < 0 ? [] : [`failures@${first + 1}`]);
      expect(events.reduce(evolve, slice.initial)).toEqual(state);
    });
    await fc.assert(property, { seed: 5 });
  });

  test("calls that go well add no event", () => {
    expect(play(...times(9, ok)).events).toEqual([]);
  });
});

describe("churn", () => {
  const round = (n: number, run = bad) => [edit(`${n}`, `${n + 1}`), run, ok, ok];

  test("is a fourth try at one file after three that failed", () => {
    expect(play(...round(1), ...round(2), ...round(3), edit("4", "5")).notes).toEqual(["churn@13"]);
  });

  test("ends when the same run passes, however it is piped, but not when another does", () => {
    const rounds = [...round(1), ...round(2), ...round(3)];
    expect(play(...rounds, bash("cd /app && npm test | tail"), edit("4", "5")).notes).toEqual([]);
    expect(play(...rounds, bash("tsc"), edit("4", "5")).notes).toEqual(["churn@14"]);
  });

  test("is not many edits, many files, failed looks, or failures far apart", () => {
    const four = [1, 2, 3, 4];
    expect(play(...four.map((n) => edit(`${n}`, `${n + 1}`)), bad, edit("5", "6")).notes).toEqual([]);
    expect(play(...four.flatMap((n) => [edit("a", "b", `/app/${n}.ts`), bad, ok, ok])).notes).toEqual([]);
    expect(play(...four.flatMap((n) => round(n, bash("ls nope", "Exit code 2")))).notes).toEqual([]);
    expect(play(...four.flatMap((n) => [...round(n), ...times(30, ok)])).notes).toEqual([]);
  });
});

describe("a revert", () => {
  const patch = (before: string, after: string) =>
    `*** Begin Patch\n*** Update File: a.ts\n@@\n-${before}\n+${after}\n*** End Patch`;
  const script = (text: string) => codexCall("exec", `await tools.apply_patch(${JSON.stringify(text)})`);
  const replace = (a: string, b: string) => geminiCall("replace", { file_path: "a.ts", old_string: a, new_string: b });
  const made = edit("a", "b");

  test.each([
    ["an edit's mirror image", [made, edit("b", "a")]],
    ["earlier content written again", [write("1"), write("2"), write("1")]],
    ["a reversed patch", [codexCall("apply_patch", patch("a", "b")), codexCall("apply_patch", patch("b", "a"))]],
    ["a reversed patch in a script", [script(patch("a", "b")), script(patch("b", "a"))]],
    ["a reversed replace", [replace("a", "b"), replace("b", "a")]],
    ["git checkout of the file", [made, bash("cd src && git checkout -- ./a.ts")]],
    ["git restore of everything", [made, bash("git restore .")]],
    ["a hard reset", [made, bash("git reset --hard")]],
    ["undoing its commit", [made, bash("git commit -am x"), bash("git revert --no-edit HEAD")]],
  ])("is %s", (_, calls) => {
    expect(play(...calls).notes).toEqual([`revert@${calls.length}`]);
  });

  test.each([
    ["the mirror image in another file", [made, edit("b", "a", "/app/b.ts")]],
    ["the same content twice", [write("1"), write("1")]],
    ["an edit that failed", [made, { ...edit("b", "a"), result: claude.toolResult("<tool_use_error>", false) }]],
    ["switching branch, or restoring another file", [made, bash("git checkout main"), bash("git restore b.ts")]],
    ["unstaging", [made, bash("git restore --staged src/a.ts")]],
    ["a reset after a commit", [made, bash("git commit -am x && git reset --hard")]],
    ["a reset in another checkout", [made, bash("git -C /tmp/clone reset --hard")]],
    ["undoing somebody else's commit", [made, bash("git revert HEAD")]],
    ["words about one", [made, bash('echo "git reset --hard"')]],
  ])("is not %s", (_, calls) => {
    expect(play(...calls).notes).toEqual([]);
  });
});

describe("tasks", () => {
  const create = (id: number) => tool("TaskCreate", { subject: "x" }, `Task #${id} created successfully: x`);
  const update = (id: number, status: string) => tool("TaskUpdate", { taskId: `${id}`, status });
  const items = [{ status: "completed" }, { status: "in_progress" }, { status: "pending" }, { status: "cancelled" }];

  test.each([
    ["TodoWrite", [tool("TodoWrite", { todos: items })]],
    ["TaskCreate", [...[1, 2, 3, 4].map(create), update(4, "deleted"), update(1, "completed"), update(9, "completed")]],
    ["TaskCreate without ids", [...times(3, tool("TaskCreate", {})), update(2, "in_progress"), update(2, "completed")]],
    ["update_plan", [{ ...codex.toolCall(null, "update_plan", { plan: items }), result: codex.toolResult("") }]],
    [
      "a plan in a script",
      [
        codexCall(
          "exec",
          `tools.update_plan({plan:[{step:"a \\"b\\"",status:"completed"},{status:'pending',step:'c'},{"step":"d","status":"pending"}]})`,
        ),
      ],
    ],
    ["write_todos", [geminiCall("write_todos", { todos: items })]],
    [
      "the tracker",
      [
        ...["a1", "b2", "c3"].map((id) => geminiCall("tracker_create_task", { title: "x" }, `Created task ${id}: x`)),
        geminiCall("tracker_update_task", { id: "b2", status: "closed" }),
      ],
    ],
  ])("are counted from %s", (_, calls) => {
    expect(taskCounts(play(...calls).state)).toEqual({ open: 2, finished: 1, added: 0 });
  });

  test("three added after work began are noted; a long plan and a second plan are not", () => {
    const plan = [create(1), update(1, "in_progress")];
    const more = [2, 3, 4, 5].map(create);
    expect(play(...plan, ...more).notes).toEqual(["tasks@5"]);
    expect(play(...more, ...plan).notes).toEqual([]);
    expect(play(...plan, update(1, "completed"), ...more, update(2, "in_progress")).notes).toEqual([]);
  });
});
