// Single sessions on the page: the cards of the worst, and the table of all.
import { hostName } from "../../../hosts/registry";
import { clip, percent, plain, tokens } from "../../../voice/format";
import { pastWarning } from "../course";
import { type Audited, worstFirst } from "../summary";
import { counted, day, figure } from "../words";
import { fillCurve } from "./curve";
import { html, type Markup } from "./markup";

/** A row carries its chart, so this bounds the page to a few MB. */
const ROW_LIMIT = 1000;
const NAME_LIMIT = 120;

export const nameOf = (text: string): string => plain(clip(text, NAME_LIMIT));

function facts({ status, endedAt }: Audited, dated: boolean): string {
  const parts = [status.session.slice(0, 8), hostName(status.host), status.model, dated && endedAt && day(endedAt)];
  return parts.flatMap((part) => (part ? nameOf(part) : [])).join(" · ");
}

export function sessionCard(session: Audited): Markup {
  const past = `${figure(pastWarning(session.callsByTier))} of ${counted(session.status.calls, "call")} past Warning`;
  return html`<figure class="card">
    <figcaption><h3>${nameOf(session.project)}</h3><b>${past}</b><small>${facts(session, true)}</small></figcaption>
    ${fillCurve(session)}
  </figure>`;
}

/** `minor` columns are dropped on a narrow screen. */
type Column = Readonly<{
  title: string;
  minor?: true;
  value: (session: Audited) => number | null;
  show: (value: number) => string;
}>;

const NUMBERS: readonly Column[] = [
  { title: "Ended", minor: true, value: ({ endedAt }) => endedAt, show: day },
  { title: "Calls", minor: true, value: ({ status }) => status.calls, show: figure },
  { title: "Boot", minor: true, value: ({ status }) => status.reading.baseline, show: tokens },
  { title: "Peak", value: ({ status }) => status.peakFill, show: percent },
  { title: "Compacted", minor: true, value: ({ cuts }) => cuts.length, show: figure },
  { title: "Past Warning", value: ({ callsByTier }) => pastWarning(callsByTier), show: figure },
];

function row(session: Audited): Markup {
  const cells = NUMBERS.map(({ minor, value, show }) => {
    const number = value(session);
    return html`<td class="number ${minor ? "minor" : ""}" data-value="${number ?? -1}">${number === null ? "–" : show(number)}</td>`;
  });
  return html`<tr><td class="name"><button>${nameOf(session.project)}</button><small>${facts(session, false)}</small></td><td class="spark">${fillCurve(session)}</td>${cells}</tr>`;
}

export function sessionTable(sessions: readonly Audited[]): Markup {
  const heads = NUMBERS.map(
    (column) =>
      html`<th class="number ${column.minor ? "minor" : ""}" aria-sort="${column === NUMBERS.at(-1) ? "descending" : "none"}"><button>${column.title}</button></th>`,
  );
  return html`<div class="card rows"><table>
      <thead><tr><th aria-sort="none"><button>Project</button></th><th class="spark">Fill</th>${heads}</tr></thead>
      <tbody>${worstFirst(sessions).slice(0, ROW_LIMIT).map(row)}</tbody>
    </table></div>
    ${sessions.length > ROW_LIMIT && html`<p class="axis">The worst ${figure(ROW_LIMIT)} of ${figure(sessions.length)} are listed. The figures above count them all.</p>`}
    <dialog><form method="dialog"><button>Close</button></form><figure><figcaption><h3></h3><small></small></figcaption><div></div></figure></dialog>`;
}
