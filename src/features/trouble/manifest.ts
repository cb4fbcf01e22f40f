import type { Manifest } from "../../feature";

export const trouble: Manifest = { id: "trouble", hooks: {} };
