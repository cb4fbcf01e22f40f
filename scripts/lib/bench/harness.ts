import type { ClaudeSession } from "../../../src/testing/claude-session";
import { BINARY, type Home } from "../../../src/testing/home";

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
const TIME = "/usr/bin/time";

const median = (values: readonly number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

function runOnce(
  name: string,
  { home, command, env, prepare }: Case,
  wrapper: readonly string[] = [],
): [number, string] {
  const stdin = Buffer.from(prepare?.() ?? "");
  const started = performance.now();
  const child = Bun.spawnSync([...wrapper, ...command], { cwd: home.project, env: { ...home.env, ...env }, stdin });
  const milliseconds = performance.now() - started;
  if (!child.success) throw new Error(`${name} failed: ${child.stderr}`);
  return [milliseconds, child.stderr.toString()];
}

/** Through time(1), because a direct child's peak starts at the size of this process. NaN where it is missing. */
function peakMegabytes(name: string, one: Case): number {
  if (!Bun.which(TIME)) return Number.NaN;
  const bsd = process.platform === "darwin";
  const [, report] = runOnce(name, one, bsd ? [TIME, "-l"] : [TIME, "-f", "%M maximum resident"]);
  return Number(/(\d+)\s+maximum resident/.exec(report)?.[1]) / (bsd ? 1024 * 1024 : 1024);
}

/** Cases take turns, so that a change in the machine's load falls on all of them alike. */
export function measure({ cases }: Suite, runs: number): Map<string, Timing> {
  const all = Object.entries(cases).map(([name, one]) => ({ name, one, samples: [] as number[] }));
  for (let round = -Math.min(WARM_UPS, runs - 1); round < runs; round++) {
    // In a new order each round: a case runs slower after one that has cleared the caches.
    const shuffled = all.map((entry) => ({ entry, lot: Math.random() })).sort((a, b) => a.lot - b.lot);
    for (const { name, one, samples } of shuffled.map(({ entry }) => entry)) {
      const [milliseconds] = runOnce(name, one);
      if (round >= 0) samples.push(milliseconds);
    }
  }
  return new Map(
    all.map(({ name, one, samples }) => [name, { milliseconds: median(samples), megabytes: peakMegabytes(name, one) }]),
  );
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
