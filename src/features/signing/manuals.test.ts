// Every command in the skills, the instruction block and the manual runs as it is written, in the order of its page.
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BOOK, bookText, signRow } from "../../testing/books";
import { ClaudeSession } from "../../testing/claude-session";
import { Home, ROOT } from "../../testing/home";
import { BLOCK } from "./instructions";

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");
const SKILLS = ["strain", "strain-start"];
const PAGES = {
  ...Object.fromEntries(
    ["docs/records.md", ...SKILLS.map((name) => `skills/${name}/SKILL.md`)].map((path) => [path, read(path)]),
  ),
  "the instruction block": BLOCK,
};

const commandsIn = (text: string) =>
  Array.from(text.matchAll(/`(strain [^`]+)`|^\$ (strain .+)$/gm), ([, inline, prompted]) => inline ?? prompted ?? "");

test.each(Object.entries(PAGES))("the commands of %s run", (_, text) => {
  const home = new Home();
  const session = new ClaudeSession(home);
  session.prompt();
  session.call(40_000);
  home.write(BOOK, bookText([signRow("9b27d4a0-7d3b", 1, "Orion")]));
  home.run(["sign", "--session", "parser-0412"]);
  const commands = commandsIn(text);
  expect(commands.length).toBeGreaterThan(1);
  for (const line of commands) {
    const { code, stderr } = home.shell(line, { env: { STRAIN_SESSION: session.id } });
    expect({ line, code, stderr }).toMatchObject({ line, code: 0 });
  }
});

test("the manual's lines.json is valid", () => {
  const home = new Home();
  home.write(join(home.state, "lines.json"), /```json\n([^`]+)```/.exec(read("docs/records.md"))?.[1] ?? "");
  expect(home.run(["lines", "--json"]).json.lines).toHaveLength(2);
});

test.each(SKILLS)("the skill %s has the front matter that hosts need", (name) => {
  const matter = Bun.YAML.parse(read(`skills/${name}/SKILL.md`).split("---\n")[1] ?? "");
  expect(matter).toEqual({ name, description: expect.stringContaining("Use when") });
});
