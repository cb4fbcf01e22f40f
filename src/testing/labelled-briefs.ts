// Scores the classifier on a labelled set, with the dearest model asked for, so that any move down counts.
import { readFileSync } from "node:fs";
import { classify } from "../features/routing/classify/classify";
import { routeOf } from "../features/routing/route";

export type Labelled = Readonly<{ label: "small" | "medium" | "hard" | "risky"; brief: string; moved: boolean }>;

export const scored = (path: string): Labelled[] =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => {
      const { label, brief } = JSON.parse(line);
      const ladder = { target: (tier) => tier, rank: (model) => ["small", "mid", "frontier"].indexOf(model) };
      const task = classify({ prompt: brief, description: "", type: null });
      const clear = { pinned: false, inherits: false, paused: false, retry: false, limited: false };
      const { outcome } = routeOf({ task, ladder, asked: "frontier", canRewrite: true, ...clear });
      return { label, brief, moved: outcome === "switched" };
    });
