import { keepLast, type Slice } from "../../core/slice";
import type { DelegationEvent } from "./events";

const KEPT = 16;

export type Routing = Readonly<{
  pausedUntil: number;
  failed: readonly Readonly<{ brief: string; at: number }>[];
  /** The latest sub-agents whose start named a model and a log. */
  started: readonly Readonly<{ model: string; logPath: string }>[];
}>;

export const routingSlice: Slice<Routing, DelegationEvent> = {
  name: "routing",
  version: 1,
  types: ["routing.paused", "routing.resumed", "dispatch.returned", "subagent", "route"],
  initial: { pausedUntil: 0, failed: [], started: [] },
  evolve(state, event) {
    switch (event.type) {
      case "routing.paused":
        return { ...state, pausedUntil: event.until };
      case "routing.resumed":
        return { ...state, pausedUntil: 0 };
      case "dispatch.returned":
        if (event.result !== "failed") return state;
        return { ...state, failed: keepLast(state.failed, { brief: event.brief, at: event.at }, KEPT) };
      case "subagent": {
        const { lifecycle, model, logPath } = event;
        if (lifecycle !== "started" || model === null || logPath === null) return state;
        return { ...state, started: keepLast(state.started, { model, logPath }, KEPT) };
      }
      default:
        return state;
    }
  },
};
