// Any host that can run a command: it sends its usage in the payload, as docs/hosts.md describes.
import { asCount, asName, asObject, asText, type Json } from "../../core/json";
import { type Moment, POINTS, type Point, type ToolCall } from "../../core/moment";
import { asTrigger, baseMoment, CONTEXT_BUDGET, inCi, MUTE, standardReply } from "../common";
import { type Host, NO_POINT } from "../host";

const EVENTS: Readonly<Record<string, Point>> = {
  SessionStart: "start",
  UserPromptSubmit: "prompt",
  PreToolUse: "tool",
  PostToolUse: "tick",
  PostToolUseFailure: "tick",
  Stop: "stop",
  PostCompact: "compact",
  PreCompact: "compact",
  SessionEnd: "end",
  ...Object.fromEntries(POINTS.map((point) => [point, point])),
};

/** A call is told by its input: a `command` is a shell's, and a `path` is read or edited as the tool's name says. */
function kindOf(name: string, input: Json): Pick<ToolCall, "kind" | "command" | "paths"> {
  const [command, path] = [asText(input.command), asText(input.path) ?? asText(input.file_path)];
  if (command !== null) return { kind: "shell", command };
  if (path === null || !/^(read|edit|write)/i.test(name)) return { kind: "other" };
  return { kind: /^read/i.test(name) ? "read" : "edit", paths: [path] };
}

function toolCall(payload: Json, event: string): ToolCall {
  const input = asObject(payload.tool_input);
  const name = asName(payload.tool_name) ?? "";
  const flagged = payload.is_error === true || event === "PostToolUseFailure";
  return {
    id: asName(payload.tool_use_id),
    name,
    input,
    ...kindOf(name, input),
    result: { output: asText(payload.tool_response) ?? "", exitCode: null, flagged, declined: false },
  };
}

function particulars({ point, event, source }: Moment, payload: Json): Partial<Moment> {
  if (point === "prompt") return { prompt: { text: asText(payload.prompt) ?? "", human: true } };
  if (point === "tool") return { calls: [{ ...toolCall(payload, event), result: undefined }] };
  if (point === "tick") return { calls: [toolCall(payload, event)] };
  if (point !== "compact" && !(point === "start" && source === "compact")) return {};
  return { compaction: { done: event !== "PreCompact", trigger: asTrigger(payload.trigger) } };
}

export const generic: Host = {
  id: "generic",
  name: "Agent",
  events: EVENTS,
  recognises: () => true,
  moment(payload, point, env) {
    const base = baseMoment("generic", EVENTS, payload, point);
    if (base === null) return null;
    const [context, agentId] = [asObject(payload.context), asName(payload.agent_id)];
    return {
      ...base,
      logPath: null,
      headless: payload.unattended === true || inCi(env),
      agent: agentId === null ? null : { id: agentId, type: asName(payload.agent_type), logPath: null, model: null },
      model: asName(payload.model),
      window: asCount(context.window),
      used: asCount(context.used),
      ...particulars(base, payload),
    };
  },
  channel({ point, payload }) {
    const speaks = point === "start" || point === "prompt" || point === "tool" || point === "tick";
    const refuse = point === "prompt" || point === "tool";
    return { ...MUTE, agent: speaks ? CONTEXT_BUDGET : 0, person: payload.user_messages === true, refuse };
  },
  reply: standardReply,
  log: null,
  sessionVariable: { name: "PI_SESSION_ID", trusted: false },
  compactionRule: () => () => NO_POINT,
  promptIdField: "prompt_id",
};
