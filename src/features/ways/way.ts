export const SCOPES = ["agent", "subagent", "teammate"] as const;
export type Scope = (typeof SCOPES)[number];

export const REGEX_LANES = ["pattern", "commands", "files"] as const;
export type RegexLane = (typeof REGEX_LANES)[number];

export type Trigger = Readonly<
  | { type: "session-start" | "after-compaction" }
  | { type: "context-threshold"; threshold: number }
  | { type: "file-exists"; path: string }
>;

/** How a way came to fire. */
export type Lane = "meaning" | RegexLane | Trigger["type"] | "postcheck" | "show";

/** What a way's frontmatter says. */
export type Rules = Readonly<
  Partial<Record<RegexLane, string>> & {
    description: string;
    vocabulary: string;
    strict?: true;
    trigger?: Trigger;
    signals?: readonly string[];
    scopes: readonly Scope[];
    project?: string;
    /** The fraction of the window that must pass before it shows again. */
    refire: number;
    macro?: "prepend" | "append";
  }
>;

/** An error keeps the way from loading. */
export type Problem = Readonly<{ level: "error" | "warning"; line: number; message: string }>;

export type Origin = "project" | "user" | "agent-ways" | "shipped";

export type Place = Readonly<{
  id: string;
  origin: Origin;
  /** Null for a shipped way. */
  file: string | null;
  postcheck: boolean;
}>;

export type Way = Place & Readonly<{ rules: Rules }>;

export type Hit = Readonly<{
  way: Way;
  lane: Lane;
  /** Only matches by meaning have one. */
  score: number | null;
  /** For dry runs. It may quote the prompt, so it is never stored. */
  because: string;
}>;

/** Characters that one hook carries. */
export const BUDGET = 10_000;

export const isBelow = (id: string, ancestor: string): boolean => id.startsWith(`${ancestor}/`);
