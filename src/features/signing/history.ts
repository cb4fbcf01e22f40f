// What a book says of one agent. A book may be very long, so it is gone through once. Pure.
import { writtenBy } from "./names";
import type { Row, SignRow, StepRow } from "./rows";

export type History = Readonly<{
  signs: readonly SignRow[];
  /** The signs of the session that is signing now. */
  own: readonly SignRow[];
  /** -1 with no numbered sign. */
  highest: number;
  /** What the last seed asked for. */
  seeded: number | undefined;
  /** Numbers that were signed out of order, and so may be held twice. */
  suspects: ReadonlySet<number>;
  /** The name as the book last spelled it. */
  spelling: string | undefined;
}>;

export function historyOf(rows: readonly Row[], agent: string, session: string): History {
  const isAgents = writtenBy(agent);
  const [signs, own]: [SignRow[], SignRow[]] = [[], []];
  const suspects = new Set<number>();
  let highest = -1;
  let holder = "";
  let seeded: number | undefined;
  let spelling: string | undefined;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if ((row?.type !== "boot-sign" && row?.type !== "seed") || !isAgents(row)) continue;
    spelling = row.agent;
    if (row.type === "seed") {
      seeded = row.next;
      continue;
    }
    signs.push(row);
    if (row.session === session) own.push(row);
    if (row.n === undefined) continue;
    if (row.n > highest) {
      highest = row.n;
      holder = row.session;
    } else if (row.n < highest || row.session !== holder) suspects.add(row.n);
  }
  return { signs, own, highest, seeded, suspects, spelling };
}

export type Previous = Readonly<{ sign: SignRow; stamp: StepRow | null }>;

export function previousOf(rows: readonly Row[], { signs }: History, session: string): Previous | null {
  const sign = signs.findLast((row) => row.session !== session);
  if (!sign) return null;
  const stamp = rows.findLast((row): row is StepRow => row.type === "wrap" && row.session === sign.session);
  return { sign, stamp: stamp ?? null };
}
