// Reads a whole transcript, plain or gzipped, in bounded memory.
import { closeSync, createReadStream, openSync, readSync } from "node:fs";
import { type Json, parseObject } from "../core/json";
import type { Entry } from "../core/moment";
import type { Emit, Host, LogFormat } from "./host";
import { LineSplitter } from "./lines";
import { type Meter, meteredReader, newMeter } from "./meter";
import { HOSTS } from "./registry";

const CHUNK = 256 * 1024;
const HEAD_CHUNK = 4 * 1024;
const HEAD_ROWS = 200;

/** Passed from one file to the next: the first use of fresh memory costs more than a short file's read. */
const spareBuffers: Buffer[] = [];

/** A chunk is valid until the next is asked for. */
export async function* chunksOf(path: string, size: number = CHUNK): AsyncGenerator<Buffer> {
  const fd = openSync(path, "r");
  const buffer = spareBuffers.pop() ?? Buffer.allocUnsafe(CHUNK);
  try {
    const chunk = buffer.subarray(0, size);
    let read = readSync(fd, chunk);
    if (read >= 2 && chunk[0] === 0x1f && chunk[1] === 0x8b) {
      const { createGunzip } = await import("node:zlib");
      const inflate = createGunzip({ chunkSize: size });
      const source = createReadStream(path).on("error", (error) => inflate.destroy(error));
      try {
        yield* source.pipe(inflate);
      } finally {
        // A reader that stops early would leave the file open.
        source.destroy();
      }
      return;
    }
    for (; read > 0; read = readSync(fd, chunk)) yield chunk.subarray(0, read);
  } finally {
    spareBuffers.push(buffer);
    closeSync(fd);
  }
}

/** Gives each line to `take`, until `done`. Returns whether the file ends in the middle of a row. */
export async function eachLine(path: string, take: (text: string) => boolean, done?: () => boolean): Promise<boolean> {
  const lines = new LineSplitter(take);
  for await (const chunk of chunksOf(path, done ? HEAD_CHUNK : CHUNK)) {
    lines.push(chunk);
    if (done?.()) return false;
  }
  return !lines.end();
}

export type Head = Readonly<{
  host: Host | null;
  /** The row that showed the host. */
  row: Json;
  /** Whether a line on the way to it was no row. */
  garbled: boolean;
}>;

/** What a file's first rows show of it. */
export async function headOfTranscript(path: string): Promise<Head> {
  let head: Head = { host: null, row: {}, garbled: false };
  let rows = 0;
  const done = (): boolean => head.host !== null || rows > HEAD_ROWS;
  const look = (text: string): boolean => {
    if (done() || text.trim() === "") return true;
    rows++;
    const whole = parseObject(text);
    // An indented document shows its fields one to a line.
    const row = whole ?? (rows <= 6 ? parseObject(`{${text.replace(/,\s*$/, "")}}`) : null);
    const host = HOSTS.find(({ log }) => row !== null && log?.recognises(row)) ?? null;
    head = { host, row: row ?? {}, garbled: head.garbled || whole === null };
    return true;
  };
  const torn = await eachLine(path, look, done);
  return torn ? { ...head, garbled: true } : head;
}

export const hostOfTranscript = async (path: string): Promise<Host | null> => (await headOfTranscript(path)).host;

export async function readTranscript(format: LogFormat, path: string, emit: Emit): Promise<Meter> {
  const meter = newMeter();
  // Reading and what the caller does take turns in batches, which is a tenth faster than row by row.
  const batch: Entry[] = [];
  const reader = meteredReader(format, meter, (entry) => batch.push(entry));
  const lines = new LineSplitter(reader.line, reader.longLine);
  for await (const chunk of chunksOf(path)) {
    lines.push(chunk);
    for (const entry of batch.splice(0)) emit(entry);
  }
  lines.end();
  reader.finish();
  for (const entry of batch) emit(entry);
  return meter;
}
