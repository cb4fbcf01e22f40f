import { expect, test } from "bun:test";
import { Home } from "../../testing/home";
import { hasRigs, RIG_TIMEOUT, runRig } from "../../testing/rig";
import { wayText } from "./testing/setup";

const env = { STRAIN_WAYS: "on" };
const HOOK = ["--hook", "strain hook"];
const files = {
  ".claude/ways/p/p.md": wayText("description: feeding quokkas\nvocabulary: quokka leaves", "PROMPT-WAY"),
  ".claude/ways/c/c.md": wayText("commands: echo ship", "COMMAND-WAY"),
  ".claude/ways/f/f.md": wayText("files: \\.toml$", "FILE-WAY"),
  ".claude/ways/s/s.md": wayText("pattern: survey\nscope: subagent", "SUBAGENT-WAY"),
};
const count = (body: unknown, word: string) => JSON.stringify(body).split(word).length - 1;
const bash = (used: number, command: string) => ({
  used,
  tools: [{ name: "Bash", input: { command: `sleep 0.4; ${command}` } }],
});

test.skipIf(!hasRigs)(
  "Claude Code's model gets ways on every lane, and again only after a cool-down or a compaction",
  async () => {
    const dispatch = {
      description: "Survey",
      prompt: "[agent:scout] Do the survey.",
      subagent_type: "Explore",
      run_in_background: false,
    };
    const { code, output, requests } = await runRig(
      new Home(),
      "claude-code",
      {
        model: "claude-sonnet-4-6",
        env,
        files,
        prompts: ["Feed the quokka.", "/compact", "Feed the quokka."],
        turns: [
          bash(20_000, "echo ship"),
          bash(22_000, "echo ship"),
          { used: 24_000, tools: [{ name: "Write", input: { file_path: "{{CWD}}/a.toml", content: "a = 1" } }] },
          { used: 26_000, tools: [{ name: "Agent", input: dispatch }] },
          bash(60_000, "true"),
          bash(61_000, "echo ship"),
          { used: 62_000, text: "Paused." },
          bash(21_000, "echo ship"),
          { used: 22_000, text: "Done." },
        ],
        agents: { scout: [{ used: 9000, text: "Surveyed." }] },
      },
      HOOK,
    );
    expect(code, output).toBe(0);
    const counts = (thread: string, word: string) =>
      requests.filter((one) => one.thread === thread).map(({ body }) => count(body, word));
    expect(counts("main", "PROMPT-WAY")).toEqual([1, 1, 1, 1, 1, 1, 1, 1, 1]);
    expect(counts("main", "COMMAND-WAY")).toEqual([0, 1, 1, 1, 1, 1, 2, 0, 1]);
    expect(counts("main", "FILE-WAY")).toEqual([0, 0, 0, 1, 1, 1, 1, 0, 0]);
    expect(counts("main", "way: context/after-compaction")).toEqual([0, 0, 0, 0, 0, 0, 0, 1, 1]);
    expect(counts("main", "SUBAGENT-WAY")).not.toContain(1);
    expect(counts("agent:scout", "SUBAGENT-WAY")).toEqual([1]);
  },
  RIG_TIMEOUT,
);

test.skipIf(!hasRigs).each(["codex", "gemini-cli"])(
  "%s's model gets ways on a prompt and on a command",
  async (host) => {
    const turns = [{ shell: "echo ship", input: 30_000 }, { shell: "echo ship", input: 31_000 }, { text: "Done." }];
    const { code, output, requests } = await runRig(
      new Home(),
      host,
      { env, files, runs: [{ prompt: "Feed the quokka.", turns }] },
      HOOK,
    );
    expect(code, output).toBe(0);
    const withPrompt = requests.filter(({ body }) => count(body, "PROMPT-WAY") === 1);
    expect(withPrompt.map(({ body }) => count(body, "COMMAND-WAY"))).toEqual([0, 1, 1]);
  },
  RIG_TIMEOUT,
);
