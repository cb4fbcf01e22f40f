import type { Manifest } from "../../feature";

export const audit: Manifest = { id: "audit", hooks: {} };
