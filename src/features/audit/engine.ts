import type { Context } from "../../context";

const TOP_TIER = "BUN_JSC_useFTLJIT";
/** Below this a second start costs more than it saves. */
const WORTH_IT = 100e6;

/**
 * Starts this very command again in place, without the engine's top compiler, which can be turned off only at a start.
 * Much of an audit runs in the engine's own parser, which that compiler cannot speed up: without it, a sixth is saved.
 * Returns where that is not worth it or not possible. Call it before anything is written.
 */
export function restartTuned(ctx: Context, bytes: number): void {
  if (bytes < WORTH_IT || TOP_TIER in ctx.env || ctx.platform === "win32") return;
  try {
    process.execve?.(ctx.execPath, [ctx.execPath, ...process.argv.slice(2)], { ...ctx.env, [TOP_TIER]: "0" });
  } catch {}
}
