import type { Env } from "../../context";
import { asObject, asText, type Json, textOf } from "../../core/json";
import { type Moment, type Point, UNMARKED_AGENT } from "../../core/moment";
import type { Channel, Reply } from "../../core/outcome";
import { digest } from "../../store/digest";
import { baseMoment, CONTEXT_BUDGET, inCi, isForced, MUTE } from "../common";
import { toolCall, toolResult, typedText } from "./tools";

export const EVENTS: Readonly<Record<string, Point>> = {
  SessionStart: "start",
  BeforeAgent: "prompt",
  BeforeTool: "tool",
  AfterTool: "tick",
  AfterAgent: "stop",
  // It fires before every request, compressing or not, so it shows nothing.
  PreCompress: "compact",
  SessionEnd: "end",
};

function particulars({ point, source }: Moment, payload: Json): Partial<Moment> {
  // A resume names a stub that the host soon deletes.
  if (point === "start") return source === "resume" ? { logPath: null } : {};
  if (point === "prompt") {
    const whole = asText(payload.prompt) ?? "";
    const text = typedText(whole);
    // Only a headless run puts the start hook's context before the prompt. A stop hook's reason comes back as one.
    const headless = whole.startsWith("<hook_context>");
    return { prompt: { text, human: !isForced(text) }, ...(headless && { headless }) };
  }
  if (point !== "tool" && point !== "tick") return {};
  // Calls have no id, but a hook that is wired twice gets the very same payload.
  const id = payload.timestamp ? digest(JSON.stringify(payload)) : null;
  const call = toolCall(id, payload.tool_name, payload.tool_input);
  const agent = call.name === "complete_task" ? UNMARKED_AGENT : null;
  const response = asObject(payload.tool_response);
  const result = toolResult(textOf(response.llmContent), response.error != null, false);
  return { agent, calls: [point === "tick" ? { ...call, result } : call] };
}

export function moment(payload: Json, point: Point, env: Env): Moment | null {
  const base = baseMoment("gemini-cli", EVENTS, payload, point);
  return base && { ...base, headless: inCi(env), ...particulars(base, payload) };
}

export function channel({ point, payload }: Moment): Channel {
  if (point === "tool") return { ...MUTE, refuse: true };
  if (point === "compact" || point === "end" || point === "agent") return MUTE;
  // After a tool's error the host sends the model that alone.
  if (point === "tick" && asObject(payload.tool_response).error != null) return MUTE;
  return { ...MUTE, agent: CONTEXT_BUDGET, refuse: point === "prompt", forcesTurn: point === "stop" };
}

export function reply({ point, event }: Moment, { agent, person, refusal }: Reply): Json {
  const message = person === null ? {} : { systemMessage: person };
  const reason = point === "stop" ? agent : refusal;
  if (reason !== null) return { ...message, decision: "deny", reason };
  return agent === null
    ? message
    : { ...message, hookSpecificOutput: { hookEventName: event, additionalContext: agent } };
}
