import { asName, asObject, asText } from "../../core/json";
import type { ToolCall, ToolKind, ToolResult } from "../../core/moment";

export const TOOL_KINDS: ReadonlyMap<string, ToolKind> = new Map([
  ["Bash", "shell"],
  ["PowerShell", "shell"],
  ["Edit", "edit"],
  ["MultiEdit", "edit"],
  ["Write", "edit"],
  ["NotebookEdit", "edit"],
  ["Read", "read"],
  ["Skill", "skill"],
  ["Agent", "dispatch"],
  ["Task", "dispatch"],
  ["TodoWrite", "task"],
  ["TaskCreate", "task"],
  ["TaskUpdate", "task"],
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
      return { ...call, paths: [asText(input.file_path) ?? asText(input.notebook_path) ?? []].flat() };
    case "skill":
      return { ...call, skill: asName(input.skill) ?? asName(input.command) ?? "" };
    case "dispatch": {
      const [prompt, description] = [asText(input.prompt) ?? "", asText(input.description) ?? ""];
      return {
        ...call,
        dispatch: { prompt, description, type: asName(input.subagent_type), model: asName(input.model) },
      };
    }
    default:
      return call;
  }
}

const DECLINED = /^(?:The user doesn't want to|\[Request interrupted|Permission (?:to use|for this)|PreToolUse:)/;

export function toolResult(output: string, flagged: boolean, interrupted = false): ToolResult {
  const head = output.slice(0, 80);
  const exit = /^Exit code (\d+)/.exec(head);
  return {
    output,
    exitCode: exit ? Number(exit[1]) : null,
    flagged: flagged || head.startsWith("<tool_use_error>"),
    declined: interrupted || DECLINED.test(head),
  };
}

const HOST_MADE =
  /^\s*(?:<(?:task-notification|local-command-|command-name|bash-|system-reminder|teammate-message)|\[Request interrupted)/;

export const isTyped = (prompt: string): boolean => !HOST_MADE.test(prompt.slice(0, 80));
