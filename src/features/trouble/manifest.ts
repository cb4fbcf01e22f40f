import type { Manifest } from "../../feature";

export const trouble: Manifest = {
  id: "trouble",
  hooks: { tick: true },
  load: () => import("./feature"),
  settings: () => import("./feature"),
};
