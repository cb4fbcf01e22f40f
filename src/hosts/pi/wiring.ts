import { join } from "node:path";
import type { Wiring } from "../wiring";

export const piWiring: Wiring = {
  id: "pi",
  name: "pi",
  program: "pi",
  protocol: "generic",
  folder: ({ ctx, project }) =>
    project === null ? ctx.env.PI_CODING_AGENT_DIR || join(ctx.home, ".pi", "agent") : join(project, ".pi"),
  config: null,
  extension: { file: join("extensions", "strain.js"), source: "pi/strain.js" },
};
