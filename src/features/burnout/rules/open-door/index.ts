// The prompts that pass a lockout.
import { showsDistress } from "./crisis";

export { type Talk, talkIn } from "./personal";
export { showsDistress };

export type Door = "distress" | "prefix";

export function doorFor(prompt: string): Door | null {
  if (showsDistress(prompt)) return "distress";
  return /^\s*(bg|burnout)[:：]/i.test(prompt) ? "prefix" : null;
}
