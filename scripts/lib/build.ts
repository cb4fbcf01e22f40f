import { renameSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dir, "../..");
const binary = join(root, "dist/strain");
const building = `${binary}.${process.pid}`;

const FLAGS = [
  "--compile",
  "--minify",
  // Bytecode defaults to CommonJS, which builds a binary that crashes.
  ...["--bytecode", "--format=esm", "--splitting"],
  // Otherwise the binary would load these from whatever folder it runs in.
  ...["--no-compile-autoload-dotenv", "--no-compile-autoload-bunfig"],
];

// A worker is in the binary only if it is an entry point of its own.
const workers = [...new Bun.Glob("src/**/*.worker.ts").scanSync(root)].sort();

function run(command: string[]): void {
  const { success, stderr } = Bun.spawnSync(command, { cwd: root });
  if (!success) throw new Error(`${command.join(" ")} failed:\n${stderr}`);
}

run([process.execPath, "build", ...FLAGS, "src/main.ts", ...workers, "--outfile", building]);
run([building, "--version"]);
renameSync(building, binary);
