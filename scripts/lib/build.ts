// Compiles dist/strain, or the file named by --outfile. With --all, a binary for each platform in dist/release.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";

const root = join(import.meta.dir, "../..");

const FLAGS = [
  "--compile",
  "--minify",
  // Bytecode defaults to CommonJS, which builds a binary that crashes.
  ...["--bytecode", "--format=esm", "--splitting"],
  // Otherwise the binary would load these from whatever folder it runs in.
  ...["--no-compile-autoload-dotenv", "--no-compile-autoload-bunfig"],
  ...["--asset", "skills", "--asset", "hooks"],
];

const PLATFORMS = ["linux-x64", "linux-arm64", "darwin-x64", "darwin-arm64", "windows-x64"];
const THIS_PLATFORM = `${process.platform.replace("win32", "windows")}-${process.arch}`;

// A worker is in the binary only if it is an entry point of its own.
const workers = [...new Bun.Glob("src/**/*.worker.ts").scanSync(root)].sort();

const suffixOf = (platform: string): string => (platform.startsWith("windows") ? ".exe" : "");

function run(command: string[], cwd = root): void {
  const { success, stderr } = Bun.spawnSync(command, { cwd });
  if (!success) throw new Error(`${command.join(" ")} failed:\n${stderr}`);
}

/** Hooks may be running the old binary, so the new one replaces it in one step, and only after it has run once. */
function compile(binary: string, platform: string, flags: readonly string[] = []): void {
  const building = `${binary}.${process.pid}${suffixOf(platform)}`;
  mkdirSync(dirname(binary), { recursive: true });
  try {
    run([process.execPath, "build", ...FLAGS, ...flags, "src/main.ts", ...workers, "--outfile", building]);
    if (platform === THIS_PLATFORM) run([building, "--version"]);
    renameSync(building, binary);
  } finally {
    rmSync(building, { force: true });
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

function release(): void {
  const folder = join(root, "dist/release");
  const sums = PLATFORMS.map((platform) => {
    const name = `strain-${platform}${suffixOf(platform)}`;
    compile(join(folder, name), platform, [
      `--target=bun-${platform}`,
      `--compile-executable-path=${runtimeFor(platform)}`,
    ]);
    console.error(`dist/release/${name}: ${platform === THIS_PLATFORM ? "built and run" : "built"}`);
    return `${Bun.CryptoHasher.hash("sha256", readFileSync(join(folder, name)), "hex")}  ${name}\n`;
  });
  writeFileSync(join(folder, "SHA256SUMS"), sums.join(""));
}

try {
  const { values } = parseArgs({ options: { all: { type: "boolean" }, outfile: { type: "string" } } });
  if (values.all) release();
  else compile(resolve(values.outfile ?? join(root, `dist/strain${suffixOf(THIS_PLATFORM)}`)), THIS_PLATFORM);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
