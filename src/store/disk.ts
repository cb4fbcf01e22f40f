// The few file operations that every hook needs: through the C library on Linux, and otherwise through `node:fs`.

import { libcDisk } from "./disk-libc";
import { type Disk, nodeDisk } from "./disk-node";

let chosen: Disk | undefined;

export function disk(): Disk {
  chosen ??= libcDisk() ?? nodeDisk;
  return chosen;
}

/** As `existsSync`. */
export function exists(path: string): boolean {
  try {
    return disk().stat(path) !== null;
  } catch {
    return false;
  }
}

/** Null when there is no regular file to read. Opening never waits, even on a pipe. */
export function withFile<T>(path: string, use: (fd: number, size: number) => T): T | null {
  const fd = disk().open(path);
  if (fd === null) return null;
  try {
    const { isFile, size } = disk().fstat(fd);
    return isFile ? use(fd, size) : null;
  } finally {
    disk().close(fd);
  }
}
