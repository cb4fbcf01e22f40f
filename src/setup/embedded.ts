// The build embeds skills/ and hooks/ whole, each under its own name beside the program.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

const ROOT = Bun.embeddedFiles.length > 0 ? import.meta.dir : join(import.meta.dir, "../..");

export const embeddedText = (folder: "skills" | "hooks", name: string): string =>
  readFileSync(join(ROOT, folder, name), "utf8");

/** The files of every skill, each as `<skill>/<file>`. */
export const skillFiles = (): string[] =>
  readdirSync(join(ROOT, "skills"), { recursive: true, encoding: "utf8" })
    .map((name) => name.replaceAll("\\", "/"))
    .filter((name) => name.includes("/") && statSync(join(ROOT, "skills", name)).isFile())
    .sort();
