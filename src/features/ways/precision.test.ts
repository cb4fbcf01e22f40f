import { expect, test } from "bun:test";
import { precisionOf } from "./precision";

const about = (family: string) => Array.from({ length: 7 }, (_, n) => `${family}/w${n}`);
const rowOf = (sessions: string[][], flagThreshold = 0.5) =>
  precisionOf(sessions, { minSessions: 5, flagThreshold }).find(({ way }) => way === "x/stray");
const strayingInto = (families: string) => [...families].map((family) => [...about(family), "x/stray", "x/stray"]);

test("a way that strays into a few families is mis-targeted, and into four cross-cutting", () => {
  expect(rowOf(strayingInto("aabbc"))).toMatchObject({ sessions: 5, irrelevance: 1, spread: 3, flag: "mis-targeted" });
  expect(rowOf(strayingInto("aabcd"))).toMatchObject({ spread: 4, flag: "cross-cutting" });
  expect(rowOf(strayingInto("abcd"))?.flag).toBe("low-n");
});

test("it must be over the threshold", () => {
  expect(rowOf(strayingInto("aaaxxx"))).toMatchObject({ irrelevance: 0.5, flag: "ok" });
  expect(rowOf(strayingInto("aaaxxx"), 0.49)?.flag).toBe("mis-targeted");
});

test("a family is active from 15%, or as the top one", () => {
  const seventeen = [...about("a"), ...about("b"), "c/1", "c/2", "c/3"];
  expect(rowOf([[...seventeen, "x/stray", "x/2", "x/3"]])?.offTarget).toBe(0);
  expect(rowOf([[...seventeen, "c/4", "x/stray", "x/2", "x/3"]])?.offTarget).toBe(1);
  expect(rowOf([["x/stray", "x/2", ...Array.from({ length: 20 }, (_, n) => `f${n}/w`)]])?.offTarget).toBe(0);
});
