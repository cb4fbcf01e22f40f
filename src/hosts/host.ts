import type { Context, Env } from "../context";
import type { EventOf } from "../core/events";
import type { Json } from "../core/json";
import type { Entry, Moment, Point } from "../core/moment";
import type { Channel, Reply } from "../core/outcome";

export type Emit = (entry: Entry) => void;

/** Turns a host's log into entries, a line at a time. */
export type LogReader = Readonly<{
  /** Returns false for a line that is not a whole row. */
  line: (text: string) => boolean;
  /** Called at the end of the bytes available. Returns what the next reader needs to go on from here: small JSON. */
  finish: () => Json;
}>;

export type LogFormat = Readonly<{
  /** Whether a row near the head of a file shows it to be this host's. */
  recognises: (row: Json) => boolean;
  /** `memory` is what an earlier reader's `finish` gave, or empty at the start of a file. */
  reader: (memory: Json, emit: Emit) => LogReader;
  /** The folders under which the host keeps its logs, and the names of those of main conversations. */
  folders: (ctx: Context) => readonly string[];
  isMainLog: (path: string) => boolean;
}>;

export type CompactionPoint = Omit<EventOf<"compaction.point">, "type" | "key">;

export type CompactionFacts = Readonly<{
  version: string | null;
  model: string | null;
  window: number;
  /** The auto-compact window, where a status line has revealed it. */
  autocompactWindow: number | null;
}>;

/** Pure: the host's settings are already inside it. */
export type CompactionRule = (facts: CompactionFacts) => CompactionPoint;

export type Host = Readonly<{
  id: string;
  name: string;
  /** The host's event names, and the entry point that each belongs to. */
  events: Readonly<Record<string, Point>>;
  recognises: (payload: Json, env: Env) => boolean;
  /** Null for a payload without a session. */
  moment: (payload: Json, point: Point, env: Env) => Moment | null;
  channel: (moment: Moment) => Channel;
  reply: (moment: Moment, reply: Reply) => Json;
  log: LogFormat | null;
  /** With no context, as in a replay, the host's default settings apply. */
  compactionRule: (here: Readonly<{ ctx: Context; cwd: string | null }> | null) => CompactionRule;
  /** A sub-agent's hooks look like the main agent's, and only their place between a dispatch's hooks tells them apart. */
  hidesSubAgents?: boolean;
  /** The variable that names the session in the agent's shell. An untrusted one is used only for a known session. */
  sessionVariable?: Readonly<{ name: string; trusted: boolean }>;
  /** Makes variables visible in the agent's shell, where the host has a way. Called at start. */
  exportToShell?: (ctx: Context, variables: Readonly<Record<string, string>>) => void;
}>;

export const NO_POINT: CompactionPoint = { expected: null, source: "host-rule" };

/** Reads the host's settings only if the rule is really asked, which on most hooks it is not. */
export function lazyRule(host: Pick<Host, "compactionRule">, ctx: Context, cwd: string | null): CompactionRule {
  let rule: CompactionRule | undefined;
  return (facts) => {
    rule ??= host.compactionRule({ ctx, cwd });
    return rule(facts);
  };
}
