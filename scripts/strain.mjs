#!/usr/bin/env node
// The npm package's command. On first use it compiles strain with the Bun that npm installed beside it, then runs that.
// The binary lives outside the package, so the hooks that call it keep their path across upgrades of strain and Node.
import { spawn, spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { constants, homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = join(dirname(fileURLToPath(import.meta.url)), "..");
const manifestPath = join(root, "package.json");
const manifest = JSON.parse(readFileSync(manifestPath, "utf8"));
const suffix = process.platform === "win32" ? ".exe" : "";
const xdg = process.env.XDG_DATA_HOME;
const folder = join(xdg && isAbsolute(xdg) ? xdg : join(homedir(), ".local", "share"), "strain", "bin");
const binary = join(folder, `strain${suffix}`);
const stampPath = join(folder, "built-from");
// The time tells two installs of one version apart, as from two commits of a git URL.
const stamp = `${manifest.version} ${root} ${statSync(manifestPath).ctimeMs}\n`;

function fail(text) {
  console.error(`strain: ${text}`);
  // A host takes a hook's exit code for a verdict.
  process.exit(process.argv[2] === "hook" ? 0 : 1);
}

/** Some versions of npm install the builds for both C libraries, so each is tried. */
function findBun() {
  const folders = createRequire(import.meta.url).resolve.paths("@oven/bun") ?? [];
  const packaged = Object.keys(manifest.optionalDependencies).flatMap((name) =>
    folders.map((modules) => join(modules, name, "bin", `bun${suffix}`)),
  );
  const pinned = manifest.packageManager.replace("bun@", "");
  const isPinned = (bun) => spawnSync(bun, ["--version"], { encoding: "utf8" }).stdout?.trim() === pinned;
  const found = [...packaged.filter(existsSync), "bun"].find(isPinned);
  return found ?? fail(`found no Bun ${pinned} to compile with. Install this package with its optional dependencies.`);
}

if (!existsSync(binary) || !existsSync(stampPath) || readFileSync(stampPath, "utf8") !== stamp) {
  if (process.stderr.isTTY) console.error(`Compiling strain ${manifest.version} to ${binary}, once…`);
  const build = [join(root, "scripts", "lib", "build.ts"), "--outfile", binary];
  const { status, stderr } = spawnSync(findBun(), build, { cwd: root, encoding: "utf8" });
  if (status !== 0) fail(`could not compile ${binary} (XDG_DATA_HOME moves it):\n${stderr}`);
  writeFileSync(stampPath, stamp);
}

const child = spawn(binary, process.argv.slice(2), { stdio: "inherit" });
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
child.on("error", (error) => fail(`could not run ${binary}: ${error.message}`));
child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
