// Compiles dist/strain, or the file named by --outfile. With --all, a binary for each platform in dist/release.
// With --bytecode, the kind of binary that --all makes for other platforms.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { rehearse } from "./rehearse";

const root = join(import.meta.dir, "../..");

const FLAGS = [
  ...["--compile", "--minify", "--format=esm", "--splitting", "--trim"],
  // Otherwise the binary would load these from whatever folder it runs in.
  ...["--no-compile-autoload-dotenv", "--no-compile-autoload-bunfig"],
  ...["--asset", "skills", "--asset", "hooks"],
];

/** Machine code starts sooner and needs no warming up, but Bun makes it only for the platform that it runs on. */
const NATIVE = ["--aot", "--no-compile-function-source"];
/** A worker is in such a binary only if it is an entry point of its own. */
const BYTE_CODE = ["--bytecode", ...[...new Bun.Glob("src/**/*.worker.ts").scanSync(root)].sort()];

const PLATFORMS = ["linux-x64", "linux-arm64", "darwin-x64", "darwin-arm64", "windows-x64"];
const THIS_PLATFORM = `${process.platform.replace("win32", "windows")}-${process.arch}`;

const suffixOf = (platform: string): string => (platform.startsWith("windows") ? ".exe" : "");

function run(command: string[], cwd = root): void {
  const { success, stderr } = Bun.spawnSync(command, { cwd });
  if (!success) throw new Error(`${command.join(" ")} failed:\n${stderr}`);
}

const scratch = mkdtempSync(join(tmpdir(), "strain-build-"));
const tryOut = (binary: string): Promise<string[]> => rehearse(binary, mkdtempSync(join(scratch, "home-")));

function bundle(outfile: string, flags: readonly string[]): void {
  run([process.execPath, "build", "src/main.ts", ...FLAGS, ...flags, "--outfile", outfile]);
}

/** Hooks may be running the old binary, so the new one replaces it in one step, and only after it has been tried. */
async function compile(binary: string, platform: string, flags: readonly string[]): Promise<void> {
  const building = `${binary}.${process.pid}${suffixOf(platform)}`;
  mkdirSync(dirname(binary), { recursive: true });
  try {
    const built = join(scratch, `built${suffixOf(platform)}`);
    bundle(built, flags);
    // Written in one piece, Linux caches it in large pages, as it does a copy that a user makes.
    writeFileSync(building, readFileSync(built), { mode: 0o755 });
    if (platform === THIS_PLATFORM) await tryOut(building);
    renameSync(building, binary);
  } finally {
    rmSync(building, { force: true });
  }
}

/** Builds twice: with what the hooks use laid side by side, they touch fewer pages and take a sixth less time. */
async function compileNatively(binary: string): Promise<void> {
  const recorder = join(scratch, `recorder${suffixOf(THIS_PLATFORM)}`);
  bundle(recorder, [...NATIVE, "--aot-record-order"]);
  await compile(binary, THIS_PLATFORM, [...NATIVE, ...(await tryOut(recorder)).map((order) => `--aot-order=${order}`)]);
}

/** Bun calls its ahead-of-time compiler experimental, so byte code stands by. */
async function compileHere(binary: string): Promise<void> {
  try {
    await compileNatively(binary);
  } catch (error) {
    console.error(`${error instanceof Error ? error.message : error}\nBuilding the slower byte-code binary instead.`);
    await compile(binary, THIS_PLATFORM, BYTE_CODE);
  }
}

/** Another platform's Bun, from its npm package. */
function runtimeFor(platform: string): string {
  const name = `@oven/bun-${platform.replace("arm64", "aarch64")}`;
  const folder = join(root, ".tools", `bun-${Bun.version}-${platform}`);
  const runtime = join(folder, "node_modules", name, "bin", `bun${suffixOf(platform)}`);
  if (existsSync(runtime)) return runtime;
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), '{"private":true}');
  run([process.execPath, "add", "--os=*", "--cpu=*", `${name}@${Bun.version}`], folder);
  return runtime;
}

async function release(): Promise<void> {
  const folder = join(root, "dist/release");
  const sums: string[] = [];
  for (const platform of PLATFORMS) {
    const name = `strain-${platform}${suffixOf(platform)}`;
    const binary = join(folder, name);
    if (platform === THIS_PLATFORM) await compileHere(binary);
    else
      await compile(binary, platform, [
        ...BYTE_CODE,
        `--target=bun-${platform}`,
        `--compile-executable-path=${runtimeFor(platform)}`,
      ]);
    console.error(`dist/release/${name}: ${platform === THIS_PLATFORM ? "built and run" : "built"}`);
    sums.push(`${Bun.CryptoHasher.hash("sha256", readFileSync(binary), "hex")}  ${name}\n`);
  }
  writeFileSync(join(folder, "SHA256SUMS"), sums.join(""));
}

try {
  const { values } = parseArgs({
    options: { all: { type: "boolean" }, bytecode: { type: "boolean" }, outfile: { type: "string" } },
  });
  const binary = resolve(values.outfile ?? join(root, `dist/strain${suffixOf(THIS_PLATFORM)}`));
  if (values.all) await release();
  else if (values.bytecode) await compile(binary, THIS_PLATFORM, BYTE_CODE);
  else await compileHere(binary);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
