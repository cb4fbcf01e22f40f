import type { Dispatches } from "../dispatches";

export const dispatches: Dispatches = { defaultType: "default" };
