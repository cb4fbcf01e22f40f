// What one sign adds to a book. Pure.
import { historyOf, type Previous, previousOf } from "./history";
import { type Agent, agentsOfBook, akaOf, type Renaming, type Resolved, rename, resolveName, without } from "./names";
import { type Clash, clashesOf, type Numbering, pickNumber } from "./numbers";
import { missingSteps, type Pages, type Row, type SignRow, type StepRow, stampOf } from "./rows";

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

export function planSign({ rows, skipped }: Pages, registered: readonly Agent[], request: SignRequest): SignPlan {
  const { session, seed } = request;
  const declared = agentsOfBook(rows);
  const agents = [...declared, ...registered];
  const resolved = resolveName(agents, request.typed);
  const history = historyOf(rows, resolved.name, session);
  // The predecessor counts by exact spelling, so the book's own is kept.
  const agent = history.spelling ?? resolved.name;
  const aka = rename(agents, rows, agent, request);
  const { n, continues } = pickNumber(history, request);

  const ts = stampOf(request.now);
  const inBook = akaOf(declared, agent);
  const [added, dropped] = [without(request.aka, [agent, ...inBook]), without(inBook, aka)];
  const sign: SignRow = { type: "boot-sign", ts, session, agent, n, continues, as: resolved.as };
  const last = history.own.at(-1);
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
    previous: previousOf(rows, history, session),
    clashes: clashesOf(history),
    skipped,
  };
}
