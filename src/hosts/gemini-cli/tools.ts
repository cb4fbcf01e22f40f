import { asName, asObject, asText } from "../../core/json";
import type { ToolCall, ToolKind, ToolResult } from "../../core/moment";

export const TOOL_KINDS: ReadonlyMap<string, ToolKind> = new Map([
  ["run_shell_command", "shell"],
  ["replace", "edit"],
  ["write_file", "edit"],
  ["read_file", "read"],
  ["activate_skill", "skill"],
  ["invoke_agent", "dispatch"],
  ["write_todos", "task"],
]);

export function toolCall(id: unknown, toolName: unknown, toolInput: unknown): ToolCall {
  const name = asName(toolName) ?? "";
  const input = asObject(toolInput);
  const call: ToolCall = { id: asName(id), name, kind: TOOL_KINDS.get(name) ?? "other", input };
  switch (call.kind) {
    case "shell":
      return { ...call, command: asText(input.command) ?? "" };
    case "edit":
    case "read":
      return { ...call, paths: [asText(input.file_path) ?? asText(input.absolute_path) ?? []].flat() };
    case "skill":
      return { ...call, skill: asName(input.name) ?? "" };
    case "dispatch": {
      const dispatch = {
        prompt: asText(input.prompt) ?? "",
        description: "",
        type: asName(input.agent_name),
        model: null,
      };
      return { ...call, dispatch };
    }
    default:
      return call;
  }
}

/** A command that exits non-zero counts as a success; only a line after its output shows the code. */
export function toolResult(output: string, flagged: boolean, declined: boolean): ToolResult {
  const exit = [...output.slice(-400).matchAll(/^Exit Code: (\d+)$/gm)].at(-1);
  return { output, exitCode: exit ? Number(exit[1]) : null, flagged, declined };
}

/** What the person typed, without what the host or a hook put around it. */
export const typedText = (prompt: string): string =>
  prompt.replace(/<(hook_context|session_context)>[\s\S]{0,100000}?<\/\1>/g, "").trim();
