import { plainLines } from "../voice/format";

type Level = "info" | "warn" | "error";

const LABELS: Readonly<Record<string, string>> = { warn: "warning: ", error: "error: " };

/** Writes a message, as opposed to a result, to stderr. consola is slow to load, so it waits until there is one. */
export async function message(level: Level, text: string): Promise<void> {
  const { createConsola, LogLevels } = await import("consola/core");
  const consola = createConsola({
    level: LogLevels.info,
    throttle: 0,
    reporters: [{ log: ({ type, args }) => void process.stderr.write(`${LABELS[type] ?? ""}${args.join(" ")}\n`) }],
  });
  consola[level](plainLines(text));
}
