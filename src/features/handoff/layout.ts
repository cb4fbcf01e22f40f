// Fits sections into a number of characters.

export type Section = Readonly<{
  title: string;
  /** Its claim on the room when there is not enough for all. */
  weight: number;
  /** At most `room` characters. */
  body: (room: number) => string;
}>;

const GAP = " […] ";

/** Cuts the middle: a long request often has its point after what was pasted into it. */
export function elide(text: string, room: number): string {
  if (text.length <= room) return text;
  const kept = Math.max(0, room - GAP.length);
  const tail = Math.floor(kept / 3);
  return (text.slice(0, kept - tail) + GAP + text.slice(text.length - tail)).slice(0, room).toWellFormed();
}

/** Each gets what it wants if that is within its share, and the rest is divided among the others. */
export function shareOut(room: number, claims: readonly Readonly<{ wants: number; weight: number }>[]): number[] {
  const shares = claims.map(() => 0);
  let left = Math.max(0, room);
  let weights = claims.reduce((sum, { weight }) => sum + weight, 0);
  const modestFirst = [...claims.entries()].sort(([, a], [, b]) => a.wants / a.weight - b.wants / b.weight);
  for (const [index, { wants, weight }] of modestFirst) {
    const share = Math.min(wants, Math.floor((left * weight) / weights));
    shares[index] = share;
    left -= share;
    weights -= weight;
  }
  return shares;
}

/** As many items as fit, and a count of the others. */
export function listed(items: readonly string[], room: number): string {
  const all = items.map((item) => `- ${item}`).join("\n");
  if (all.length <= room) return all;
  const lines: string[] = [];
  const rest = (shown: number): string => (shown < items.length ? `\n(${items.length - shown} more)` : "");
  let size = 0;
  for (const item of items) {
    const line = `- ${item}`;
    if (size + line.length + rest(lines.length + 1).length > room) break;
    size += line.length + 1;
    lines.push(line);
  }
  return (lines.join("\n") + rest(lines.length)).trimStart().slice(0, room);
}

export function layOut(head: string, sections: readonly Section[], limit: number): string {
  const headings = sections.map(({ title }) => `\n\n## ${title}\n`);
  const room = limit - head.length - headings.join("").length;
  const claims = sections.map(({ body, weight }) => ({ wants: body(limit).length, weight }));
  const shares = shareOut(room, claims);
  return head + sections.map(({ body }, index) => headings[index] + body(shares[index] ?? 0)).join("");
}
