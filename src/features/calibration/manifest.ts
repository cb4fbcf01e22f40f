import type { Manifest } from "../../feature";

export const calibration: Manifest = { id: "calibration", hooks: {} };
