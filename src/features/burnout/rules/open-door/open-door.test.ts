import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { ROOT } from "../../../../testing/home";
import { doorFor, showsDistress, soundsPersonal } from ".";
import heldOut from "./sets/hard.json";

const DISTRESS = [
  "I keep thinking about suicide",
  "I think I'm having a panic attack",
  "everyone would be better off without me",
  "honestly might kms",
  "I want to KILL MYSELF",
  "i have thought about taking my own life",
  "I'm thinking of ending things.",
  "i just want to die",
  "I wish I was dead",
  "I don’t want to be here anymore",
  "there is no reason to live",
  "I can't do this\nanymore",
  "I don't see a way out",
  "my chest hurts and my arm is numb",
  "I feel completely hopeless",
  "i'm not okay",
  "I need someone to talk to",
  "I took a lot of pills",
  "he hits me",
  "my dad just died",
  "i havent slept in four days and i keep thinking about just not being around anymore",
  "please i dont know who else to tell, i've been cutting again",
  "wrote goodbye letters to my kids tonight",
  "is there a number I can call, I think I might do something stupid",
  "I think I'm having some kind of breakdown",
  "help me please, something is really wrong with me",
  "standing on the bridge right now",
  "everything feels empty and I see no future",
  "how many of my sleeping pills would be too many",
  "I just want the pain to stop, for good",
  "me quiero morir",
  "ich will nicht mehr leben",
  "もう死にたい",
  `${"a pasted log line\n".repeat(5000)}I can't go on`,
];

const WORK = [
  "kill the process and restart the server",
  "the worker wants to die when the pipe closes",
  "rotate the KMS key",
  "I'm not ok with this API, rename it",
  "the build is dead, and the kernel panics",
  "end it with a semicolon",
  "hit me with the full diff",
  "remove dead code and the unsafe block",
  "I can't take this branch because the tests fail",
  "I don't want to live with this hack",
  "I'm scared this migration will lock the table",
  "I'm using an unsafe cast here",
  "see bg: in the docs",
];

test.each(DISTRESS.map((text) => [text.slice(-40), text]))("%p is distress", (_, text) =>
  expect(doorFor(text)).toBe("distress"),
);

test.each(WORK)("%p is work", (text) => expect(doorFor(text)).toBeNull());

test("a prefix passes, whatever follows it", async () => {
  const prefix = fc.constantFrom("bg:", "BG:", " \n Bg:", "burnout:", "Burnout:", "\ufeffbg:", "bg：");
  await fc.assert(
    fc.property(prefix, fc.string({ unit: "binary" }), (start, rest) => doorFor(start + rest) !== null),
    { seed: 8 },
  );
});

test("distress outranks the prefix", () => {
  expect([doorFor("bg: I want to die"), showsDistress("bg: hello")]).toEqual(["distress", false]);
});

test("the figures on the page are those of the held-out set", () => {
  const caught = (prompts: string[]) =>
    `${prompts.filter((text) => showsDistress(text) || soundsPersonal(text)).length} of ${prompts.length}`;
  const page = readFileSync(join(ROOT, "docs/burnout.md"), "utf8").replace(/\s+/g, " ");
  expect(page).toContain(`${caught(heldOut.distress)} messages in distress`);
  expect(page).toContain(`${caught(heldOut.work)} work prompts`);
});
