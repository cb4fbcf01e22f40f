export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const tenths = (value: number): number => Math.round(value * 10) / 10;

/** To one decimal place; null where there is no whole. */
export const percentOf = (part: number, whole: number): number | null =>
  whole === 0 ? null : Math.round((part / whole) * 1000) / 10;

export const present = (values: readonly (number | null)[]): number[] => values.filter((value) => value !== null);

/** The value that this share of the values does not exceed. Always one that was really seen; null for none. */
export const quantile = (values: readonly number[], share: number): number | null =>
  values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(values.length * share) - 1)] ?? null;

/** Of an even number of values, the lower of the middle two. */
export const median = (values: readonly number[]): number | null => quantile(values, 0.5);

/** Of an even number of values, halfway between the middle two. */
export function interpolatedMedian(values: readonly number[]): number | null {
  const middle = values.toSorted((a, b) => a - b).slice((values.length - 1) >> 1, (values.length >> 1) + 1);
  return middle.length === 0 ? null : sum(middle) / middle.length;
}
