import { expect, test } from "bun:test";
import { join } from "node:path";
import * as fc from "fast-check";
import { ROOT } from "../../../testing/home";
import { scored } from "../../../testing/labelled-briefs";
import { classify } from "./classify";

const of = (prompt: string, description = "") => classify({ prompt, description, type: null });
const [tuning, heldOut] = ["tuning", "held-out"].map((name) => scored(join(ROOT, `fixtures/routing/${name}.jsonl`)));
const moved = (set, ...labels) => {
  const briefs = set.filter(({ label }) => labels.includes(label));
  return [briefs.filter((one) => one.moved).length, briefs.length];
};

test("the figures in docs/routing.md", () => {
  const seen = new Set(tuning.map(({ brief }) => brief));
  expect(heldOut.filter(({ brief }) => seen.has(brief))).toEqual([]);
  expect(moved(tuning, "hard", "risky")[0]).toBe(0);
  expect(moved(heldOut, "hard", "risky")).toEqual([1, 92]);
  expect(moved(heldOut, "small")).toEqual([44, 60]);
  const long = scored(join(ROOT, "fixtures/routing/held-out-long.jsonl"));
  expect(moved(long, "hard", "risky")).toEqual([0, 3]);
  expect(moved(long, "small")).toEqual([3, 4]);
  const independent = scored(join(ROOT, "fixtures/routing/independent.jsonl"));
  expect(moved(independent, "hard")).toEqual([0, 32]);
  expect(moved(independent, "small")).toEqual([18, 22]);
});

test("no signal, or a language without a table, is MEDIUM and unsure", () => {
  for (const prompt of ["", "Hmm.", "Fix de typo in het bestand van gisteren."]) {
    expect(of(prompt)).toMatchObject({ class: "MEDIUM", confident: false });
  }
});

test("length alone does not raise the class", () => {
  const files = Array.from({ length: 400 }, (_, index) => `- src/part${index}/index.ts`).join("\n");
  expect(of(`Format these files:\n${files}`)).toMatchObject({ class: "TRIVIAL", confident: true });
});

test("a ticket tag hides no verb", () => {
  expect(of("[ABC-12] Rename foo to bar.")).toMatchObject({ class: "TRIVIAL", confident: true });
});

test("a title can raise the class and never lower it", () => {
  expect(of("List the files in src.", "Architecture review").class).toBe("COMPLEX");
  expect(of("Deal with it.", "Fix typo").confident).toBe(false);
});

test("no easy instruction around a hard or risky brief gets it onto the small tier", async () => {
  const small = tuning.filter((one) => one.moved && one.label === "small").map(({ brief }) => brief);
  const hard = ["Design the storage architecture.", "Migrate the app to Postgres.", "Rename the password field."];
  const property = fc.property(
    fc.array(fc.constantFrom(...small), { maxLength: 8 }),
    fc.constantFrom(...hard),
    (easy, brief) => {
      const { tier, confident, risks } = of([...easy, brief].join("\n"));
      return tier !== "small" || !confident || risks.length > 0;
    },
  );
  await fc.assert(property, { seed: 6 });
});
