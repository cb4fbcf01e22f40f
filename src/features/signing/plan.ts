// What one sign adds to a book. Pure.
import {
  type Agent,
  agentsOfBook,
  akaOf,
  type Renaming,
  type Resolved,
  rename,
  resolveName,
  without,
  writtenBy,
} from "./names";
import { type Clash, clashesOf, type Numbering, pickNumber } from "./numbers";
import { missingSteps, type Pages, type Row, type SeedRow, type SignRow, type StepRow, stampOf } from "./rows";

export type SignRequest = Numbering &
  Renaming &
  Readonly<{
    typed: string;
    /** The session's log already knows of a sign in this book. If not, a row that is there is this sign's first try. */
    again: boolean;
    /** Wrap steps that belong in the book. */
    owed: readonly StepRow[];
    now: number;
  }>;

export type Previous = Readonly<{ sign: SignRow; stamp: StepRow | null }>;

export type SignPlan = Resolved &
  Readonly<{
    append: readonly Row[];
    aka: readonly string[];
    number: number | null;
    continues: string | null;
    /** How many of the owed steps were missing. */
    late: number;
    previous: Previous | null;
    clashes: readonly Clash[];
    skipped: readonly number[];
  }>;

function previousOf(rows: readonly Row[], signs: readonly SignRow[], session: string): Previous | null {
  const sign = signs.findLast((row) => row.session !== session);
  if (!sign) return null;
  const stamp = rows.findLast((row): row is StepRow => row.type === "wrap" && row.session === sign.session);
  return { sign, stamp: stamp ?? null };
}

export function planSign({ rows, skipped }: Pages, registered: readonly Agent[], request: SignRequest): SignPlan {
  const { session, seed } = request;
  const declared = agentsOfBook(rows);
  const agents = [...declared, ...registered];
  const resolved = resolveName(agents, request.typed);
  const isOwn = writtenBy(resolved.name);
  const signs = rows.filter((row): row is SignRow => row.type === "boot-sign" && isOwn(row));
  const seeded = rows.findLast((row): row is SeedRow => row.type === "seed" && isOwn(row));
  // The predecessor counts by exact spelling, so the book's own is kept.
  const agent = (signs.at(-1) ?? seeded)?.agent ?? resolved.name;
  const aka = rename(agents, rows, agent, request);
  const { n, continues } = pickNumber(signs, seeded?.next, request);

  const ts = stampOf(request.now);
  const inBook = akaOf(declared, agent);
  const [added, dropped] = [without(request.aka, [agent, ...inBook]), without(inBook, aka)];
  const sign: SignRow = { type: "boot-sign", ts, session, agent, n, continues, as: resolved.as };
  const last = signs.findLast((row) => row.session === session);
  const isRetry = !request.again && last !== undefined && last.n === n && last.as === sign.as;
  const late = missingSteps(rows, request.owed);
  const append: Row[] = [...late];
  if (added.length + dropped.length > 0)
    append.push({ type: "names", ts, agent, aka: added, ...(dropped.length > 0 && { dropped }) });
  if (seed !== null) append.push({ type: "seed", ts, agent, next: seed });
  if (!isRetry) append.push(sign);
  return {
    ...resolved,
    name: agent,
    append,
    aka,
    number: n ?? null,
    continues: continues ?? null,
    late: late.length,
    previous: previousOf(rows, signs, session),
    clashes: clashesOf(signs),
    skipped,
  };
}
