// Spares a hook both `node:fs` and a stream for its stdin. A call that fails is made again through `node:fs`, which
// names the error. The numbers here are the same on x64 and arm64.
import type { Pointer } from "bun:ffi";
import { type Disk, type FileFacts, nodeDisk } from "./disk-node";

const [AT_FDCWD, AT_SYMLINK_NOFOLLOW, AT_EMPTY_PATH] = [-100, 0x100, 0x1000];
const [O_NONBLOCK, O_CLOEXEC] = [0o4000, 0o2000000];
const [S_IFMT, S_IFREG, S_IFLNK] = [0o170000, 0o100000, 0o120000];
const STATX_BASIC_STATS = 0x7ff;
const POLLIN = 1;
const ENOENT = 2;
/** `struct statx`, in 32-bit words. */
const [STATX_WORDS, MODE, INODE, SIZE] = [64, 7, 8, 10];

const CALLS = {
  statx: { args: ["i32", "buffer", "i32", "u32", "buffer"], returns: "i32" },
  open: { args: ["buffer", "i32"], returns: "i32" },
  pread: { args: ["i32", "buffer", "usize", "i64"], returns: "i32" },
  poll: { args: ["buffer", "usize", "i32"], returns: "i32" },
  read: { args: ["i32", "buffer", "usize"], returns: "i32" },
  write: { args: ["i32", "buffer", "usize"], returns: "i32" },
  close: { args: ["i32"], returns: "i32" },
  __errno_location: { args: [], returns: "ptr" },
} as const;

const cString = (text: string): Buffer => Buffer.from(`${text}\0`);

function factsOf(words: Uint32Array): FileFacts {
  const wide = (at: number): number => (words[at] ?? 0) + (words[at + 1] ?? 0) * 2 ** 32;
  const kind = (words[MODE] ?? 0) & S_IFMT;
  return { isFile: kind === S_IFREG, isLink: kind === S_IFLNK, size: wide(SIZE), inode: wide(INODE) };
}

function bound(): Disk {
  const ffi: typeof import("bun:ffi") = require("bun:ffi");
  const libc = ffi.dlopen("libc.so.6", CALLS).symbols;
  const errno = libc.__errno_location() as Pointer;
  const { i32 } = ffi.read;
  const words = new Uint32Array(STATX_WORDS);

  function statOf(path: string, flags: number, again: Disk["stat"]): FileFacts | null {
    // C would take the part before a NUL for the whole path.
    if (path.includes("\0")) return again(path);
    if (libc.statx(AT_FDCWD, cString(path), flags, STATX_BASIC_STATS, words) === 0) return factsOf(words);
    return i32(errno) === ENOENT ? null : again(path);
  }

  return {
    stat: (path) => statOf(path, 0, nodeDisk.stat),
    lstat: (path) => statOf(path, AT_SYMLINK_NOFOLLOW, nodeDisk.lstat),
    fstat: (fd) =>
      libc.statx(fd, cString(""), AT_EMPTY_PATH, STATX_BASIC_STATS, words) === 0 ? factsOf(words) : nodeDisk.fstat(fd),
    open(path) {
      const fd = path.includes("\0") ? -1 : libc.open(cString(path), O_NONBLOCK | O_CLOEXEC);
      return fd < 0 ? null : fd;
    },
    read(fd, into, position) {
      const count = libc.pread(fd, into, into.length, position);
      return count < 0 ? nodeDisk.read(fd, into, position) : count;
    },
    readArrived: (fd, into) =>
      libc.poll(new Int32Array([fd, POLLIN]), 1, 0) === 1 ? Math.max(0, libc.read(fd, into, into.length)) : 0,
    write(fd, bytes) {
      const count = libc.write(fd, bytes, bytes.length);
      return count < 0 ? nodeDisk.write(fd, bytes) : count;
    },
    close: (fd) => void libc.close(fd),
  };
}

/** Null anywhere but on Linux with glibc 2.28 or later. */
export function libcDisk(): Disk | null {
  try {
    return process.platform === "linux" ? bound() : null;
  } catch {
    return null;
  }
}
