import { hostById } from "../../hosts/registry";
import type { CommandLine } from "../../voice/shell";

/** Without a monitor nobody would read a running attend, and it would swallow the messages. */
export function startLine(host: string, command: CommandLine): string {
  const monitor = hostById(host)?.monitor;
  const news = "outside changes (git, files you edited, builds, other sessions) and peers' messages";
  return [
    ...(monitor
      ? [`strain attend is on. To hear of ${news}, ${monitor.instruction}:`, command("attend", "run")]
      : [`strain attend is on. To join, and later to see ${news}:`, command("attend", "run", "--once")]),
    `to write to this project's other sessions: ${command("attend", "send", "your message")}`,
  ].join("\n");
}
