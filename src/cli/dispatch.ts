import { renderUsage } from "citty";
import { type Context, errorCode, errorText } from "../context";
import type { Manifest } from "../feature";
import { loadSettings } from "../settings";
import { parseStrictly, shown, suggestion } from "./arguments";
import type { Args, Command, CommandEntry } from "./command";
import { Refusal } from "./errors";
import { message } from "./messages";
import { terminalOf } from "./terminal";

export const COMMON_ARGS = {
  "state-dir": { type: "string", valueHint: "folder", description: "strain's state folder, if not the usual one" },
} as const satisfies Args;

async function help(ctx: Context, path: string, entry: CommandEntry, command: Command | undefined): Promise<string> {
  const listed = Object.entries(entry.commands ?? {}).map(([name, { summary }]) => [
    name,
    { meta: { name, description: summary } },
  ]);
  const usage = await renderUsage({
    meta: { name: path, description: entry.summary },
    args: command && { ...command.args, ...COMMON_ARGS },
    subCommands: entry.commands && Object.fromEntries(listed),
  });
  // citty spells every subcommand out in the usage line, and pads lines with spaces.
  const tidy = (terminalOf(ctx).colour ? usage : Bun.stripANSI(usage))
    .replace(/[\w-]+(\|[\w-]+){3,}(?![\w|>-])/, "<command>")
    .replace(/ +$/gm, "");
  const examples = command?.examples.length
    ? `\n\nEXAMPLES\n\n${command.examples.map((line) => `  ${line}`).join("\n")}`
    : "";
  return `${tidy.trimEnd()}${examples}\n`;
}

function findCommand(
  root: CommandEntry,
  argv: readonly string[],
): { path: string; entry: CommandEntry; rest: string[] } {
  let [path, entry] = ["strain", root];
  const rest = [...argv];
  while (entry.commands && rest[0] !== undefined && !rest[0].startsWith("-")) {
    const name = rest[0];
    const next = Object.hasOwn(entry.commands, name) ? entry.commands[name] : undefined;
    if (!next)
      throw new Refusal(
        `Unknown command ${shown(name)}.${suggestion(name, Object.keys(entry.commands))} See \`${path} --help\`.`,
      );
    [path, entry] = [`${path} ${rest.shift()}`, next];
  }
  return { path, entry, rest };
}

async function run(
  ctx: Context,
  root: CommandEntry,
  registry: readonly Manifest[],
  argv: readonly string[],
): Promise<number> {
  const { path, entry, rest } = findCommand(root, argv[0] === "help" ? [...argv.slice(1), "--help"] : argv);
  const command = (await entry.load?.())?.command;
  const flags = rest.includes("--") ? rest.slice(0, rest.indexOf("--")) : rest;
  if (flags.includes("--help") || flags.includes("-h") || (!command && rest.length === 0)) {
    ctx.out(await help(ctx, path, entry, command));
    return 0;
  }
  if (!command) throw new Refusal(`${path} needs a command before ${shown(rest[0] ?? "")}. See \`${path} --help\`.`);
  let args: ReturnType<typeof parseStrictly<Args>>;
  try {
    args = parseStrictly<Args>(rest, { ...command.args, ...COMMON_ARGS });
  } catch (error) {
    throw new Refusal(`${errorText(error)} See \`${path} --help\`.`);
  }
  const folder: unknown = args["state-dir"];
  const here = typeof folder === "string" ? { ...ctx, env: { ...ctx.env, STRAIN_STATE_DIR: folder } } : ctx;
  const words = argv.filter((word, index) => !word.startsWith("--state-dir") && argv[index - 1] !== "--state-dir");
  const code = await command.run({ ctx: here, settings: loadSettings(here), args, registry, words });
  return typeof code === "number" ? code : 0;
}

/** Returns the exit code: 0 done, 1 failed, 2 refused or misused. */
export async function dispatch(
  ctx: Context,
  root: CommandEntry,
  registry: readonly Manifest[],
  argv: readonly string[],
): Promise<number> {
  try {
    return await run(ctx, root, registry, argv);
  } catch (error) {
    // The reader of a pipe, such as `head`, has seen enough.
    if (errorCode(error) === "EPIPE") return 0;
    await message("error", errorText(error));
    return error instanceof Refusal ? 2 : 1;
  }
}
