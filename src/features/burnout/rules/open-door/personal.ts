// The wider net, for a prompt that would be refused. Distress has endless wordings and work has few, so the burden of
// proof is on the refusal. A false match costs little, since the agent is told that the lock holds.
import { isFeeling, isGrave, isGraveAbroad, isInner, isTelling, judgesOneself, namesSomeone } from "./life";
import { clausesOf } from "./text";
import { isSteering, isTechnical, isWork } from "./work";

/** One such clause is enough, whatever work the others ask for. */
function speaksOfAPerson(clause: string): boolean {
  if (judgesOneself(clause) || isGraveAbroad(clause)) return true;
  const someone = namesSomeone(clause);
  if (isTechnical(clause)) return someone && isGrave(clause);
  return isGrave(clause) || (someone && isFeeling(clause)) || (isTelling(clause) && !isWork(clause));
}

/** With `midTalk` the agent may have asked "are you safe?", so a bare "no" is an answer and no nudge. */
export function soundsPersonal(prompt: string, midTalk = false): boolean {
  const clauses = clausesOf(prompt);
  if (clauses.some(speaksOfAPerson)) return true;
  if (clauses.some(isTechnical)) return false;
  if (clauses.some(namesSomeone) && clauses.some(isInner)) return true;
  return !clauses.some(isWork) && (midTalk || !clauses.every(isSteering));
}
