// What can be told of a regex without running it. Only the syntax that JavaScript and RE2 read alike is understood.

export type Shape = Readonly<
  | { kind: "character"; source: string; literal: string | null }
  | { kind: "anchor" }
  | { kind: "sequence" | "choice"; parts: readonly Shape[] }
  | { kind: "repeat"; part: Shape; min: number; max: number }
>;

const ESCAPE = String.raw`\\[dDwWsSnrt -/:-@[-\x60{-~]`;
const TOKEN = new RegExp(
  String.raw`\(\?:|\\[bB]|${ESCAPE}|\[\^?(?:${ESCAPE}|[^\\[\]])+\]|(?:[*+?]|\{\d+(?:,\d*)?\})\??|[^\\[]`,
  "gy",
);
/** Groups within groups. Costing a repeated one doubles the work at each level. */
const DEPTH_LIMIT = 8;

class Unknown extends Error {}

function boundsOf(token: string): [min: number, max: number] | null {
  const [first] = token;
  if (first === "*" || first === "+") return [Number(first === "+"), Number.POSITIVE_INFINITY];
  if (first === "?") return [0, 1];
  if (first !== "{" || token === "{") return null;
  const [min = "", max = min] = token.slice(1, token.indexOf("}")).split(",");
  return [Number(min), max === "" ? Number.POSITIVE_INFINITY : Number(max)];
}

function atomOf(token: string): Shape {
  if (token === "^" || token === "$" || token === "\\b" || token === "\\B") return { kind: "anchor" };
  const escaped = token[0] === "\\" && !"dDwWsSnrt".includes(token.slice(1));
  const literal = escaped ? token.slice(1) : token.length === 1 && token !== "." && token <= "~" ? token : null;
  return { kind: "character", source: token, literal };
}

/** Takes tokens from the end of `pending`. */
function parseChoice(pending: string[], depth: number): Shape {
  if (depth > DEPTH_LIMIT) throw new Unknown();
  let parts: Shape[] = [];
  const branches: Shape[] = [{ kind: "sequence", parts }];
  for (let token = pending.pop(); token !== (depth > 0 ? ")" : undefined); token = pending.pop()) {
    if (token === undefined || token === ")") throw new Unknown();
    const bounds = boundsOf(token);
    if (token === "|") {
      parts = [];
      branches.push({ kind: "sequence", parts });
    } else if (bounds) {
      const part = parts.pop();
      if (!part || part.kind === "anchor" || part.kind === "repeat" || bounds[0] > 100) throw new Unknown();
      parts.push({ kind: "repeat", part, min: bounds[0], max: bounds[1] });
    } else parts.push(token[0] === "(" ? parseChoice(pending, depth + 1) : atomOf(token));
  }
  return { kind: "choice", parts: branches };
}

/** Null for a regex with other syntax, valid or not. */
export function shapeOf(source: string): Shape | null {
  const tokens = source.match(TOKEN) ?? [];
  if (tokens.join("") !== source || /[\ud800-\udfff]/.test(source)) return null;
  try {
    return parseChoice(tokens.reverse(), 0);
  } catch {
    return null;
  }
}

const shortest = (needles: readonly string[]): number => Math.min(...needles.map(({ length }) => length));

function needlesIn(shape: Shape): string[] {
  if (shape.kind === "character") return [shape.literal ?? ""];
  if (shape.kind === "anchor") return [""];
  if (shape.kind === "repeat") return shape.min > 0 ? needlesIn(shape.part) : [""];
  if (shape.kind === "choice") return shape.parts.flatMap(needlesIn);
  let [best, run] = [[""], ""];
  for (const part of shape.parts) {
    run = part.kind === "character" && part.literal !== null ? run + part.literal : "";
    const needles = run ? [run] : needlesIn(part);
    if (shortest(needles) > shortest(best)) best = needles;
  }
  return best;
}

/** Lower-case texts with one of which every match begins. At worst that is the empty text. */
export function openingsOf(shape: Shape): string[] {
  if (shape.kind === "choice") return shape.parts.flatMap(openingsOf);
  if (shape.kind !== "sequence") return [""];
  let opening = "";
  for (const part of shape.parts.filter(({ kind }) => kind !== "anchor")) {
    if (part.kind !== "character" || part.literal === null) return opening ? [opening] : openingsOf(part);
    opening += part.literal.toLowerCase();
  }
  return [opening];
}

/** A part of a regex that can run alone. */
export type Branch = Readonly<{
  source: string;
  /** Lower-case texts of which each of its matches holds one. */
  needles: readonly string[];
  /** And those of which each begins with one. */
  openings: readonly string[];
  /** A backtracking engine is quick on any text up to this length. */
  safeUpTo: number;
}>;

const LENGTHS = [8192, 2048, 1024, 512, 256, 128];
/** About a tenth of a second, were the worst case ever reached. */
export const NATIVE_STEPS = 5e7;

