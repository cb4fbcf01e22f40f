import { constants, fstatSync, openSync, readSync } from "node:fs";
import type { Context } from "../context";
import { type Json, parseObject } from "../core/json";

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

/** What can be had from a file, or a pipe on Linux, with no risk of waiting. It spares setting up a stream. */
function readAtOnce({ platform }: Context): Buffer | null {
  try {
    const stats = fstatSync(0);
    const reopens = platform === "linux" && stats.isFIFO();
    if (!reopens && !stats.isFile()) return null;
    const buffer = Buffer.allocUnsafe(FIRST_READ);
    const fd = reopens ? openSync("/dev/stdin", constants.O_RDONLY | constants.O_NONBLOCK) : 0;
    return buffer.subarray(0, readSync(fd, buffer, 0, FIRST_READ, null));
  } catch {
    return null;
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
  const first = readAtOnce(ctx);
  return (first && parsed(first)) ?? readStream(ctx, first ? [first] : []);
}
