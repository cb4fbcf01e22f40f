import type { CommandTable } from "../cli/command";

export const setupCommands: CommandTable = {};
