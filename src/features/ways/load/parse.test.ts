import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { wayText } from "../testing/setup";
import { parseWay } from "./parse";
import { STARTERS } from "./starters";

test.each([
  ["pattern: [Tt]est: \\w+ #\\d # why", { pattern: "[Tt]est: \\w+ #\\d" }],
  ['files: "\\.env\\b"', { files: "\\.env\\b" }],
  ['files: "\\\\.env"', { files: "\\.env" }],
  ["commands:\n  - ^make\n  - '^just'", { commands: "^make|^just" }],
  ["pattern: (?i)ship", { pattern: "ship" }],
  ["description: Releases: how and when", { description: "Releases: how and when" }],
  ["description: >\n  two\n  lines", { description: "two lines" }],
  ["vocabulary: [tag, release notes]", { vocabulary: "tag, release notes" }],
  ["Scope: Agent, Subagent\nREFIRE: Rare", { scopes: ["agent", "subagent"], refire: 0.4 }],
  ["refire: 20%\nrequires: [Read]", { refire: 0.2 }],
  ["trigger: {type: attend, signals: [a, b]}", { signals: ["a", "b"], trigger: undefined }],
  ["trigger: context-threshold\nthreshold: 75", { trigger: { type: "context-threshold", threshold: 75 } }],
  ["trigger: file-exists\npath: *.lock", { trigger: { type: "file-exists", path: "*.lock" } }],
  ["when:\n\tproject: ~/app", { project: "~/app" }],
])("reads %j", async (fields, expected) => {
  expect((await parseWay(wayText(fields, "Text."))).rules).toMatchObject(expected);
});

test.each([
  ["scope: agent\nrefire: often", 3, "refire is"],
  ["pattern: a\npattern: b", 3, "given twice"],
  ["pattern: a\njust words", 3, "bad YAML"],
  ['description: "open', 2, "bad YAML"],
  ["pattern: a(?=b)", 2, "look-ahead"],
  ["pattern: (a{900}){900}", 2, "not a usable regex"],
  ["trigger: context-threshold", 2, "needs `threshold`"],
  ["scope: everyone", 2, "scope is"],
  ["when: always", 2, "must hold"],
])("refuses %j", async (fields, line, words) => {
  const { rules, problems } = await parseWay(wayText(fields, "Text."));
  expect(rules).toBeNull();
  expect(problems).toEqual([{ level: "error", line, message: expect.stringContaining(words) }]);
});

test("any damage to a way gives rules or an error on one of its lines, whatever its line ends", async () => {
  const piece = fc.oneof(
    fc.constantFrom(..."\n\t:[]{}()\"'#|>&*!\\-", "\n---\n", "\n  ", "\ntrigger:", "\nwhen:", "&a [*a]"),
    fc.string({ unit: "binary", maxLength: 4 }),
  );
  const edits = fc.array(fc.tuple(fc.nat(700), fc.nat(20), piece), { maxLength: 6 });
  const property = fc.asyncProperty(fc.constantFrom(...Object.values(STARTERS)), edits, async (original, changes) => {
    const text = changes
      .reduce((now, [at, cut, added]) => now.slice(0, at) + added + now.slice(at + cut), original)
      .replaceAll("\r", "");
    const parsed = await parseWay(text);
    expect(parsed.rules === null).toBe(parsed.problems.some(({ level }) => level === "error"));
    for (const { line } of parsed.problems) expect(line >= 1 && line <= text.split("\n").length).toBe(true);
    expect(await parseWay(text.replaceAll("\n", "\r\n"))).toEqual(parsed);
  });
  await fc.assert(property, { seed: 7, numRuns: 1500 });
});
