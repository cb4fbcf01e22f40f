import { join } from "node:path";
import type { InstructionFiles } from "../instructions";
import { geminiFolder } from "./paths";

export const instructionFiles: InstructionFiles = (ctx, root) => ({
  global: join(geminiFolder(ctx), "GEMINI.md"),
  project: join(root, "GEMINI.md"),
});
