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
/** Linux's value. */
const MSG_DONTWAIT = 0x40;

/** Parsed, a payload that is all brackets takes twenty times its size. */
function isTooIntricate(bytes: Buffer): boolean {
  let opened = 0;
  if (bytes.length > BRACKET_LIMIT)
    for (const byte of bytes) if (byte === OPENING_BRACE || byte === OPENING_BRACKET) opened++;
  return opened > BRACKET_LIMIT;
}

const parsed = (bytes: Buffer): Json | null =>
  isTooIntricate(bytes) ? null : parseObject(bytes.toString().trimStart());

/** Claude Code and Gemini CLI write to a socket, which `node:fs` cannot read without the risk of waiting. */
function receive(buffer: Buffer): number {
  const { dlopen }: typeof import("bun:ffi") = require("bun:ffi");
  const { recv } = dlopen("libc.so.6", { recv: { args: ["i32", "buffer", "usize", "i32"], returns: "i32" } }).symbols;
  return Math.max(0, recv(0, buffer, buffer.length, MSG_DONTWAIT));
}

function readWithoutWaiting({ platform }: Context, buffer: Buffer): number {
  const stats = fstatSync(0);
  const readFrom = (fd: number): number => readSync(fd, buffer, 0, buffer.length, null);
  if (stats.isFile()) return readFrom(0);
  if (platform !== "linux") return 0;
  if (stats.isFIFO()) return readFrom(openSync("/dev/stdin", constants.O_RDONLY | constants.O_NONBLOCK));
  return stats.isSocket() ? receive(buffer) : 0;
}

/** What has already arrived, where that can be had at once. Setting up a stream costs an eighth of a tick. */
function readAtOnce(ctx: Context): Buffer {
  const buffer = Buffer.allocUnsafe(FIRST_READ);
  try {
    return buffer.subarray(0, readWithoutWaiting(ctx, buffer));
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
  const first = readAtOnce(ctx);
  return (first.length > 0 && parsed(first)) || readStream(ctx, [first]);
}
