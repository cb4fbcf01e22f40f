import { asCount, asList, asName, asObject, asText, asTime, type Json, parseObject, textOf } from "../../core/json";
import type { Spend } from "../../core/moment";
import { asTrigger } from "../common";
import type { Emit, LogReader } from "../host";
import { Marks } from "../marks";
import { isTyped, toolCall, toolResult } from "./tools";

type Memory = {
  /** Whether the file is a sub-agent's own, where every row is a sidechain. */
  sidechain?: boolean;
  identity?: string;
  request?: string;
  used?: number | null;
  lastReply?: string;
};

function spendOf(value: unknown): Spend {
  const usage = asObject(value);
  return {
    input: asCount(usage.input_tokens) ?? 0,
    output: asCount(usage.output_tokens) ?? 0,
    cacheRead: asCount(usage.cache_read_input_tokens) ?? 0,
    cacheWrite: asCount(usage.cache_creation_input_tokens) ?? 0,
  };
}

/** With several passes the top level is their sum, and the context is that of the last. */
function contextOf(usage: Json): number {
  const lastPass = asList(usage.iterations).findLast((pass) => asObject(pass).type === "message");
  const { input, cacheRead, cacheWrite } = spendOf(lastPass ?? usage);
  return input + cacheRead + cacheWrite;
}

const sizeOf = (input: Json): number =>
  Object.values(input).reduce<number>((sum, value) => sum + (asText(value) ?? JSON.stringify(value)).length, 0);

/** Most of a transcript's bytes are bookkeeping rows, and skipping them unparsed is most of the speed. */
const mayMatter = (text: string): boolean =>
  /"type": ?"(?:assistant|user|system)"/.test(text) &&
  !/^\{[^{]*"type":"(?:progress|api-request)/.test(text.slice(0, 600));

export function readClaudeLog(saved: Json, emit: Emit): LogReader {
  const memory: Memory = { ...saved };
  const marks = new Marks(saved.marks);
  const seen = new Set<string>();

  function identify(row: Json, at: number | null): void {
    const [id, version] = [asName(row.sessionId), asName(row.version)];
    if (id === null || memory.identity === `${id} ${version}`) return;
    memory.identity = `${id} ${version}`;
    emit({ kind: "session", at, id, version: version ?? undefined, cwd: asText(row.cwd) ?? undefined });
  }

  function reply(row: Json, at: number | null): void {
    const message = asObject(row.message);
    const [id, model] = [asName(message.id) ?? asName(row.requestId), asName(message.model)];
    if (model === "<synthetic>") return;
    const usage = asObject(message.usage);
    const used = contextOf(usage);
    // A reply is one row per block, each with the same usage.
    if (id === null || id !== memory.request || (used > 0 && used !== memory.used)) {
      emit({ kind: "request", at, id, used, model, spend: spendOf(usage) });
    }
    memory.request = id ?? undefined;
    memory.used = used > 0 ? used : undefined;
    memory.lastReply = asName(row.uuid) ?? undefined;
    if (memory.lastReply && used > 0) marks.set(memory.lastReply, used, false);
    let bytes = textOf(message.content).length;
    for (const block of asList(message.content).map(asObject)) {
      if (block.type !== "tool_use") continue;
      const call = toolCall(block.id, block.name, block.input);
      bytes += sizeOf(call.input);
      emit({ kind: "call", at, call });
    }
    emit({ kind: "content", at, bytes });
  }

  /** A prompt that hangs on an earlier reply shows that the conversation was taken back to it. */
  function followParent(parent: string | null, at: number | null): void {
    const usedThen = parent === null ? undefined : marks.get(parent);
    if (usedThen !== undefined && memory.used != null && usedThen !== memory.used) {
      memory.used = usedThen;
      memory.lastReply = undefined;
      emit({ kind: "rewind", at, used: usedThen });
    }
    if (memory.used === undefined) return;
    for (const id of new Set([parent, memory.lastReply])) if (id) marks.set(id, memory.used, true);
  }

  function user(row: Json, at: number | null): void {
    const { content } = asObject(row.message);
    const text = textOf(content);
    let [bytes, results] = [text.length, 0];
    for (const block of asList(content).map(asObject)) {
      if (block.type !== "tool_result") continue;
      const result = toolResult(textOf(block.content), block.is_error === true);
      bytes += result.output.length;
      results++;
      emit({ kind: "result", at, id: asName(block.tool_use_id) ?? "", result });
    }
    emit({ kind: "content", at, bytes });
    if (results > 0 || row.isMeta === true || row.isCompactSummary === true) return;
    const origin = asObject(row.origin).kind ?? "human";
    const human = !memory.sidechain && origin === "human" && isTyped(text);
    if (human) followParent(asName(row.parentUuid), at);
    emit({ kind: "prompt", at, prompt: { text, human } });
  }

  function boundary(row: Json, at: number | null): void {
    memory.used = null;
    memory.lastReply = undefined;
    const id = asName(row.uuid) ?? `${at} ${memory.request}`;
    emit({ kind: "compaction", at, id, trigger: asTrigger(asObject(row.compactMetadata).trigger) });
  }

  function line(text: string): boolean {
    if (!mayMatter(text)) return false;
    const row = parseObject(text);
    if (row === null) return false;
    const compacted = row.type === "system" && row.subtype === "compact_boundary";
    if (row.type !== "assistant" && row.type !== "user" && !compacted) return true;
    memory.sidechain ??= row.isSidechain === true && "agentId" in row;
    if (row.isSidechain === true && !memory.sidechain) return true;
    const uuid = asName(row.uuid);
    if (uuid !== null && seen.size === seen.add(uuid).size) return true;
    const at = asTime(row.timestamp);
    identify(row, at);
    if (compacted) boundary(row, at);
    else if (row.type === "assistant") reply(row, at);
    else user(row, at);
    return true;
  }

  return { line, finish: () => ({ ...memory, marks: marks.list }) };
}
