import type { Context } from "../context";
import { type Json, parseObject } from "../core/json";
import { disk } from "../store/disk";

/** A larger payload is dropped unread. Real ones reach a few MB, when a tool returns an image. */
const PAYLOAD_LIMIT = 64 * 1024 * 1024;
/** Left for the work itself when the payload is slow to arrive. */
const WORK_TIME = 1000;
const BRACKET_LIMIT = 1_000_000;
const [OPENING_BRACKET, OPENING_BRACE, CLOSING_BRACE] = [91, 123, 125];
const FIRST_READ = 256 * 1024;

/** Parsed, a payload that is all brackets takes twenty times its size. */
function isTooIntricate(bytes: Buffer): boolean {
  let opened = 0;
  if (bytes.length > BRACKET_LIMIT)
    for (const byte of bytes) if (byte === OPENING_BRACE || byte === OPENING_BRACKET) opened++;
  return opened > BRACKET_LIMIT;
}

const parsed = (bytes: Buffer): Json | null =>
  isTooIntricate(bytes) ? null : parseObject(bytes.toString().trimStart());

/** What has already arrived, where that can be had at once. Setting up a stream costs an eighth of a tick. */
function readAtOnce(): Buffer {
  const buffer = Buffer.allocUnsafe(FIRST_READ);
  try {
    return buffer.subarray(0, disk().readArrived(0, buffer));
  } catch {
    return buffer.subarray(0, 0);
  }
}

async function readStream(ctx: Context, chunks: Uint8Array[]): Promise<Json | null> {
  const reader = Bun.stdin.stream().getReader();
  const late = new Promise<null>((resolve) => setTimeout(resolve, Math.max(0, ctx.timeLeft() - WORK_TIME), null));
  let size = chunks[0]?.length ?? 0;
  let triedAt = 0;
  for (;;) {
    const next = await Promise.race([reader.read(), late]);
    if (!next || next.done) return size > triedAt ? parsed(Buffer.concat(chunks)) : null;
    chunks.push(next.value);
    size += next.value.length;
    if (size > PAYLOAD_LIMIT) return null;
    // Tries are spaced out, so that a long payload full of braces is not parsed once per chunk.
    if (size < triedAt * 2 || next.value.findLast((byte) => byte > 32) !== CLOSING_BRACE) continue;
    triedAt = size;
    const payload = parsed(Buffer.concat(chunks));
    if (payload) return payload;
  }
}

/** The JSON object on stdin, as soon as it is whole: a host need not close the stream. Null for anything else. */
export function readPayload(ctx: Context): Json | Promise<Json | null> {
  const first = readAtOnce();
  return (first.length > 0 && parsed(first)) || readStream(ctx, [first]);
}
