// The wider net, for a prompt that would be refused. Distress has endless wordings and work has few, so the burden of
// proof is on the refusal. A false match costs little, since the agent is told that the lock holds.
import { isFeeling, isGrave, isGraveAbroad, isInner, isRemark, isTelling, judgesOneself, namesSomeone } from "./life";
import { clausesOf, ownWords } from "./text";
import { isPlainlyWork, isSteering, isTechnical, isWork } from "./work";

/** One such clause is enough, whatever work the others ask for. */
function speaksOfAPerson(clause: string): boolean {
  if (judgesOneself(clause) || isGraveAbroad(clause)) return true;
  const someone = namesSomeone(clause);
  if (isTechnical(clause)) return someone && isGrave(clause);
  if (isGrave(clause) || (someone && isFeeling(clause))) return true;
  return (isTelling(clause) || (someone && isInner(clause) && !isRemark(clause))) && !isWork(clause);
}

/** The floor under the rules for clauses: people in trouble name their team and their tools too. */
const confides = (text: string): boolean => namesSomeone(text) && isInner(text) && !isPlainlyWork(text);

/** Why a prompt passes a lock: it sounds personal, or it is a short answer after one that did. */
export type Talk = "personal" | "answer" | null;

/** With `midTalk` the agent may have asked "are you safe?", so a bare "no" is an answer and no nudge. */
export function talkIn(prompt: string, midTalk: boolean): Talk {
  const text = ownWords(prompt);
  const clauses = clausesOf(text);
  if (confides(text.replaceAll("\n", " ")) || clauses.some(speaksOfAPerson)) return "personal";
  if (clauses.some(isTechnical)) return null;
  if (clauses.some(namesSomeone) && clauses.some(isInner)) return "personal";
  if (clauses.some(isWork)) return null;
  if (!clauses.every(isSteering)) return "personal";
  return midTalk ? "answer" : null;
}
