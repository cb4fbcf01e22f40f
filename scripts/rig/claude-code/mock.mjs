// A scripted Messages API. Every request and the reply it got is one line of requests.jsonl.
import { appendFileSync } from "node:fs";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

const textOf = (message) =>
  typeof message?.content === "string" ? message.content : (message?.content ?? []).map((b) => b.text ?? "").join("\n");

// {"repeat": n, "step": s} stands for n turns whose `used` rises by s; {{i}} counts them from 1.
const expand = (turns = []) =>
  turns.flatMap((turn) =>
    Array.from({ length: turn.repeat ?? 1 }, (_, i) => ({
      ...JSON.parse(JSON.stringify(turn).replaceAll("{{i}}", i + 1)),
      used: turn.used === undefined ? undefined : turn.used + i * (turn.step ?? 0),
    })),
  );

function threadOf(body) {
  const users = body.messages.filter((m) => m.role === "user");
  if (/create a detailed summary of/i.test(textOf(users.at(-1)))) return "compact";
  if (!body.tools?.length || /SUGGESTION MODE/.test(textOf(users.at(-1)))) return "side";
  const marker = /\[agent:([\w-]+)\]/.exec(textOf(users[0]));
  return marker ? `agent:${marker[1]}` : "main";
}

// Spread over all three input fields, so that a reader who drops one gets a wrong sum.
function usageOf(used, output) {
  const input = Math.min(used, 7);
  const created = Math.floor((used - input) / 9);
  return {
    input_tokens: input,
    cache_creation_input_tokens: created,
    cache_read_input_tokens: used - input - created,
    output_tokens: output,
  };
}

async function stream(res, message, paceMs) {
  const send = (type, data) => res.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  res.writeHead(200, { "content-type": "text/event-stream", "request-id": message.id.replace("msg", "req") });
  const { iterations, ...opening } = message.usage;
  send("message_start", {
    message: { ...message, content: [], stop_reason: null, usage: { ...opening, output_tokens: 1 } },
  });
  for (const [index, block] of message.content.entries()) {
    await sleep(paceMs);
    const isText = block.type === "text";
    send("content_block_start", { index, content_block: isText ? { ...block, text: "" } : { ...block, input: {} } });
    const delta = isText
      ? { type: "text_delta", text: block.text }
      : { type: "input_json_delta", partial_json: JSON.stringify(block.input) };
    send("content_block_delta", { index, delta });
    send("content_block_stop", { index });
  }
  send("message_delta", { delta: { stop_reason: message.stop_reason, stop_sequence: null }, usage: message.usage });
  send("message_stop", {});
  res.end();
}

export async function startMock(scenario, logFile) {
  const queues = { main: expand(scenario.turns) };
  for (const [name, turns] of Object.entries(scenario.agents ?? {})) queues[`agent:${name}`] = expand(turns);
  const lastUsed = {};
  const state = { queues, busy: 0, lastActivity: Date.now() };
  let count = 0;

  function nextTurn(thread) {
    if (thread === "compact") return { text: "<summary>The work so far, in short.</summary>", used: lastUsed.main };
    if (thread === "side") return { text: "ok", used: 100 };
    const queue = queues[thread] ?? [];
    // An error turn stays at the head of its queue when `sticky`, so that retries fail too.
    const turn = (queue[0]?.sticky ? queue[0] : queue.shift()) ?? { text: "Nothing more to do.", unscripted: true };
    lastUsed[thread] = turn.used ?? (lastUsed[thread] ?? 20000) + 100;
    return { ...turn, used: lastUsed[thread] };
  }

  async function answer(req, res, body) {
    const n = ++count;
    const log = (more) => appendFileSync(logFile, `${JSON.stringify({ n, path: req.url, ...more, body })}\n`);
    const json = (status, value) =>
      res.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
    const path = req.url.split("?")[0];
    if (path !== "/v1/messages") {
      log({ thread: "other" });
      return path.endsWith("/count_tokens") ? json(200, { input_tokens: 100 }) : json(404, {});
    }
    const thread = threadOf(body);
    const turn = nextTurn(thread);
    if (turn.error) {
      log({ thread, error: turn.error });
      return json(turn.error.status, {
        type: "error",
        error: { type: "invalid_request_error", message: turn.error.message },
      });
    }
    const serial = String(n).padStart(4, "0");
    const tools = (turn.tools ?? []).map((tool, i) => ({ type: "tool_use", id: `toolu_rig${serial}_${i}`, ...tool }));
    const message = {
      id: `msg_rig${serial}`,
      type: "message",
      role: "assistant",
      model: turn.model ?? body.model,
      content: [...(turn.text ? [{ type: "text", text: turn.text }] : []), ...tools],
      stop_reason: tools.length ? "tool_use" : "end_turn",
      stop_sequence: null,
      usage: turn.usage ?? usageOf(turn.used, turn.output ?? 60),
    };
    log({ thread, used: turn.used, unscripted: turn.unscripted, reply: message });
    await sleep(turn.delay_ms ?? 0);
    return body.stream ? stream(res, message, scenario.pace_ms ?? 150) : json(200, message);
  }

  const server = createServer(async (req, res) => {
    state.busy++;
    try {
      const raw = Buffer.concat(await req.toArray()).toString();
      await answer(req, res, raw ? JSON.parse(raw) : null);
    } catch (error) {
      console.error(`rig: mock: ${error.message}`);
      res.destroy();
    }
    state.busy--;
    state.lastActivity = Date.now();
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { url: `http://127.0.0.1:${server.address().port}`, state };
}
