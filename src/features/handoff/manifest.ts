import type { Manifest } from "../../feature";
import { feature, settings } from "./feature";

export const handoff: Manifest = {
  id: "handoff",
  hooks: { start: true, prompt: true, tick: true },
  // Nearly every hook asks only whether a note is due, and that costs less than loading a module.
  load: async () => ({ feature }),
  settings: async () => ({ settings }),
  commands: {
    handoff: { summary: "Write a hand-off note from the transcript and git", load: () => import("./command") },
  },
};
