import { join } from "node:path";
import type { Context } from "../../context";

export const geminiFolder = (ctx: Context): string => join(ctx.env.GEMINI_CLI_HOME || ctx.home, ".gemini");
