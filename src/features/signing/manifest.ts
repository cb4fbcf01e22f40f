import type { Manifest } from "../../feature";

export const signing: Manifest = { id: "signing", hooks: {} };
