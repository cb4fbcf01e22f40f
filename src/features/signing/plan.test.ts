import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { bookText, longBook, signRow, wrapRow } from "../../testing/books";
import { boardOf } from "./board";
import type { Agent } from "./names";
import { planSign, type SignRequest } from "./plan";
import { parseRows, type Row, timeOf } from "./rows";

const REQUEST: SignRequest = {
  typed: "ana",
  session: "new",
  seed: null,
  continues: null,
  aka: [],
  dropAka: [],
  again: false,
  owed: [],
  now: 0,
};

const pagesOf = (rows: readonly object[]) => parseRows(Buffer.from(bookText(rows)));

const plan = (rows: readonly object[], request: Partial<SignRequest> = {}, agents: Agent[] = []) =>
  planSign(pagesOf(rows), agents, { ...REQUEST, ...request });

const names = (agent: string, ...aka: string[]) => ({ type: "names", agent, aka });

test("numbers run per agent, from the highest, and gaps stay", () => {
  expect(plan([]).number).toBe(1);
  expect(plan([signRow("a", 7), signRow("b", 3), signRow("c", 50, "bo")]).number).toBe(8);
  expect(plan([signRow("a", 7, "Ana")])).toMatchObject({ number: 8, name: "Ana" });
  expect(plan([{ ...signRow("a"), n: "7" }]).number).toBe(8);
});

test("signing again repeats the number, and a retry adds no row", () => {
  const book = [signRow("new", 4), signRow("b", 5)];
  expect(plan(book, { again: true }).append).toMatchObject([{ n: 4 }]);
  expect(plan(book)).toMatchObject({ number: 4, append: [] });
});

test("unnumbered signs give no number until a seed, which must be above every number used", () => {
  expect(plan([signRow("a")]).number).toBeNull();
  expect(plan([signRow("a"), signRow("new")], { seed: 12 }).append).toMatchObject([{ next: 12 }, { n: 12 }]);
  expect(plan([signRow("a"), { type: "seed", agent: "ana", next: 30 }]).number).toBe(30);
  expect(plan([signRow("a", undefined, "bo")]).number).toBe(1);
  expect(() => plan([signRow("a", 12)], { seed: 12 })).toThrow("S12 is already used");
});

test("continuing is no clash, and two plain holders of a number are one", () => {
  const first = plan([signRow("aaaaaaaa-1", 3)], { continues: "aaaaaaaa" });
  expect(first.append).toMatchObject([{ n: 3, continues: "aaaaaaaa-1" }]);
  expect(plan([signRow("aaaaaaaa-1", 3), ...first.append], { session: "next" })).toMatchObject({
    number: 4,
    clashes: [],
  });
  expect(plan([signRow("a", 3), signRow("a", 3), signRow("b", 3)]).clashes).toEqual([{ n: 3, sessions: ["a", "b"] }]);
  expect(() => plan([signRow("a", 3, "bo")], { continues: "a" })).toThrow("no such session");
  expect(() => plan([signRow("a")], { continues: "a" })).toThrow("no number");
});

test("other names resolve in any case, are declared once, and can be dropped", () => {
  const book = [names("Orion", "Ori"), signRow("a", 2, "Orion")];
  expect(plan(book, { typed: "ORI" }).append).toMatchObject([{ agent: "Orion", as: "ORI", n: 3 }]);
  expect(plan(book, { typed: "Orion", aka: ["ori"] }).append).toHaveLength(1);
  const dropped = [...book, ...plan(book, { typed: "Orion", dropAka: ["ori"] }).append];
  expect(plan(dropped, { typed: "Ori", session: "x" })).toMatchObject({ name: "Ori", number: 1 });
});

test("another agent's name is refused, and one that two claim is left as typed", () => {
  expect(() => plan([names("Orion", "Ori")], { aka: ["ori"] })).toThrow("it is a name of Orion");
  expect(() => plan([signRow("a", 1, "bo")], { aka: ["Bo"] })).toThrow("another agent signs with it");
  const claimed = plan([names("Orion", "O")], { typed: "o" }, [{ name: "Olga", aka: ["O"] }]);
  expect(claimed).toMatchObject({ name: "o", rivals: ["Orion", "Olga"] });
});

test("no order of signs and seeds gives a number twice", async () => {
  const step = fc.record({
    typed: fc.constantFrom("ana", "ANA", "bo"),
    session: fc.constantFrom(..."abcdefgh"),
    seed: fc.option(fc.integer({ min: 1, max: 12 }), { freq: 2 }),
    again: fc.boolean(),
  });
  await fc.assert(
    fc.property(fc.array(step, { maxLength: 30 }), (steps) => {
      const rows: Row[] = [];
      const holders = new Map<string, string>();
      for (const request of steps) {
        let planned: ReturnType<typeof plan>;
        try {
          planned = plan(rows, request);
        } catch (error) {
          expect(String(error)).toContain("too low");
          continue;
        }
        const number = `${planned.name.toLowerCase()} ${planned.number}`;
        expect(holders.get(number) ?? request.session).toBe(request.session);
        holders.set(number, request.session);
        rows.push(...planned.append);
      }
    }),
    { seed: 3, numRuns: 200 },
  );
});

test.each([
  "2026-10-11T22:00:00-0700",
  "2026-10-12T05:00:00Z",
  "2026-10-12T10:30:00+05:30",
  "2026-10-12T05:00:00.000123+0000",
])("%s is read", (stamp) => expect(timeOf(stamp)).toBe(Date.UTC(2026, 9, 12, 5)));

test("the board tells the four states apart", () => {
  const step = (type: string, session: string) => ({ type, session, agent: "ana" });
  const { rows } = pagesOf([
    ...[signRow("debt", 1), wrapRow("debt", { verdict: "CLEAN-WITH-DEBT" })],
    ...[signRow("left", 2), step("wrap-start", "left"), step("wrap-cancel", "left")],
    signRow("beside", 3),
    ...[signRow("last", 4), step("wrap-start", "last"), step("backup", "last")],
  ]);
  const board = boardOf(rows, (session) => (session === "beside" ? "running" : null));
  expect(board.map(({ state }) => state)).toEqual(["wrapped", "not wrapped", "working", "wrapping"]);
  expect(board[0]).toMatchObject({ withDebt: true, label: "parser done" });
});

test("a flaw deep in a long book hides no row, and is named by its line", () => {
  const flaws = [
    '{"type":"boot-sign","session":"torn',
    "",
    "[1]",
    '{"type":"seed","agent":"ana","next":9000,}',
    "{",
    "}",
  ];
  const pages = parseRows(Buffer.from(`${longBook(2000)}${flaws.join("\n")}\n${longBook(2000)}`));
  expect(pages.skipped).toEqual([2001, 2003, 2005, 2006]);
  expect(pages.rows).toHaveLength(4001);
  expect(planSign(pages, [], REQUEST).number).toBe(9000);
});
