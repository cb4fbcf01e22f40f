export const DEFAULT_WINDOW = 200_000;
export const LARGE_WINDOW = 1_000_000;

/** First match wins. Null marks models that come in both sizes, so their id proves nothing. */
const HINTS: readonly (readonly [RegExp, number | null])[] = [
  [/\[1m\]|fable|mythos|opus-5|opus-4[-.][78](?!\d)|sonnet-5[-.]6(?!\d)|haiku-5/i, LARGE_WINDOW],
  [/sonnet-5/i, 500_000],
  [/(opus|sonnet)-4[-.]6(?!\d)/i, null],
  [/gemma-4-(31b|26b)/i, 256_000],
  [/gemini/i, 1_048_576],
  [/claude-([23]|instant)|(opus|sonnet|haiku)-4/i, DEFAULT_WINDOW],
];

/** The last answer: a replay asks about one model at every reading. */
let known: Readonly<{ model: string | null; window: number | null }> = { model: null, window: null };

export function hintedWindow(model: string | null): number | null {
  if (model !== known.model) {
    known = { model, window: (model && HINTS.find(([pattern]) => pattern.test(model))?.[1]) || null };
  }
  return known.window;
}

export const isClaude = (model: string | null): boolean => /claude|opus|sonnet|haiku|fable|mythos/i.test(model ?? "");

/** The id without a `[1m]` or date suffix: payloads and logs spell one model differently. */
export const baseModel = (model: string): string => model.toLowerCase().replace(/(-\d{8})?(\[\w+\])?$/, "");

export const sameModel = (a: string | null, b: string | null): boolean =>
  a === b || (a !== null && b !== null && baseModel(a) === baseModel(b));
