import type { Stats } from "node:fs";
import { fs } from "./node-fs";

export type FileFacts = Readonly<{ isFile: boolean; isLink: boolean; size: number; inode: number }>;

/** Each throws what `node:fs` would. */
export type Disk = Readonly<{
  /** Null when there is no such file. */
  stat: (path: string) => FileFacts | null;
  lstat: (path: string) => FileFacts | null;
  fstat: (fd: number) => FileFacts;
  /** For reading, without waiting. Null when it cannot be opened. */
  open: (path: string) => number | null;
  read: (fd: number, into: Uint8Array, position: number) => number;
  /** Takes bytes that have already arrived, if that can be done with no risk of waiting. */
  readArrived: (fd: number, into: Uint8Array) => number;
  write: (fd: number, bytes: Uint8Array) => number;
  close: (fd: number) => void;
}>;

const factsOf = (stats: Stats): FileFacts => ({
  isFile: stats.isFile(),
  isLink: stats.isSymbolicLink(),
  size: stats.size,
  inode: stats.ino,
});

const factsIfAny = (stats: Stats | undefined): FileFacts | null => (stats ? factsOf(stats) : null);

export const nodeDisk: Disk = {
  stat: (path) => factsIfAny(fs().statSync(path, { throwIfNoEntry: false })),
  lstat: (path) => factsIfAny(fs().lstatSync(path, { throwIfNoEntry: false })),
  fstat: (fd) => factsOf(fs().fstatSync(fd)),
  open(path) {
    const { O_RDONLY, O_NONBLOCK } = fs().constants;
    try {
      return fs().openSync(path, O_RDONLY | (O_NONBLOCK ?? 0));
    } catch {
      return null;
    }
  },
  read: (fd, into, position) => fs().readSync(fd, into, 0, into.length, position),
  readArrived: (fd, into) => (fs().fstatSync(fd).isFile() ? fs().readSync(fd, into, 0, into.length, null) : 0),
  write: (fd, bytes) => fs().writeSync(fd, bytes),
  close: (fd) => fs().closeSync(fd),
};
