import { flagValue } from "../../../cli/arguments";
import { Refusal } from "../../../cli/errors";
import type { Context } from "../../../context";
import { commandsFor } from "../../../invocation";
import { numberIn } from "../../../settings";
import { inboxOf, type Message } from "../mail";

export function numberedMessage(ctx: Context, session: string, typed: string): Message {
  const id = flagValue("--message", typed, numberIn(1, 1e12, "integer"));
  const found = inboxOf(ctx, session).find((message) => message.id === id);
  if (found) return found;
  throw new Refusal(
    `This session has no message ${id}. \`${commandsFor(ctx, session)("attend", "inbox")}\` lists those it has.`,
  );
}
