// Claude Code's status line payload.
import { asCount, asName, asObject, asText, type Json } from "../../core/json";

export type StatusPayload = Readonly<{
  session: string;
  cwd: string | null;
  version: string | null;
  model: string | null;
  window: number | null;
  /** Null until the first reply. */
  used: number | null;
  /** `used` in per cent of the auto-compact window, rounded. */
  share: number | null;
}>;

export function statusPayload(payload: Json): StatusPayload | null {
  const session = asName(payload.session_id);
  if (session === null) return null;
  const context = asObject(payload.context_window);
  const usage = asObject(context.current_usage);
  const parts = [usage.input_tokens, usage.cache_creation_input_tokens, usage.cache_read_input_tokens];
  return {
    session,
    cwd: asText(asObject(payload.workspace).project_dir) ?? asText(payload.cwd),
    version: asName(payload.version),
    model: asName(asObject(payload.model).id),
    window: asCount(context.context_window_size),
    used: parts.reduce<number>((sum, part) => sum + (asCount(part) ?? 0), 0) || null,
    share: asCount(context.used_percentage),
  };
}

/** From these shares on, rounding leaves the window uncertain by at most 5% and 2%. */
const [ROUGH_SHARE, FINE_SHARE] = [20, 50];

/** The test of whether a size could have given this share. Null when the payload shows nothing. */
export function fitsShare({ used, share }: StatusPayload): ((size: number) => boolean) | null {
  // The host stops the share at 100.
  if (used === null || share === null || share >= 100) return null;
  return (size) => Math.round((used / size) * 100) === share;
}

/** The auto-compact window, if the rounded share determines it: people and the host choose round sizes. */
export function revealedWindow(payload: StatusPayload): number | null {
  const { used, share, window } = payload;
  const fits = fitsShare(payload);
  if (!fits || !used || !window || share === null || share < ROUGH_SHARE) return null;
  if (fits(window)) return window;
  const nearest = (step: number): number => Math.round((used * 100) / share / step) * step;
  const round = nearest(10_000);
  const alone = fits(round) && !fits(round - 10_000) && !fits(round + 10_000);
  const size = alone ? round : share >= FINE_SHARE ? [100_000, 10_000, 1000].map(nearest).find(fits) : undefined;
  return size !== undefined && size < window ? size : null;
}
