/** The command was misused or its input is not acceptable, and nothing was written. Exits 2. Name the cause and the next step. */
export class Refusal extends Error {}

/** The command could not do its work. Exits 1. */
export class Failure extends Error {}
