export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const tenths = (value: number): number => Math.round(value * 10) / 10;

export const present = (values: readonly (number | null)[]): number[] => values.filter((value) => value !== null);

/** The value that this share of the values does not exceed. Always one that was really seen; null for none. */
export const quantile = (values: readonly number[], share: number): number | null =>
  values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(values.length * share) - 1)] ?? null;

export const median = (values: readonly number[]): number | null => quantile(values, 0.5);
