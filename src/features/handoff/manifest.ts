import type { Manifest } from "../../feature";

export const handoff: Manifest = { id: "handoff", hooks: {} };
