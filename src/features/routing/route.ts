// Whether a dispatch moves down. Pure.
import type { Classified } from "./classify/classify";
import type { Hold, Route } from "./events";
import type { Ladder } from "./ladder";

export type Situation = Readonly<{
  task: Classified;
  ladder: Ladder;
  asked: string | null;
  pinned: boolean;
  inherits: boolean;
  canRewrite: boolean;
  paused: boolean;
  /** The same brief failed a moment ago. */
  retry: boolean;
  /** The tier's model hit a usage limit within the last hour. */
  limited: boolean;
}>;

function outcomeOf(holds: readonly Hold[], needless: boolean): Route["outcome"] {
  if (holds.includes("PAUSED")) return "baseline";
  if (holds.includes("HELD_HOST")) return "observed";
  if (holds.length > 0) return "held";
  return needless ? "kept" : "switched";
}

export function routeOf({ task, ladder, asked, ...facts }: Situation): Route {
  const to = ladder.target(task.tier);
  const [fromRank, toRank] = [ladder.rank(asked), ladder.rank(to)];
  const needless = fromRank !== null && toRank !== null && toRank >= fromRank;
  const reasons: readonly (readonly [Hold, boolean])[] = [
    ["PAUSED", facts.paused],
    ["HELD_HOST", !facts.canRewrite],
    ["HELD_RISK", task.risks.length > 0],
    ["HELD_COMPLEX", task.class === "COMPLEX"],
    ["HELD_TOO_LONG", task.truncated],
    ["HELD_UNSURE", !task.confident],
    ["HELD_RETRY", facts.retry],
    ["HELD_PINNED", facts.pinned && !needless],
    ["HELD_INHERITS", facts.inherits && !needless],
    ["HELD_NO_TARGET", facts.canRewrite && to === null],
    ["HELD_UNKNOWN_MODEL", facts.canRewrite && fromRank === null],
    ["CREDIT_HELD", facts.limited && !needless],
  ];
  const holds = reasons.flatMap(([hold, applies]) => (applies ? hold : []));
  const { confident, tier, signals, risks } = task;
  const outcome = outcomeOf(holds, needless);
  return { class: task.class, confident, tier, from: asked, to, outcome, holds, signals, risks };
}
