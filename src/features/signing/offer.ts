// `strain sign --instructions` and `--decline-instructions`.
import { Refusal } from "../../cli/errors";
import { message } from "../../cli/messages";
import { printJson, printLines } from "../../cli/output";
import { explainWriteError } from "../../cli/record";
import { sessionToRead, sessionToWrite } from "../../cli/session-key";
import type { Edge } from "../../feature";
import { guarded } from "../../hook/step";
import { productOf } from "../../hosts/product";
import { foldSession } from "../../store/sessions";
import { placeOf } from "./agents";
import { answerOf, BLOCK, type InstructionFile, instructionFiles, saveAnswer } from "./instructions";
import { signingSlice } from "./slice";

type Given = Readonly<{ session?: string; host?: string; json?: boolean }>;
type Where = Readonly<{ host: string; product: string; root: string }>;

const HOLDS: Readonly<Record<InstructionFile["holds"], string>> = {
  block: "holds the block",
  predecessor: "names the predecessor's scripts; replace that part with the block",
  nothing: "does not hold it",
};

function whereOf(edge: Edge, id: string | null, named: string | null): Where {
  const fold = id === null ? null : foldSession(edge.ctx, id, [signingSlice]);
  const identity = fold?.session.identity ?? { host: named ?? "generic", cwd: edge.ctx.cwd, logPath: null };
  const product = productOf(edge, identity, fold?.of(signingSlice).substrate);
  return { host: identity.host, product: product.name, root: placeOf(edge.ctx, product, identity.cwd).root };
}

export async function showInstructions(edge: Edge, given: Given): Promise<void> {
  const { ctx } = edge;
  const find = (): ReturnType<typeof sessionToRead> => sessionToRead(ctx, given.session);
  const key = given.host ? undefined : given.session === undefined ? guarded(find) : find();
  const { host, product, root } = whereOf(edge, key?.id ?? null, given.host ?? null);
  const files = instructionFiles(ctx, host, root);
  const declined = answerOf(ctx, product) === "declined";
  if (given.json) return printJson(ctx, { host: product, block: BLOCK, files, declined });
  printLines(ctx, [BLOCK]);
  const unsure = !given.host && (!key || key.guessed);
  const lines = [
    `Instruction files of ${product}${unsure ? " (guessed; name another with --host)" : ""}:`,
    ...files.map(({ scope, path, holds }) => `  ${scope}: ${path} (${HOLDS[holds]})`),
    declined
      ? "The user declined the block on this host. Do not offer it."
      : "Nothing was edited. Offer the global file first, and add the block only on a yes.",
  ];
  await message("info", lines.join("\n"));
}

export function declineInstructions(edge: Edge, given: Given, words: readonly string[]): void {
  const { ctx } = edge;
  const key = given.host ? null : sessionToWrite(ctx, given.session, words);
  if (key?.isNew && key.host === null)
    throw new Refusal("strain does not know that session's host. Name it with --host in place of --session.");
  const { product } = whereOf(edge, key?.id ?? null, given.host ?? key?.host ?? null);
  try {
    saveAnswer(ctx, product, "declined");
  } catch (error) {
    throw explainWriteError(edge, error);
  }
  if (given.json) printJson(ctx, { host: product, declined: true });
  else printLines(ctx, [`The instruction block will not be offered on ${product} again.`]);
}
