import { join } from "node:path";
import type { InstructionFiles } from "../instructions";
import { claudeFolder } from "./paths";

export const instructionFiles: InstructionFiles = (ctx, root) => ({
  global: join(claudeFolder(ctx), "CLAUDE.md"),
  project: join(root, "CLAUDE.md"),
});
