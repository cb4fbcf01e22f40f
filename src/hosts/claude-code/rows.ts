// Parses as little of a row as strain needs. A row in any other order or spacing than the host's is parsed whole.
import { asList, asObject, asText, type Json, parseObject } from "../../core/json";

/** The leading plain fields of a row that is only bookkeeping. */
const BOOKKEEPING = /^\{(?:"\w+":(?:"[^"]*"|\w+),){0,24}?(?:"type":"(?!(?:user|assistant|system)")|"attachment":\{)/;
const HEAD = 600;

/** A tool's result is in its row twice, and the second copy comes after all that is needed. */
const SECOND_COPY = Buffer.from(',"toolUseResult":');
const OF_A_FILE = /^\{"type":"(?:text|image)","file":/;
const RESULT_ID = Buffer.from('_use_id":');
const RESULT_TEXT = /"tool_use_id":"[^"]*","type":"tool_result","content":/;
/** Kept of a file's row: its fields with the result's first words, and the fields after the result. */
const [OPENING, CLOSING] = [900, 200];

const THOUGHT = '"content":[{"type":"thinking","thinking":"';
const BLOCK = Buffer.from('"type":"');
const SIGNATURE = Buffer.from('","signature":"');

const [QUOTE, COMMA, CLOSING_BRACE] = [34, 44, 125];

/** About `omitted` characters of a result's text are not in `row`. */
export type Skimmed = Readonly<{ row: Json | null; omitted: number }>;

const SKIPPED: Skimmed = { row: null, omitted: 0 };

export const parseRow = (text: string): Json | null => (BOOKKEEPING.test(text) ? null : parseObject(text));

/** A match that reaches the end of the head may have seen half a word. */
function isBookkeeping(head: string): boolean {
  const match = BOOKKEEPING.exec(head);
  return match !== null && match[0].length < HEAD - 20;
}

const ifEnough = (front: Json | null): Json | null =>
  front?.type === "user" && front.message && front.uuid && front.timestamp && front.isSidechain === false
    ? front
    : null;

function frontOf(bytes: Buffer, end: number): Json | null {
  // Closed in place, since joining a brace to the text would copy it.
  bytes[end] = CLOSING_BRACE;
  const front = parseObject(bytes.toString("utf8", 0, end + 1));
  bytes[end] = COMMA;
  return ifEnough(front);
}

/** The characters that a byte of this text's JSON stands for. */
const densityOf = (text: string): number => text.length / Buffer.byteLength(JSON.stringify(text));

/** Leaves out the middle of a file that was read. Null when a cut fell outside its text, or split an escape. */
function abridged(bytes: Buffer, end: number): Skimmed | null {
  const copy = end + SECOND_COPY.length;
  if (end < OPENING + CLOSING || !OF_A_FILE.test(bytes.toString("latin1", copy, copy + 32))) return null;
  const opening = bytes.toString("utf8", 0, OPENING);
  // The id and the first words, which say whether the call failed, must be well before the cut.
  if (!RESULT_TEXT.test(opening.slice(0, -CLOSING))) return null;
  // A second result would be cut out with the middle.
  if (bytes.subarray(0, end).includes(RESULT_ID, OPENING - RESULT_ID.length)) return null;
  const row = ifEnough(parseObject(`${opening}${bytes.toString("utf8", end - CLOSING, end)}}`));
  if (!row) return null;
  // An image comes as a list of blocks, and its data is no measure of its tokens.
  const kept = asText(asObject(asList(asObject(row.message).content)[0]).content) ?? "";
  return { row, omitted: Math.round((end - OPENING - CLOSING) * densityOf(kept)) };
}

/** Leaves out the words and the signature of a thought, which are most of its row. */
function withoutThought(bytes: Buffer, head: string): Json | null {
  const start = head.indexOf(THOUGHT);
  const signature = start === -1 ? -1 : bytes.indexOf(SIGNATURE, start);
  const end = signature === -1 ? -1 : bytes.indexOf(QUOTE, signature + SIGNATURE.length);
  if (end === -1) return null;
  // If the signature is a later thought's, the blocks between would be cut out too.
  if (bytes.subarray(start + THOUGHT.length, signature).includes(BLOCK)) return null;
  return parseObject(bytes.toString("utf8", 0, start + THOUGHT.length) + bytes.toString("utf8", end));
}

/** For a long row. `exact` keeps every result whole. */
export function skimRow(bytes: Buffer, exact: boolean): Skimmed {
  const head = bytes.toString("latin1", 0, HEAD);
  if (isBookkeeping(head)) return SKIPPED;
  const isResult = bytes[bytes.length - 1] === CLOSING_BRACE && head.includes('"role":"user"');
  const end = isResult ? bytes.indexOf(SECOND_COPY) : -1;
  if (end === -1) return { row: withoutThought(bytes, head) ?? parseObject(bytes.toString()), omitted: 0 };
  const short = exact ? null : abridged(bytes, end);
  return short ?? { row: frontOf(bytes, end) ?? parseObject(bytes.toString()), omitted: 0 };
}
