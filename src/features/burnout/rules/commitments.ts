// Contracts and sprints: promises made in a calm hour, which cannot be undone in a weak one.
import { CONTRACT_FIELDS, type Contract, type ContractField, type Sprint, type Term } from "./events";
import { DAY } from "./time";

export const COOLING_OFF = 7 * DAY;
export const SPRINT_DAYS = 21;

export const CONTRACT_RANGES: Readonly<Record<ContractField, readonly [number, number]>> = {
  lockoutIndex: [40, 65],
  stopBy: [16, 23],
  maxDailyHours: [1, 8],
};

/** The contract with every loosening that is due applied. */
export function contractAt(contract: Contract, now: number): Contract {
  const terms: Partial<Record<ContractField, Term>> = {};
  for (const field of CONTRACT_FIELDS) {
    const term = contract[field];
    if (!term) continue;
    if (!term.next || now < term.next.from) terms[field] = term;
    else if (term.next.value !== null) terms[field] = { value: term.next.value, next: null };
  }
  return terms;
}

/** A null lifts a term. Asking again for a loosening that is already waiting keeps its date. */
export function amend(
  contract: Contract,
  wanted: Readonly<Partial<Record<ContractField, number | null>>>,
  now: number,
): Contract {
  const terms = { ...contractAt(contract, now) };
  for (const field of CONTRACT_FIELDS) {
    const [term, value] = [terms[field], wanted[field]];
    if (value === undefined) continue;
    if (value !== null && (!term || value <= term.value)) terms[field] = { value, next: null };
    else if (term && term.next?.value !== value) terms[field] = { ...term, next: { value, from: now + COOLING_OFF } };
  }
  return terms;
}

export type Phase = "sprint" | "recovery" | null;

export const recoveryEnd = ({ start, until, cancelAt }: Sprint): number =>
  Math.min(until + (until - start) / 2, cancelAt ?? Number.POSITIVE_INFINITY);

export function phaseOf(sprint: Sprint | null, now: number): Phase {
  if (!sprint || now >= recoveryEnd(sprint)) return null;
  return now < sprint.until ? "sprint" : "recovery";
}
