// One session's fill curve. Shapes are SVG stretched to their box, and words are HTML, so that both fit any width.

import { tenths } from "../../../core/statistics";
import type { Ladder, Proposal } from "../../../core/tier";
import { percent } from "../../../voice/format";
import { type Point, pointsOf } from "../course";
import type { Cut } from "../examine";
import type { Audited } from "../summary";
import { counted, figure } from "../words";
import { html, type Markup } from "./markup";

/** More marks than this would cover the curve. */
const MARKS = 60;
/** The share of the width, in per cent, that a label needs to its left. */
const LABEL_ROOM = 11;

type Run = { tier: Proposal; corners: (readonly [x: number, y: number])[] };

/** Each point's tier holds until the next. A gap in the readings breaks the line. */
function runsOf(curve: readonly Point[], x: (call: number) => number, end: number): Run[] {
  const runs: Run[] = [];
  let broken = true;
  for (const [call, fill, tier] of [...curve, [end, null, "UNMEASURED"] as const]) {
    const open = broken ? undefined : runs.at(-1);
    const level = fill === null ? open?.corners.at(-1)?.[1] : tenths(100 - Math.min(100, fill));
    const corner = [x(call), level ?? 100] as const;
    open?.corners.push(corner);
    if (fill !== null && open?.tier !== tier) runs.push({ tier, corners: [corner] });
    broken = fill === null;
  }
  return runs;
}

function shapes({ tier, corners }: Run): Markup {
  const line = corners.join(" ");
  return html`<g class="${tier}"><polygon points="${corners[0]?.[0] ?? 0},100 ${line} ${corners.at(-1)?.[0] ?? 0},100"/><polyline points="${line}"/></g>`;
}

function cutMark({ call, trigger, notice }: Cut, x: (call: number) => number, labelled: boolean): Markup {
  const cause = { auto: "Automatic compaction", manual: "Manual compaction", unknown: "Compaction" }[
    trigger ?? "unknown"
  ];
  const title = `${cause} at call ${figure(call)}${notice === null ? "" : `, ${counted(notice, "call")} after Danger`}`;
  const from = x(call - (notice ?? 0));
  const label =
    trigger === "manual"
      ? html`<span>manual</span>`
      : html`${figure(notice ?? 0)}<span> ${notice === 1 ? "call" : "calls"}</span>`;
  return html`<i class="cut ${trigger}" style="left:${from}%;width:${tenths(x(call) - from)}%" title="${title}">${labelled && html`<b>${label}</b>`}</i>`;
}

/** The bands come from the page's `--mid` to `--danger`. */
export const bandVariables = (caps: Ladder): string =>
  Object.entries(caps)
    .map(([name, cap]) => `--${name}:${cap}%`)
    .join(";");

export function fillCurve(session: Audited): Markup {
  const { cuts, wraps, status } = session;
  const x = (call: number): number => tenths(Math.min(100, (call / Math.max(1, status.calls)) * 100));
  const peak = status.peakFill === null ? "no reading" : `peak ${percent(status.peakFill)}`;
  const label = `Fill over ${counted(status.calls, "call")}: ${peak}, ${counted(cuts.length, "compaction")}`;
  const shown = cuts.filter((_, index) => index % Math.ceil(cuts.length / MARKS) === 0);
  return html`<div class="curve" role="img" aria-label="${label}" data-end="call ${figure(status.calls)}">
    <svg viewBox="0 0 100 100" preserveAspectRatio="none">${runsOf(pointsOf(session), x, Math.max(1, status.calls)).map(shapes)}</svg>
    ${shown.map((cut, index) => cutMark(cut, x, index === 0 || x(cut.call - (shown[index - 1]?.call ?? 0)) >= LABEL_ROOM))}
    ${wraps.map(({ call }) => html`<i class="wrap" style="left:${x(call)}%" title="Wrap at call ${figure(call)}"></i>`)}
  </div>`;
}
