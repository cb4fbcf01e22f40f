import { expect, test } from "bun:test";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { idsIn, wayText, withWays } from "./testing/setup";

test("a project's macro runs only while it and its neighbours are as they were trusted", () => {
  const { home, session, beside, ways } = withWays({ a: "pattern: alpha\nmacro: prepend\nrefire: 0" });
  const script = 'touch ran; cat "$(dirname "$0")/data.txt"\n';
  beside("a", "macro.sh", script);
  beside("a", "data.txt", "From the macro.");
  const marker = join(home.project, "ran");
  const ran = () => {
    rmSync(marker, { force: true });
    session.prompt("alpha");
    ways("show", "a");
    ways("lint");
    return existsSync(marker);
  };
  const first = session.prompt("alpha");
  expect(first.agent).toBe("[way: a]\nText of a.");
  expect(first.person).toContain("is not trusted");
  expect(session.prompt("alpha").person).toBe("");
  expect(ways("trust", "--dry-run").stdout).toContain(script);
  expect(ran()).toBe(false);
  ways("trust");
  expect(session.prompt("alpha").agent).toBe("[way: a]\nFrom the macro.\n\nText of a.");
  beside("a", "macro.sh", `${script}\n`);
  expect(ran()).toBe(false);
  expect(ways("lint").stdout).toContain("macro.sh:1: warning: macro not run: it has changed");
  ways("trust");
  expect(ran()).toBe(true);
  beside("a", "data.txt", "Other.");
  expect(ran()).toBe(false);
  ways("trust");
  ways("trust", "--revoke");
  expect(ran()).toBe(false);
});

test("the user's own macro needs no trust, even saved with a BOM and CRLF", () => {
  const { home, session } = withWays();
  home.write(".config/strain/ways/a/a.md", wayText("pattern: alpha\nmacro: append", "Text."));
  home.write(
    ".config/strain/ways/a/macro.sh",
    '\ufeff#!/bin/sh\r\nif true; then\r\necho "$STRAIN_WAY in $PWD"\r\nfi\r\n',
  );
  expect(session.prompt("alpha").agent).toBe(`[way: a]\nText.\n\na in ${home.project}`);
});

test("a macro that hangs, fails or floods costs only its own output, and lint names it", () => {
  const scripts = { fails: "echo half; exit 3", fine: "echo Whole.", floods: "yes", hangs: "sleep 60" };
  const { session, put, beside, ways, logged } = withWays();
  for (const [id, script] of Object.entries(scripts)) {
    put(id, "pattern: alpha\nmacro: append", "Text.");
    beside(id, "macro.sh", script);
  }
  ways("trust");
  expect(session.prompt("alpha").agent).toBe(
    "[way: fails]\nText.\n\n[way: fine]\nText.\n\nWhole.\n\n[way: floods]\nText.\n\n[way: hangs]\nText.",
  );
  expect(logged("fault").map(({ way }) => way)).toEqual(["fails", "floods", "hangs"]);
  expect(ways("lint").stdout.match(/\w+\/macro.sh:1: \w+/g)).toEqual([
    "fails/macro.sh:1: warning",
    "floods/macro.sh:1: error",
    "hangs/macro.sh:1: error",
  ]);
});

test("a postcheck that exits 0 fires its way after a call that the way concerns", () => {
  const { session, beside, ways, shell } = withWays({ slow: "commands: ^make" });
  beside("slow", "postcheck.sh", "grep -q 'took ages'");
  const after = (command: string, output: string) => idsIn(session.call(30_000, { input: { command }, output }).agent);
  expect(after("make", "took ages")).toEqual([]);
  ways("trust");
  expect(shell("make")).toEqual([]);
  expect(after("make", "quick")).toEqual([]);
  expect(after("ls", "took ages")).toEqual([]);
  expect(after("make", "took ages")).toEqual(["slow"]);
});

test("a postcheck that hangs is left out until the next prompt", () => {
  const { home, session, beside, ways } = withWays({ stuck: "scope: agent" });
  beside("stuck", "postcheck.sh", "echo run >> runs; sleep 60");
  ways("trust");
  session.call(30_000);
  session.call(31_000);
  expect(home.read("project/runs")).toBe("run\n");
  session.prompt();
  session.call(32_000);
  expect(home.read("project/runs")).toBe("run\nrun\n");
});
