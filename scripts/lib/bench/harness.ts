import type { ClaudeSession } from "../../../src/testing/claude-session";
import { BINARY, type Home } from "../../../src/testing/home";
import { runAsHost } from "../run-as-host";

export type Case = Readonly<{
  home: Home;
  command: readonly string[];
  env?: Readonly<Record<string, string>>;
  /** Runs before each timed run, and gives its stdin. */
  prepare?: () => string;
}>;

/** `of` may take at most this many times as long as `to`. */
type Target = Readonly<{ of: string; to: string; atMost: number }>;

export type Suite = Readonly<{
  title: string;
  cases: Readonly<Record<string, Case>>;
  targets: readonly Target[];
  /** Peak memory allowed, in MB, by case. */
  memory?: Readonly<Record<string, number>>;
  /** For cases that take seconds. */
  runs?: number;
}>;

export type Timing = Readonly<{ milliseconds: number; megabytes: number }>;

const WARM_UPS = 3;
/** Cases that are run less often take seconds, and one warm-up will do. */
const FEW_RUNS = 10;
const TIME = "/usr/bin/time";

const median = (values: readonly number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

async function runOnce(
  name: string,
  { home, command, env, prepare }: Case,
  wrapper: readonly string[] = [],
): Promise<[milliseconds: number, stderr: string]> {
  const options = { cwd: home.project, env: { ...home.env, ...env }, stdin: prepare?.() ?? "" };
  const started = performance.now();
  const { code, stderr } = await runAsHost([...wrapper, ...command], options);
  const milliseconds = performance.now() - started;
  if (code !== 0) throw new Error(`${name} failed: ${stderr}`);
  return [milliseconds, stderr];
}

/** Through time(1), because a direct child's peak starts at the size of this process. NaN where it is missing. */
async function peakMegabytes(name: string, one: Case): Promise<number> {
  if (!Bun.which(TIME)) return Number.NaN;
  const bsd = process.platform === "darwin";
  const [, report] = await runOnce(name, one, bsd ? [TIME, "-l"] : [TIME, "-f", "%M maximum resident"]);
  return Number(/(\d+)\s+maximum resident/.exec(report)?.[1]) / (bsd ? 1024 * 1024 : 1024);
}

/**
 * How a binary was written decides the size of its pages in Linux's cache, and with that up to a fifth of its start.
 * Dropped from the cache, all come back alike in the warm-up, as they do after a restart.
 */
function uncache(binary: string): void {
  if (process.platform !== "linux") return;
  Bun.spawnSync(["sync", binary]);
  Bun.spawnSync(["dd", `if=${binary}`, "iflag=nocache", "count=0"]);
}

/** Cases take turns, so that a change in the machine's load falls on all of them alike. */
export async function measure({ cases }: Suite, runs: number): Promise<Map<string, Timing>> {
  const all = Object.entries(cases).map(([name, one]) => ({ name, one, samples: [] as number[] }));
  for (const binary of new Set(all.flatMap(({ one }) => one.command[0] ?? []))) uncache(binary);
  for (let round = -(runs < FEW_RUNS ? 1 : WARM_UPS); round < runs; round++) {
    // In a new order each round: a case runs slower after one that has cleared the caches.
    const shuffled = all.map((entry) => ({ entry, lot: Math.random() })).sort((a, b) => a.lot - b.lot);
    for (const { name, one, samples } of shuffled.map(({ entry }) => entry)) {
      const [milliseconds] = await runOnce(name, one);
      if (round >= 0) samples.push(milliseconds);
    }
  }
  const timings = new Map<string, Timing>();
  for (const { name, one, samples } of all)
    timings.set(name, { milliseconds: median(samples), megabytes: await peakMegabytes(name, one) });
  return timings;
}

/** The yardstick: each run is a new call, with its rows new in the transcript. */
export function tickCase(session: ClaudeSession): Case {
  let used = 30_000;
  const output = "a line of a tool's output\n".repeat(80);
  return {
    home: session.home,
    command: [BINARY, "hook", "tick"],
    prepare() {
      used += 100;
      const call = session.rows.call(used, { output });
      session.flush();
      return JSON.stringify(session.payload("PostToolBatch", { tool_calls: [call] }));
    },
  };
}
