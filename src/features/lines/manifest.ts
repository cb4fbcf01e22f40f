import type { Manifest } from "../../feature";

export const lines: Manifest = {
  id: "lines",
  hooks: { tick: true },
  load: () => import("./feature"),
  settings: () => import("./file"),
  commands: { lines: { summary: "Show and check your own lines", load: () => import("./command") } },
  checks: async (edge) => (await import("./checks")).checks(edge),
};
