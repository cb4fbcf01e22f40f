import { join } from "node:path";
import type { InstructionFiles } from "../instructions";
import { codexFolder } from "./paths";

export const instructionFiles: InstructionFiles = (ctx, root) => ({
  global: join(codexFolder(ctx), "AGENTS.md"),
  project: join(root, "AGENTS.md"),
});
