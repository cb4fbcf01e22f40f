import type { Manifest } from "../../feature";

export const report: Manifest = { id: "report", hooks: {} };
