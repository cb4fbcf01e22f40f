import type { Edge, Manifest } from "../../feature";

export const rewire = async (_: Edge & { registry: readonly Manifest[] }): Promise<number> => 0;
