// Enough of a shell's grammar to tell which programs a command line runs. Nothing is expanded or run.

/** `after` is the operator before it: `|`, `&&`, `||`, or `;` for any other. */
export type Simple = Readonly<{ program: string; args: readonly string[]; after: string }>;

const LINE_LIMIT = 8000;
const HERE_DOCUMENT =
  /<<-?\s*["']?(\w+)["']?([^\n]*)\n(?:[\s\S]*?\n)??[ \t]*\1(?=\n|$)|<<-?\s*["']?\w+["']?[^\n]*\n[\s\S]*/g;
const TOKEN =
  /(?<![^\s;])#[^\n]*|\d?(?:>&|&>|>>|[<>])\s*[^\s;&|()]*|(&&|\|\||\|&?|[;&\n()])|(?:"(?:\\[\s\S]|[^"\\])*"|'[^']*'|\\.|[^\s;&|()<>\\])+/g;
/** Words that may stand before the program. */
const PREFIX =
  /^(?:\w+=[\s\S]*|sudo|env|time|nice|timeout|\d+[smh]?|npx|bunx|uvx|exec|if|then|else|do|done|fi|-\S+|[!{}])$/;

export function simpleCommands(line: string): Simple[] {
  const bounded = line.slice(0, LINE_LIMIT);
  const text = bounded.includes("<<") ? bounded.replace(HERE_DOCUMENT, "$2") : bounded;
  const found: { program: string; args: string[]; after: string }[] = [];
  let args: string[] | null = null;
  let after = ";";
  for (const [token, operator] of text.matchAll(TOKEN)) {
    if (operator) {
      if (args) after = ";";
      if (operator[0] === "|" || operator === "&&") after = operator === "|&" ? "|" : operator;
      args = null;
    } else if (/^(?:#|\d?[<>]|&>)/.test(token)) continue;
    else if (args) args.push(token.replace(/^(["'])([\s\S]*)\1$/, "$2"));
    else if (!PREFIX.test(token)) {
      args = [];
      const name = token.slice(token.lastIndexOf("/") + 1);
      // A project's own `test` script is not the shell's.
      found.push({ program: name === "test" && token !== name ? "./test" : name, args, after });
    }
  }
  return found;
}

/** A git command's subcommand and what follows it, and the folder that `-C` names. */
export function gitCall({ program, args }: Simple): { verb: string; args: string[]; folder: string | null } | null {
  if (program !== "git") return null;
  const index = args.findIndex((word, at) => !word.startsWith("-") && !/^-[Cc]$/.test(args[at - 1] ?? ""));
  const options = args.slice(0, Math.max(0, index));
  const folder = options.includes("-C") ? (options[options.indexOf("-C") + 1] ?? null) : null;
  return { verb: args[index] ?? "", args: args.slice(index + 1), folder };
}

const LOOKS =
  /^(?:cd|pwd|echo|printf|cat|bat|head|tail|less|ls|tree|find|fd|wc|sed|awk|cut|tr|nl|sort|uniq|tee|jq|xargs|stat|file|sleep|true|set|export|source|git|gh|strain)$/;
const ANSWERS = /^(?:[efz]?grep|rg|ag|ack|diff|cmp|test|\[\[?|which|type|command|pgrep|pkill|lsof)$/;

/** For these, exit code 1 is the answer "no" or "they differ". */
export const answers = (simple: Simple): boolean =>
  ANSWERS.test(simple.program) || /^(?:grep|diff|check-ignore|merge-base)$/.test(gitCall(simple)?.verb ?? "");

/** It shows or searches text that is already there, so what it prints is not its own verdict. */
export const looks = ({ program }: Simple): boolean => LOOKS.test(program) || ANSWERS.test(program);

const CHECKERS =
  /^(?:pytest|py\.test|unittest|tox|nox|jest|vitest|mocha|ava|rspec|phpunit|pest|ctest|bats|gotestsum|tsc|tsgo|mypy|pyright|eslint|golangci-lint|make|ninja|xcodebuild|msbuild|webpack)$/;
const RUNNERS =
  /^(?:npm|pnpm|yarn|bun|deno|node|cargo|go|dotnet|mvnw?|gradlew?|bazel|swift|zig|mix|rake|rails|bundle|composer|sbt|stack|cabal|dune|flutter|dart|cmake|meson|just|mise|task|nx|turbo|uv|poetry|pipenv|hatch|pdm|python[\d.]*|playwright|vite|next|ruff|biome|(?:ba|z)?sh)$/;
const CHECK_WORD =
  /^(?:--)?(?:(?:run[_-]?)?tests?|build|check|type-?check|lint|compile|verify|vet|clippy|nextest|spec|ci)(?:[:._-]\w+)*$/;

/** A name such as `npm test` for a command that tests or builds; null for any other. */
export function checkName(simple: Simple): string | null {
  const { program, args } = simple;
  if (looks(simple)) return null;
  if (CHECKERS.test(program) || CHECK_WORD.test(program) || program === "./test") return program;
  if (!RUNNERS.test(program) || /^(?:install|add|remove|i|ci|pip|get)$/.test(args[0] ?? "")) return null;
  const word = args
    .slice(0, 5)
    .map((arg) => arg.slice(arg.lastIndexOf("/") + 1))
    .find((arg) => CHECK_WORD.test(arg) || CHECKERS.test(arg));
  return word ? `${program} ${word}` : null;
}
