// Whether a call failed. The host's flag will not do: it marks refusals, and misses failures behind a pipe.
import { answers, looks, simpleCommands } from "./command-line";
import type { ToolCall } from "./moment";

/** `exit`: a non-zero code. `summary`: a runner's own line says so. `error`: the host reports one. */
export type Cause = "exit" | "summary" | "error";

/** `void`: refused, interrupted or still running, which says nothing about the work. */
export type Verdict = Cause | "passed" | "void";

const TAIL = 3000;
const INTERRUPTED = 130;
const BROKEN_PIPE = 141;

/** How the lines begin in which test runners and compilers report a failure. */
const SUMMARIES = [
  /^(?:Tests?|Test (?:Suites|Files)):? +[1-9]\d* failed/, // Jest, Vitest
  /^(?:=+ )?(?:\d+ \w+, ){0,4}[1-9]\d* (?:fail(?:ed|ing)?|errors?)(?:$|, \d| in \d| \(\d)/, // pytest, Bun, Mocha, Playwright
  /^FAILED (?:\((?:failures|errors)=|\S+::|\| \d)/, // unittest, pytest, Deno
  /^(?:--- )?FAIL(?::? +\S|\t|$)/, // Go, Jest
  /^(?:test result: FAILED|error(?:\[E\d+\]:|: could not compile|: test failed))/, // Cargo
  /^(?:not ok \d|[#ℹ] fail [1-9])/, // TAP, node --test
  /^\d+ (?:examples?|tests?|runs?), (?:\d+ assertions, )?[1-9]\d* failures?/, // RSpec, Minitest, ExUnit
  /^(?:(?:\[\w+\] |\*\* )?(?:BUILD|TEST) FAIL(?:ED|URE)|FAILURES!|Failed! +-|Build FAILED)/, // Maven, Gradle, Xcode, PHPUnit, .NET
  /^(?:\d+% tests passed, [1-9]|g?make(?:\[\d+\])?: \*\*\*|ninja: build stopped)/,
  /^(?:npm (?:ERR!|error) |ELIFECYCLE|error Command failed with exit code|error: script ")/,
  /^(?:Found [1-9]\d* errors?(?:\.?$| in )|✖ \d+ problems? \([1-9])/, // tsc, mypy, Ruff, ESLint
  /^[^\s:(]{1,200}(?:\(\d+,\d+\): error |:\d+(?::\d+)?(?::| -) (?:fatal )?error[: ])/, // compilers
];

/** Every summary holds one of these, which are far quicker to look for. */
const TRACES = ["fail", "Fail", "FAIL", "rror", "ERR!", "not ok", "***", "ELIFE", "build stopped"];

const hasTrace = (text: string): boolean => TRACES.some((trace) => text.includes(trace));

/** One host puts a label before the first line of output. */
const unindented = (line: string): string => line.replace(/^(?:Output:)?[ \t]{0,8}/, "");

// One by one: joined at run time, the patterns would not be compiled into the binary.
const isSummary = (line: string): boolean => SUMMARIES.some((pattern) => pattern.test(line));

/** The last line near the end of this output in which a runner reports failure. */
export function failureLine(output: string): string | null {
  const tail = output.length > TAIL ? output.slice(-TAIL) : output;
  if (!hasTrace(tail)) return null;
  // biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes
  const lines = tail.replace(/\x1b\[[\d;]*m/g, "").split(/[\r\n]/);
  return lines.filter(hasTrace).map(unindented).findLast(isSummary)?.trim() ?? null;
}

/** Whether exit code 1 came from a search or a comparison. Any pipeline of the last `&&` chain may have given it. */
function onlyAnswered(command: string): boolean {
  const simples = simpleCommands(command);
  const chain = simples.slice(simples.findLastIndex(({ after }) => after === ";" || after === "||"));
  const ends = chain.filter((_, index) => chain[index + 1]?.after !== "|");
  return ends.some(answers) && ends.every(looks);
}

export function verdictOf({ kind, command, result, wrapper }: ToolCall): Verdict {
  if (!result || result.declined || result.unfinished) return "void";
  const { output, exitCode, flagged } = result;
  if (kind !== "shell" || command === undefined) return flagged ? "error" : wrapper ? "void" : "passed";
  if (exitCode === INTERRUPTED) return "void";
  if (exitCode && exitCode !== BROKEN_PIPE && !(exitCode === 1 && onlyAnswered(command))) return "exit";
  if (flagged && exitCode === null) return "error";
  return failureLine(output) !== null && !simpleCommands(command).every(looks) ? "summary" : "passed";
}

/** Whether its edits and task changes took place. */
export const tookEffect = ({ result }: ToolCall): boolean =>
  result !== undefined && !result.declined && !result.flagged && !result.exitCode;
