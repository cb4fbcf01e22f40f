import type { Manifest } from "../../feature";

export const lines: Manifest = { id: "lines", hooks: {} };
