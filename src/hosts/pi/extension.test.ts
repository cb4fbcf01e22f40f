import { expect, test } from "bun:test";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Home, ROOT } from "../../testing/home";

/** Loads the extension with a stand-in for strain that answers each call with its id. */
async function load() {
  const home = new Home();
  const script = `sed 's/.*"tool_use_id":\\("[^"]*"\\).*/{"hookSpecificOutput":{"additionalContext":\\1}}/'`;
  const program = home.write("echo-id", `#!/bin/sh\n${script}\n`);
  chmodSync(program, 0o755);
  const source = readFileSync(join(ROOT, "hooks/pi/strain.js"), "utf8");
  const extension = await import(home.write("strain.js", source.replace('"strain";', `${JSON.stringify(program)};`)));
  const handlers = {};
  extension.default({ on: (event, handler) => Object.assign(handlers, { [event]: handler }) });
  return handlers;
}

test("a note on a script's inner call goes out with the script's result", async () => {
  const handlers = await load();
  const ctx = { getContextUsage: () => ({}), sessionManager: { getBranch: () => [], getSessionId: () => "s" } };
  const finish = (call) => handlers.tool_result({ ...call, content: [] }, ctx);
  expect(await finish({ toolCallId: "outer/1", parentToolCallId: "outer" })).toBeUndefined();
  expect((await finish({ toolCallId: "outer" })).content).toEqual([{ type: "text", text: "outer/1\n\nouter" }]);
});