/** Splits a regex at its outermost bars. At worst there is one branch, and its needle is the empty text. */
export function branchesOf(source: string): Branch[] {
  if (shapeOf(source) === null) return [{ source, needles: [""], openings: [""], safeUpTo: 0 }];
  const sources = [""];
  let depth = 0;
  for (const token of source.match(TOKEN) ?? []) {
    depth += Number(token[0] === "(") - Number(token === ")");
    if (token === "|" && depth === 0) sources.push("");
    else sources[sources.length - 1] += token;
  }
  return sources.map((one) => {
    const shape = shapeOf(one) ?? { kind: "anchor" };
    const needles = [...new Set(needlesIn(shape).map((needle) => needle.toLowerCase()))];
    const safeUpTo =
      LENGTHS.find((length) => stepsOf(shape, () => length) * length <= NATIVE_STEPS / sources.length) ?? 0;
    return { source: one, needles, openings: openingsOf(shape), safeUpTo };
  });
}

/** The longest run of a character class in a text; with null, the text's length. */
export type Runs = (source: string | null) => number;

/** What a match of the rest may begin with, and how many branches are tried to find that out. */
type Next = Readonly<{ space: boolean; other: boolean; width: number }>;

/** `paths`: in how many ways a match can get past it. `steps`: the work of trying them all. */
type Cost = Readonly<{ paths: number; steps: number; first: Next }>;

const ANYTHING: Next = { space: true, other: true, width: 1 };

const either = (a: Next, b: Next): Next => ({
  space: a.space || b.space,
  other: a.other || b.other,
  width: a.width + b.width,
});

function startOf({ source, literal }: Shape & { kind: "character" }): Next {
  if (source === "\\s" || literal === " ") return { space: true, other: false, width: 1 };
  const visible = literal === null ? /^(?:\\[wdS]|\[(?!\^)(?:\\[wd]|[!-[\]-~])+\])$/.test(source) : literal > " ";
  return visible ? { space: false, other: true, width: 1 } : ANYTHING;
}

function repeatCost({ part, min, max }: Shape & { kind: "repeat" }, next: Next, runs: Runs): Cost {
  const most = Math.max(min, max <= 1 ? max : Math.min(max, runs(part.kind === "character" ? part.source : null)));
  const own = costOf(part, next, runs);
  const first = min === 0 ? either(own.first, next) : own.first;
  if (part.kind === "character") {
    // In `\w+\s`, each shorter run of letters fails at once, so only one goes on.
    const clearEnd = !(own.first.space && next.space) && !(own.first.other && next.other);
    return { paths: clearEnd ? 1 : most + 1, steps: (most + 1) * (clearEnd ? next.width : 1), first };
  }
  const each = max <= 1 ? own : costOf(part, either(own.first, next), runs);
  const paths = each.paths === 1 ? most + 1 : (each.paths ** (most + 1) - 1) / (each.paths - 1);
  return { paths: paths || Number.POSITIVE_INFINITY, steps: paths * each.steps || Number.POSITIVE_INFINITY, first };
}

/** Of branches that begin with different letters, only one can go on. */
function choiceCost(branches: readonly Shape[], next: Next, runs: Runs): Cost {
  const byLetter = new Map<string | null, number>();
  let [steps, first] = [0, { space: false, other: false, width: 0 } as Next];
  for (const branch of branches) {
    const cost = costOf(branch, next, runs);
    const head = branch.kind === "sequence" ? branch.parts[0] : undefined;
    const letter = head?.kind === "character" ? (head.literal?.toLowerCase() ?? null) : null;
    byLetter.set(letter, (byLetter.get(letter) ?? 0) + cost.paths);
    [steps, first] = [steps + cost.steps, either(first, cost.first)];
  }
  const open = byLetter.get(null) ?? 0;
  byLetter.delete(null);
  return { paths: open + Math.max(0, ...byLetter.values()), steps, first };
}

function costOf(shape: Shape, next: Next, runs: Runs): Cost {
  if (shape.kind === "anchor") return { paths: 1, steps: 1, first: next };
  if (shape.kind === "character") return { paths: 1, steps: 1, first: startOf(shape) };
  if (shape.kind === "repeat") return repeatCost(shape, next, runs);
  if (shape.kind === "choice") return choiceCost(shape.parts, next, runs);
  const prepend = (rest: Cost, part: Shape): Cost => {
    const { paths, steps, first } = costOf(part, rest.first, runs);
    return { paths: paths * rest.paths, steps: steps + paths * rest.steps, first };
  };
  return shape.parts.reduceRight(prepend, { paths: 1, steps: 1, first: next });
}

/** At most how many steps a backtracking engine takes from one position. */
export const stepsOf = (shape: Shape, runs: Runs): number =>
  costOf(shape, { space: false, other: false, width: 1 }, runs).steps;
