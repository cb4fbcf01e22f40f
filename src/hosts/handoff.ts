import { handoff as claudeCode } from "./claude-code/handoff";
import { handoff as codex } from "./codex/handoff";
import { handoff as geminiCli } from "./gemini-cli/handoff";

export type HostHandoff = Readonly<{
  /** The command that opens an interactive session; the first prompt follows as one more word. */
  start: readonly string[];
  /** A logged prompt without what the host or an editor put around it. */
  ownWords: (prompt: string) => string;
}>;

const BY_HOST: ReadonlyMap<string, HostHandoff> = new Map([
  ["claude-code", claudeCode],
  ["codex", codex],
  ["gemini-cli", geminiCli],
]);

export const handoffOf = (host: string): HostHandoff | undefined => BY_HOST.get(host);
