import { asName, asText, type Json } from "../../core/json";
import type { ToolCall, ToolKind, ToolResult } from "../../core/moment";

export const TOOL_KINDS: ReadonlyMap<string, ToolKind> = new Map([
  ["Bash", "shell"],
  ["shell", "shell"],
  ["shell_command", "shell"],
  ["local_shell", "shell"],
  ["exec_command", "shell"],
  ["apply_patch", "edit"],
  ["spawn_agent", "dispatch"],
  ["collaborationspawn_agent", "dispatch"],
  ["update_plan", "task"],
]);

/** A command is text, or a list such as `["bash", "-lc", text]`. */
export function commandText(command: unknown): string {
  if (!Array.isArray(command)) return asText(command) ?? "";
  return /^-l?c$/.test(String(command[1])) ? String(command[2] ?? "") : command.join(" ");
}

const patchedPaths = (patch: string): string[] =>
  Array.from(patch.matchAll(/^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm), (match) => match[1] ?? "");

export function toolCall(id: unknown, toolName: unknown, input: Json): ToolCall {
  const name = asName(toolName) ?? "";
  const call: ToolCall = { id: asName(id), name, kind: TOOL_KINDS.get(name) ?? "other", input };
  switch (call.kind) {
    case "shell":
      return { ...call, command: commandText(input.cmd ?? input.command) };
    case "edit":
      return { ...call, paths: patchedPaths(asText(input.command) ?? asText(input.input) ?? "") };
    case "dispatch": {
      const [prompt, description] = [asText(input.message) ?? "", asText(input.task_name) ?? ""];
      return { ...call, dispatch: { prompt, description, type: asName(input.agent_type), model: asName(input.model) } };
    }
    default:
      return call;
  }
}

export function toolResult(output: string, exitCode: number | null = null): ToolResult {
  const head = output.slice(0, 400);
  const stated = /^(?:Process exited with code|Exit code:) (\d+)$/m.exec(head);
  return {
    output,
    exitCode: exitCode ?? (stated ? Number(stated[1]) : null),
    flagged: /^(?:apply_patch verification failed|Script failed)/.test(head),
    declined: /^(?:aborted by user|[\w ]{0,30}rejected by user|[\w ]{0,30}blocked by PreToolUse)/.test(head),
  };
}
