// The build embeds skills/ and hooks/ whole, each under its own name beside the program.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

// A byte-code build puts this module at the root. Any other leaves it where it is in the source.
const ROOT = existsSync(join(import.meta.dir, "skills")) ? import.meta.dir : join(import.meta.dir, "../..");

export const embeddedText = (folder: "skills" | "hooks", name: string): string =>
  readFileSync(join(ROOT, folder, name), "utf8");

/** The files of every skill, each as `<skill>/<file>`. */
export const skillFiles = (): string[] =>
  readdirSync(join(ROOT, "skills"), { recursive: true, encoding: "utf8" })
    .map((name) => name.replaceAll("\\", "/"))
    .filter((name) => name.includes("/") && statSync(join(ROOT, "skills", name)).isFile())
    .sort();
