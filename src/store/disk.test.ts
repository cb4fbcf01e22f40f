import { describe, expect, test } from "bun:test";
import { closeSync, constants, openSync, readFileSync, statSync, symlinkSync, truncateSync, writeSync } from "node:fs";
import { dirname, join } from "node:path";
import { Home, ROOT } from "../testing/home";
import { libcDisk } from "./disk-libc";
import { nodeDisk } from "./disk-node";

const home = new Home();
const at = (name) => join(home.path, name);
const file = home.write("déjà vu.txt", "0123456789");
symlinkSync(file, at("link"));
symlinkSync(at("gone"), at("dead"));
symlinkSync(at("loop"), at("loop"));

const onGlibc = process.platform === "linux" && Boolean(process.report.getReport().header.glibcVersionRuntime);

describe.each([["node:fs", nodeDisk], ...(onGlibc ? [["the C library", libcDisk()]] : [])])("through %s", (_, disk) => {
  test("files, links, folders and what is missing are told apart", () => {
    const facts = { isFile: true, isLink: false, size: 10, inode: statSync(file).ino };
    expect([disk.stat(file), disk.stat(at("link"))]).toEqual([facts, facts]);
    expect(disk.lstat(at("dead"))).toMatchObject({ isFile: false, isLink: true });
    expect(disk.stat(home.path)).toMatchObject({ isFile: false, isLink: false });
    expect([disk.stat(at("dead")), disk.lstat(at("gone")), disk.open(at("gone"))]).toEqual([null, null, null]);
  });

  test("a failure has its usual name, and a NUL does not cut a path short", () => {
    expect(() => disk.stat(at("loop"))).toThrow("ELOOP");
    expect(() => disk.read(9999, new Uint8Array(1), 0)).toThrow("EBADF");
    expect(() => disk.write(9999, new Uint8Array(1))).toThrow("EBADF");
    expect(() => disk.stat(`${file}\0more`)).toThrow("null bytes");
    expect(disk.open(`${file}\0more`)).toBeNull();
  });

  test("a read fills just the part that it is given, also past 4 GB", () => {
    const [path, far] = [home.write("sparse", ""), 2 ** 32 + 5];
    const out = openSync(path, "r+");
    writeSync(out, "far", far);
    const [fd, bytes] = [disk.open(path), Buffer.from("......")];
    expect([disk.fstat(fd).size, disk.read(fd, bytes.subarray(2, 4), far)]).toEqual([far + 3, 2]);
    expect([bytes.toString(), disk.read(fd, bytes, far + 3)]).toEqual(["..fa..", 0]);
    disk.close(fd);
    truncateSync(path);
    expect(disk.write(out, bytes.subarray(2, 4))).toBe(2);
    closeSync(out);
    expect(readFileSync(path, "utf8")).toBe("fa");
  });
});

test.if(onGlibc)("the C library takes what has arrived on a pipe, and does not wait for more", () => {
  home.shell("mkfifo ~/pipe");
  const [disk, fd, bytes] = [libcDisk(), openSync(at("pipe"), constants.O_RDWR), Buffer.alloc(8)];
  expect(disk.readArrived(fd, bytes)).toBe(0);
  writeSync(fd, "{}");
  expect(bytes.toString("utf8", 0, disk.readArrived(fd, bytes))).toBe("{}");
  closeSync(fd);
});

test("a tick and a dispatch import no runtime module but node:path and bun:sqlite", () => {
  const transpiler = new Bun.Transpiler({ loader: "ts" });
  const entries = [
    "main",
    "hosts/claude-code/models",
    "features/calibration/apply",
    "features/ways/feature",
    "features/attend/feature",
  ];
  const reached = new Set(entries.map((entry) => join(ROOT, `src/${entry}.ts`)));
  const others = new Set();
  for (const source of reached) {
    for (const { kind, path } of transpiler.scanImports(readFileSync(source, "utf8"))) {
      if (kind !== "import-statement") continue;
      if (path.startsWith(".")) reached.add(Bun.resolveSync(path, dirname(source)));
      else others.add(path);
    }
  }
  expect([...others].sort()).toEqual(["bun:sqlite", "node:path"]);
});
