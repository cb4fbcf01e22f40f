import type { CoreEvent } from "../../core/events";
import { sameModel } from "../../core/models";
import type { Note } from "../../core/outcome";
import { isUnattended, wasSaid } from "../../core/session";
import type { Draft } from "../../core/slice";
import { defineFeature, type Gathering, type Turn } from "../../feature";
import { type Product, productOf } from "../../hosts/product";
import { clip, plain, tokens } from "../../voice/format";
import { readCalibrations } from "./records";
import { type Calibration, faultOf, outranks, type Ruling, ruleOf } from "./rule";
import { settings } from "./settings";

/** Marks a session that `strain models` leaves out. */
export const UNLISTED = "models.unlisted";

/** `records` is null when they were not read. */
type Gathered = Readonly<{
  records: readonly Calibration[] | null;
  product: Product;
  maxDays: number;
  unlisted: boolean;
}>;

function gather(input: Gathering<undefined>): Gathered {
  const { ctx, session, moment, assessment } = input;
  // Most hosts report their window, and then a tick has no need to open anything.
  const needless = moment.agent !== null || (moment.point === "tick" && outranks(assessment.reading));
  return {
    records: needless ? null : readCalibrations(ctx),
    product: productOf(input, session.identity),
    maxDays: input.settings.get(settings.maxDays),
    unlisted: input.settings.get(settings.noModelLog),
  };
}

const rulingOf = ({
  gathered: { records, product, maxDays },
  session,
  now,
}: Turn<undefined, Gathered>): Ruling | null =>
  records?.length || (records && session.gauge.calibrated)
    ? ruleOf(records, product, session.gauge.model, { now, maxDays })
    : null;

const named = ({ product, model }: Calibration): string =>
  plain(clip([product, model].filter(Boolean).join(" · "), 200));

function complaints(
  turn: Turn<undefined, Gathered>,
  { match, rivals, modelless }: Ruling,
): [topic: string, text: string][] {
  const { reading } = turn.assessment;
  const fallback = `The window falls back to ${tokens(reading.window)} (${reading.windowSource}).`;
  const fault = match && faultOf(match, { now: turn.now, maxDays: turn.gathered.maxDays });
  const found: [string, string][] = [];
  if (match && fault)
    found.push([`calibration:${named(match)}`, `CALIBRATION NOT USED for ${named(match)}: ${fault}. ${fallback}`]);
  if (rivals[0]) {
    const text = `CALIBRATION NOT USED: this host is unknown, and ${rivals.length} products have a record for its model.`;
    found.push([`calibration:rivals ${named(rivals[0])}`, `${text} ${fallback}`]);
  }
  if (modelless.length > 0 && !match)
    found.push(["calibration-modelless", "a calibration names no model, so it is never applied."]);
  return found;
}

export const feature = defineFeature<undefined, Draft, Gathered>({
  gather,
  observe(turn) {
    const { model, calibrated } = turn.session.gauge;
    const events: Draft[] = turn.gathered.unlisted ? [{ type: UNLISTED, key: UNLISTED }] : [];
    const ruling = rulingOf(turn);
    if (ruling === null || model === null) return events;
    const applied = calibrated && sameModel(calibrated.model, model) ? calibrated.size : null;
    const change: CoreEvent = { type: "window.calibrated", size: ruling.size, model };
    return ruling.size === applied ? events : [...events, change];
  },
  decide(turn) {
    const { session, assessment, command } = turn;
    const ruling = rulingOf(turn);
    // Before the first reading, the host may yet report its window.
    if (ruling === null || session.gauge.reading === null || outranks(assessment.reading)) return {};
    const ask = (): string =>
      isUnattended(session) ? "" : ` Tell the user; this shows what to renew: ${command("calibrate", "--show")}`;
    const notes = complaints(turn, ruling)
      .filter(([what]) => !wasSaid(session, what))
      .map(([what, text]): Note => {
        const said: CoreEvent = { type: "said", what };
        return { to: "agent", text: `strain: ${text}${ask()}`, said: [said] };
      });
    return { notes };
  },
});
