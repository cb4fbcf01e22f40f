import { expect, test } from "bun:test";
import { checkName, simpleCommands } from "./command-line";
import type { ToolResult } from "./moment";
import { verdictOf } from "./verdict";

const ran = (command: string, result: Partial<ToolResult>) =>
  verdictOf({
    id: "1",
    name: "Bash",
    kind: "shell",
    input: {},
    command,
    result: { output: "", exitCode: null, flagged: false, declined: false, ...result },
  });

test.each([
  "Tests:       1 failed, 4 passed, 5 total",
  "      Tests  2 failed | 7 passed (9)",
  "\x1b[31m=========== 2 failed, 10 passed in 0.31s ===========\x1b[0m",
  "3 passed, 1 error in 0.12s",
  "FAILED (failures=1)",
  " 1 fail",
  "  2 failing\r",
  "--- FAIL: TestParse (0.00s)",
  "FAIL\texample.com/app\t0.004s",
  "test result: FAILED. 3 passed; 1 failed; 0 ignored",
  "error[E0308]: mismatched types",
  "not ok 2 - subtracts",
  "12 examples, 1 failure",
  "[INFO] BUILD FAILURE",
  "make[1]: *** [Makefile:4: all] Error 1",
  "src/a.ts(3,7): error TS2322: Type 'string' is not assignable",
  "main.c:4:2: error: expected ';'",
  "Found 2 errors in 1 file.",
  "Output: 1 failed in 0.02s",
])("a piped run that prints %j failed", (line) => {
  expect(ran("./go 2>&1 | tail", { output: `starting\n${line}\nbye`, exitCode: 0 })).toBe("summary");
});

test.each([
  "Tests:       0 failed, 5 passed",
  " 0 fail",
  "# fail 0",
  "test result: ok. 4 passed; 0 failed; 0 ignored",
  "5 passed, 1 xfailed in 0.1s",
  "12 examples, 0 failures",
  "✓ reports 1 failed upload",
  "error: only a word",
  "✖ 3 problems (0 errors, 3 warnings)",
  "Found 0 errors. Watching for file changes.",
])("one that prints %j passed", (output) => {
  expect(ran("./go | tail", { output })).toBe("passed");
});

test("showing an old failure is no new one", () => {
  for (const command of ["cat test.log", "cd x && grep -n FAIL out.txt | head", "gh run view --log", "git log -1"]) {
    expect(ran(command, { output: "Tests: 1 failed" })).toBe("passed");
  }
});

test.each([
  ["grep nothing a.txt", 1, "passed"],
  ["cd src && LC_ALL=C /usr/bin/grep -r 'a|b; c' . 2>/dev/null", 1, "passed"],
  ["ps aux | grep server", 1, "passed"],
  ["rg -q x && echo found", 1, "passed"],
  ["git -C app diff --exit-code", 1, "passed"],
  ["grep x missing.txt", 2, "exit"],
  ["npm test && grep x a.txt", 1, "exit"],
  ["grep x a.txt; npm test", 1, "exit"],
  ["cat missing.txt", 1, "exit"],
  ["python3 - <<'E'\nimport sys\ngrep = 1\nE", 1, "exit"],
  ["npm test", 130, "void"],
  ["yes | head -1", 141, "passed"],
] as const)("%j with exit code %d is %s", (command, exitCode, verdict) => {
  expect(ran(command, { exitCode, flagged: true })).toBe(verdict);
});

test("a refusal and a run in the background say nothing", () => {
  expect(ran("npm test", { flagged: true, declined: true })).toBe("void");
  expect(ran("npm test", { unfinished: true })).toBe("void");
});

test.each([
  ["cd app && CI=1 timeout 60 npm run test:unit -- -u 2>&1 | tail -5", ["npm test:unit"]],
  ["uv run pytest -q; cargo build", ["uv pytest", "cargo build"]],
  ["npx vitest run", ["vitest"]],
  ["./scripts/test && bash test.sh", ["./test", "bash test.sh"]],
  ["test -f a && npm install jest", []],
  ['git commit -m "make tests pass; npm test"', []],
  ["cat > run.sh <<E\nnpm test\nE\nmake # then go test", ["make"]],
])("the checks in %j", (line, names) => {
  expect(simpleCommands(line).flatMap((simple) => checkName(simple) ?? [])).toEqual(names);
});
