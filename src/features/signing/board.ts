// A book as one entry a session. Pure.
import { asText } from "../../core/json";
import { nameKey } from "./names";
import { hasDebt, isStep, type Row, type SignRow, type StepRow, timeOf } from "./rows";

export type BoardEntry = Readonly<{
  number: number | null;
  agent: string;
  session: string;
  start: number | null;
  state: "working" | "wrapping" | "wrapped" | "not wrapped";
  withDebt: boolean;
  label: string | null;
  continues: string | null;
}>;

/** What this machine knows of a session beyond the book; null for nothing. */
export type Liveness = (session: string) => "running" | "ended" | null;

type Seen = { first: SignRow | StepRow; sign: SignRow | null; stamp: StepRow | null; open: boolean };

export function boardOf(rows: readonly Row[], liveness: Liveness): BoardEntry[] {
  const sessions = new Map<string, Seen>();
  const newest = new Map<string, string>();
  for (const row of rows) {
    if (row.type !== "boot-sign" && !isStep(row)) continue;
    const seen = sessions.get(row.session) ?? { first: row, sign: null, stamp: null, open: false };
    sessions.set(row.session, seen);
    if (row.type === "boot-sign") {
      seen.sign = row;
      newest.set(nameKey(row.agent), row.session);
    } else if (row.type !== "backup") {
      seen.open = row.type === "wrap-start";
      if (row.type === "wrap") seen.stamp = row;
    }
  }
  return Array.from(sessions, ([session, { first, sign, stamp, open }]) => {
    const { agent } = sign ?? first;
    const known = liveness(session);
    // With nothing else to go by, a session is over once its agent has signed another.
    const over = known === null ? (newest.get(nameKey(agent)) ?? session) !== session : known === "ended";
    const unstamped = over ? "not wrapped" : "working";
    return {
      number: sign?.n ?? null,
      agent,
      session,
      start: timeOf(first.ts),
      state: open && !over ? "wrapping" : stamp ? "wrapped" : unstamped,
      withDebt: stamp !== null && hasDebt(stamp),
      label: asText(stamp?.label),
      continues: sign?.continues ?? null,
    };
  });
}
