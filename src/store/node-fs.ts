/** For modules that every tick imports. Loading `node:fs` would take a twentieth of its time, and most ticks can do without. */
export const fs = (): typeof import("node:fs") => require("node:fs");
