import type { Context } from "../context";
import { type Json, parseObject } from "../core/json";

/** A larger payload is dropped unread. Real ones reach a few MB, when a tool returns an image. */
export const PAYLOAD_LIMIT = 64 * 1024 * 1024;
/** Left for the work itself when the payload is slow to arrive. */
const WORK_TIME = 1000;
const CLOSING_BRACE = 125;

/** The JSON object on stdin, as soon as it is whole: a host need not close the stream. Null for anything else. */
export async function readPayload(ctx: Context): Promise<Json | null> {
  const reader = Bun.stdin.stream().getReader();
  const late = new Promise<null>((resolve) => setTimeout(resolve, Math.max(0, ctx.timeLeft() - WORK_TIME), null));
  const chunks: Uint8Array[] = [];
  let [size, triedAt] = [0, 0];
  const parsed = (): Json | null => parseObject(Buffer.concat(chunks).toString().trimStart());
  for (;;) {
    const next = await Promise.race([reader.read(), late]);
    if (!next || next.done) return size > triedAt ? parsed() : null;
    chunks.push(next.value);
    size += next.value.length;
    if (size > PAYLOAD_LIMIT) return null;
    // Tries are spaced out, so that a long payload full of braces is not parsed once per chunk.
    if (size < triedAt * 2 || next.value.findLast((byte) => byte > 32) !== CLOSING_BRACE) continue;
    triedAt = size;
    const payload = parsed();
    if (payload) return payload;
  }
}
