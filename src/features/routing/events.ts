// The events of routing and of the tree. Of a brief they keep only a hash, by which a retry and a log are matched to it.

export type TaskClass = "TRIVIAL" | "SIMPLE" | "MEDIUM" | "COMPLEX";
export type ModelTier = "small" | "mid" | "frontier";

export type Hold =
  | "PAUSED"
  | "HELD_RISK"
  | "HELD_COMPLEX"
  | "HELD_UNSURE"
  | "HELD_TOO_LONG"
  | "HELD_RETRY"
  | "HELD_PINNED"
  | "HELD_INHERITS"
  | "HELD_UNKNOWN_MODEL"
  | "HELD_NO_TARGET"
  | "HELD_HOST"
  | "CREDIT_HELD";

export type Returned = "ended" | "launched" | "failed" | "declined";

type Call = Readonly<{ key?: string; call: string | null; brief: string }>;

export type Route = Readonly<{
  class: TaskClass;
  confident: boolean;
  tier: ModelTier;
  /** The model asked for, and the tier's. */
  from: string | null;
  to: string | null;
  /** `kept`: the model asked for was no dearer than the tier's. */
  outcome: "switched" | "kept" | "held" | "baseline" | "observed";
  holds: readonly Hold[];
  signals: readonly string[];
  risks: readonly string[];
}>;

export type DelegationEvent = Readonly<
  | ({ type: "dispatch"; agentType: string | null; model: string | null; by: string | null } & Call)
  | ({ type: "dispatch.returned"; result: Returned } & Call)
  | {
      type: "subagent";
      id: string;
      agentType: string | null;
      lifecycle: "started" | "stopped" | "failed";
      logPath: string | null;
      model: string | null;
    }
  | ({ type: "route" } & Call & Route)
  | { type: "routing.paused"; until: number }
  | { type: "routing.resumed" }
>;

export const RETRY_WINDOW = 10 * 60_000;
