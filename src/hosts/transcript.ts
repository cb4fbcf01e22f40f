// Reads a whole transcript, plain or gzipped, in bounded memory.
import { closeSync, createReadStream, openSync, readSync } from "node:fs";
import { parseObject } from "../core/json";
import type { Emit, Host, LogFormat } from "./host";
import { LineSplitter } from "./lines";
import { type Meter, meteredReader, newMeter } from "./meter";
import { HOSTS } from "./registry";

const CHUNK = 1024 * 1024;
const HEAD_ROWS = 200;

export async function* chunksOf(path: string): AsyncGenerator<Buffer> {
  const fd = openSync(path, "r");
  try {
    const chunk = Buffer.allocUnsafe(CHUNK);
    let read = readSync(fd, chunk);
    if (read >= 2 && chunk[0] === 0x1f && chunk[1] === 0x8b) {
      const { createGunzip } = await import("node:zlib");
      const inflate = createGunzip({ chunkSize: CHUNK / 4 });
      yield* createReadStream(path)
        .on("error", (error) => inflate.destroy(error))
        .pipe(inflate);
      return;
    }
    for (; read > 0; read = readSync(fd, chunk)) yield chunk.subarray(0, read);
  } finally {
    closeSync(fd);
  }
}

/** Gives each line to `take`, until `done`. */
export async function eachLine(path: string, take: (text: string) => boolean, done?: () => boolean): Promise<void> {
  const lines = new LineSplitter(take);
  for await (const chunk of chunksOf(path)) {
    lines.push(chunk);
    if (done?.()) return;
  }
  lines.end();
}

/** The host whose log this is, by its first rows. */
export async function hostOfTranscript(path: string): Promise<Host | null> {
  let found: Host | undefined;
  let rows = 0;
  const done = (): boolean => found !== undefined || rows > HEAD_ROWS;
  const look = (text: string): boolean => {
    if (done()) return true;
    rows++;
    // An indented document shows its fields one to a line.
    const row = parseObject(text) ?? (rows <= 6 ? parseObject(`{${text.replace(/,\s*$/, "")}}`) : null);
    found = HOSTS.find((host) => row !== null && host.log?.recognises(row));
    return true;
  };
  await eachLine(path, look, done);
  return found ?? null;
}

export async function readTranscript(format: LogFormat, path: string, emit: Emit): Promise<Meter> {
  const meter = newMeter();
  const reader = meteredReader(format, meter, emit);
  await eachLine(path, reader.line);
  reader.finish();
  return meter;
}
