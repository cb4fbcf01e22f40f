// A scripted Responses API. Each thread (main or sub-agent) plays its own list of turns.
import { setTimeout as sleep } from "node:timers/promises";
import { serve, unroll } from "../common/api.mjs";

/** Current models reach the shell and patches only through the JavaScript `exec` tool. */
function outputItems(turn, n, codeMode) {
  const items = [];
  const ids = () => ({ id: `item_${n}_${items.length}`, call_id: `call_${n}_${items.length}` });
  const custom = (name, input) => items.push({ type: "custom_tool_call", ...ids(), name, input });
  const call = (name, args, namespace) =>
    items.push({ type: "function_call", ...ids(), name, namespace, arguments: JSON.stringify(args) });
  if (turn.text) {
    items.push({
      type: "message",
      id: `msg_${n}`,
      role: "assistant",
      content: [{ type: "output_text", text: turn.text }],
    });
  }
  const commands = [turn.shell ?? []].flat().map((cmd) => ({ cmd, login: false }));
  if (codeMode) {
    const script = commands.map((args) => `text(await tools.exec_command(${JSON.stringify(args)}));`);
    if (turn.patch) script.push(`text(await tools.apply_patch(${JSON.stringify(turn.patch)}));`);
    if (script.length) custom("exec", script.join("\n"));
  } else {
    for (const args of commands) call("exec_command", args);
    if (turn.patch) custom("apply_patch", turn.patch);
  }
  if (turn.script) custom("exec", turn.script);
  if (turn.tool) call(turn.tool, turn.args ?? {}, turn.namespace);
  return items;
}

export function startMock(scenario, logFile) {
  const threads = { main: { turns: [], level: 0 } };
  for (const [name, turns] of Object.entries(scenario.agents ?? {})) threads[name] = { turns: unroll(turns), level: 0 };

  async function answer({ request, response, text, n, log }) {
    if (request.method !== "POST" || !request.url.endsWith("/responses")) {
      log({ kind: "other", body: text });
      return response.writeHead(404).end();
    }
    const body = JSON.parse(text);
    const meta = JSON.parse(request.headers["x-codex-turn-metadata"] ?? "{}");
    const name = (meta.agent_name ?? "/root") === "/root" ? "main" : meta.agent_name.split("/").at(-1);
    threads[name] ??= { turns: [], level: 0 };
    const thread = threads[name];
    const kind = meta.request_kind ?? "turn";
    const compacting = kind === "compaction";
    const turn = (kind === "turn" ? thread.turns.shift() : { text: "Summary.", output: 1800 }) ?? { text: "Done." };
    const who = { kind, thread: name, thread_id: meta.thread_id, model: body.model };
    if (turn.http_error) {
      log({ ...who, turn, body });
      return response.writeHead(turn.http_error).end(JSON.stringify({ error: { message: "Scripted failure." } }));
    }

    const input = turn.input ?? thread.level + (turn.grow ?? 500);
    const output = turn.output ?? 120;
    const usage = {
      input_tokens: input,
      input_tokens_details: { cached_tokens: Math.floor(Math.min(thread.level, input) / 128) * 128 },
      output_tokens: output,
      output_tokens_details: { reasoning_tokens: Math.floor(output / 3) },
      total_tokens: input + output,
    };
    if (compacting) thread.level = scenario.after_compaction ?? 20000;
    else if (kind === "turn") thread.level = input + output;
    const items = body.input.some((item) => item.type === "compaction_trigger")
      ? [{ type: "compaction", encrypted_content: "c3VtbWFyeQ".repeat(40) }]
      : outputItems(turn, n, !body.tools?.some((tool) => tool.name === "exec_command"));
    const id = `resp_${n}`;
    log({ ...who, id, turn, usage, items, body });

    const send = (event) => response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    response.writeHead(200, { "content-type": "text/event-stream" });
    send({ type: "response.created", response: { id } });
    await sleep(turn.wait_ms ?? 0);
    for (const item of items) send({ type: "response.output_item.done", item });
    await sleep(turn.usage_delay_ms ?? 0);
    send({ type: "response.completed", response: { id, usage } });
    response.end();
  }

  return serve(threads, logFile, answer);
}
