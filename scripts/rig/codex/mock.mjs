// A scripted Responses API. Each thread (main or sub-agent) plays its own list of turns.
import fs from "node:fs";
import http from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

/** Unrolls `repeat`; `{i}` counts from 1 and a list in `grow` or `output` is cycled. */
function unroll(turns = []) {
  const pick = (value, i) => (Array.isArray(value) ? value[i % value.length] : value);
  return turns.flatMap(({ repeat = 1, ...turn }) =>
    Array.from({ length: repeat }, (_, i) => ({
      ...JSON.parse(JSON.stringify(turn).replaceAll("{i}", String(i + 1))),
      grow: pick(turn.grow, i),
      output: pick(turn.output, i),
    })),
  );
}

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

export async function startMock(scenario, logFile) {
  const threads = { main: { turns: [], level: 0 } };
  for (const [name, turns] of Object.entries(scenario.agents ?? {})) threads[name] = { turns: unroll(turns), level: 0 };
  let count = 0;

  async function answer(request, response) {
    const chunks = [];
    for await (const chunk of request) chunks.push(chunk);
    const n = ++count;
    const log = (row) => fs.appendFileSync(logFile, `${JSON.stringify({ n, url: request.url, ...row })}\n`);
    if (request.method !== "POST" || !request.url.endsWith("/responses")) {
      log({ kind: "other", body: Buffer.concat(chunks).toString() });
      return response.writeHead(404).end();
    }
    const body = JSON.parse(Buffer.concat(chunks));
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

  const server = http.createServer(answer);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    play: (turns) => (threads.main.turns = unroll(turns)),
    unplayed: () => Object.values(threads).reduce((sum, thread) => sum + thread.turns.length, 0),
  };
}
