// Which command lines are a build or a test run. Pure.

const TASK = /^(build|tests?|check|compile|verify|package|assemble|clippy|nextest|vet|typecheck|lint|e2e|bench)(?=$|:)/;
/** Programs whose every run is one. */
const TOOLS =
  /^(g?make|ninja|tsc|pytest|tox|nox|jest|vitest|mocha|rspec|phpunit|ctest|xcodebuild|msbuild|webpack|unittest)$/;
/** Programs whose first words say what they do. */
const DRIVERS =
  /^(cargo|go|npm|pnpm|yarn|bun|deno|dotnet|mvnw?|gradlew?|bazel(isk)?|swift|zig|mix|sbt|stack|cabal|docker|cmake|meson|just|rake|vite|next|playwright|turbo|nx|flutter)$/;
/** Programs that run the next one. */
const LAUNCHERS = /^(node|python[\d.]*|ruby|php|sh|bash|dash|zsh|npx|bunx|uv|poetry|bundle)$/;
/** Words that come before the task. */
const FILLER = /^(run|run-script|exec|clean|buildx|compose|\+.*|-(?!-build$).*)$/;

const nameOf = (word: string): string => word.replace(/^.*[\\/]/, "").replace(/(-cli)?\.([cm]?js|exe)$/, "");

/** Such as "cargo test". Only words from the lists above are used, so no argument is ever repeated. */
export function runLabel(argv: readonly string[]): string | null {
  // npm and others replace their arguments with one title.
  const words = argv.length === 1 && !argv[0]?.startsWith("/") ? (argv[0]?.split(" ") ?? []) : argv;
  if (words.some((word) => word === "--watch" || word === "--watchAll")) return null;
  const [first = "", ...rest] = words;
  const program = nameOf(first);
  if (TOOLS.test(program)) return program;
  const next = rest.findIndex((word) => !FILLER.test(word));
  if (next < 0) return null;
  if (LAUNCHERS.test(program)) return rest[0] === "-c" ? null : runLabel(rest.slice(next));
  const task = DRIVERS.test(program) && TASK.exec(rest[next]?.replace(/^--/, "") ?? "")?.[1];
  return task ? `${program} ${task}` : null;
}
