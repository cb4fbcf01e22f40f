import { join } from "node:path";
import type { Context } from "../context";
import { instructionFiles as claudeCode } from "./claude-code/instructions";
import { instructionFiles as codex } from "./codex/instructions";
import { instructionFiles as geminiCli } from "./gemini-cli/instructions";

/** The files whose text a host gives its agent in every session. `root` is the project's. */
export type InstructionFiles = (ctx: Context, root: string) => Readonly<{ global: string | null; project: string }>;

const BY_HOST: Readonly<Record<string, InstructionFiles>> = {
  "claude-code": claudeCode,
  codex,
  "gemini-cli": geminiCli,
};

const byConvention: InstructionFiles = (_, root) => ({ global: null, project: join(root, "AGENTS.md") });

export const instructionFilesOf = (host: string): InstructionFiles => BY_HOST[host] ?? byConvention;
