import type { Manifest } from "../../feature";
import { feature, settings } from "./feature";

export const trouble: Manifest = {
  id: "trouble",
  hooks: { tick: true },
  load: async () => ({ feature }),
  settings: async () => ({ settings }),
};
