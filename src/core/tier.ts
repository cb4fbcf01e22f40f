export const TIERS = ["Healthy", "Mid", "High", "Warning", "Danger"] as const;
export const UNMEASURED = "UNMEASURED";

export type Tier = (typeof TIERS)[number];
export type Proposal = Tier | typeof UNMEASURED;

/** The percentages at which a line reaches each tier. */
export type Ladder = Readonly<{ mid: number; high: number; warning: number; danger: number }>;

/** UNMEASURED and no tier at all rank below Healthy. */
export const rank = (tier: Proposal | null): number => TIERS.indexOf(tier as Tier);

export const atLeast = (tier: Proposal | null, floor: Tier): boolean => rank(tier) >= rank(floor);

export function tierOn(ladder: Ladder, used: number, whole: number): Tier {
  // Cross-multiplied, so a reading exactly on a threshold is not lost to rounding.
  const reaches = (percent: number): boolean => used * 100 >= percent * whole;
  if (reaches(ladder.danger)) return "Danger";
  if (reaches(ladder.warning)) return "Warning";
  if (reaches(ladder.high)) return "High";
  return reaches(ladder.mid) ? "Mid" : "Healthy";
}

export const parseTier = (text: string): Proposal | null =>
  ([...TIERS, UNMEASURED] as const).find((tier) => tier.toLowerCase() === text.trim().toLowerCase()) ?? null;
