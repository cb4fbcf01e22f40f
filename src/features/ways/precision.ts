// Which ways keep firing in sessions that are about something else.

const ACTIVE_SHARE = 0.15;
const CROSS_CUTTING_SPREAD = 4;

export type Precision = Readonly<{
  way: string;
  sessions: number;
  /** Sessions in which its family was not active. */
  offTarget: number;
  irrelevance: number;
  /** How many different families led those sessions. */
  spread: number;
  flag: "mis-targeted" | "cross-cutting" | "low-n" | "ok";
}>;

export type Limits = Readonly<{ minSessions: number; flagThreshold: number }>;

/** A way with no parent is a family of its own. */
const familyOf = (id: string): string => (id.includes("/") ? id.slice(0, id.lastIndexOf("/")) : id);

/** The top one comes first. */
function activeFamilies(ways: readonly string[]): string[] {
  return [...Map.groupBy(ways, familyOf)]
    .sort(([a, inA], [b, inB]) => inB.length - inA.length || (a < b ? -1 : 1))
    .filter(([, { length }], rank) => rank === 0 || length / ways.length >= ACTIVE_SHARE)
    .map(([family]) => family);
}

function flagOf(sessions: number, irrelevance: number, spread: number, limits: Limits): Precision["flag"] {
  if (sessions < limits.minSessions) return "low-n";
  if (irrelevance <= limits.flagThreshold) return "ok";
  return spread >= CROSS_CUTTING_SPREAD ? "cross-cutting" : "mis-targeted";
}

const ORDER: readonly Precision["flag"][] = ["mis-targeted", "cross-cutting", "ok", "low-n"];

/** Takes the ids that fired in each session. The worst come first. */
export function precisionOf(sessions: readonly (readonly string[])[], limits: Limits): Precision[] {
  const sightings = sessions.flatMap((fired) => {
    const ways = [...new Set(fired)];
    const active = activeFamilies(ways);
    return ways.map((way) => ({ way, top: active[0], off: !active.includes(familyOf(way)) }));
  });
  const rows = Array.from(
    Map.groupBy(sightings, ({ way }) => way),
    ([way, seen]): Precision => {
      const off = seen.filter((one) => one.off);
      const [irrelevance, spread] = [off.length / seen.length, new Set(off.map(({ top }) => top)).size];
      const flag = flagOf(seen.length, irrelevance, spread, limits);
      return { way, sessions: seen.length, offTarget: off.length, irrelevance, spread, flag };
    },
  );
  return rows.sort(
    (a, b) =>
      ORDER.indexOf(a.flag) - ORDER.indexOf(b.flag) || b.irrelevance - a.irrelevance || (a.way < b.way ? -1 : 1),
  );
}
