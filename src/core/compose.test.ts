import { expect, test } from "bun:test";
import { compose } from "./compose";

const open = { agent: 20, person: true, refuse: true, rewrite: true, forcesTurn: false };
const note = (text, more = {}) => ({
  to: "agent",
  text,
  said: [{ type: `said ${text}` }],
  unsaid: [{ type: `unsaid ${text}` }],
  ...more,
});
const types = ({ events }) => events.map(({ type }) => type);

test("urgent notes get the budget first, and only what is in the reply counts as said", () => {
  const result = compose(
    [{ notes: [note("a long first note"), note("tip")] }, { notes: [note("danger!", { urgent: true })] }],
    open,
  );
  expect(result.reply.agent).toBe("danger!\n\ntip");
  expect(types(result)).toEqual(["unsaid a long first note", "said tip", "said danger!"]);
});

test("the first refusal wins, and drops the rewrite and the agent's notes", () => {
  const act = (name) => ({
    reason: name,
    model: name,
    done: [{ type: `done ${name}` }],
    undone: [{ type: `undone ${name}` }],
  });
  const result = compose(
    [{ rewrite: act("small"), notes: [note("tip")] }, { refuse: act("first") }, { refuse: act("second") }],
    open,
  );
  expect(result.reply).toEqual({ agent: null, person: null, refusal: "first", model: null });
  expect(types(result)).toEqual(["undone small", "done first", "undone second", "unsaid tip"]);
});

test("nothing is refused where the host takes no refusal", () =>
  expect(compose([{ refuse: { reason: "no" } }], { ...open, refuse: false }).reply.refusal).toBeNull());

test("where words force a turn, only a note that asks for one is delivered", () =>
  expect(
    compose([{ notes: [note("tip"), note("mail", { forcesTurn: true })] }], { ...open, forcesTurn: true }).reply.agent,
  ).toBe("mail"));

test("with no channel to the person, the agent is asked to pass the sentence on", () =>
  expect(
    compose([{ notes: [note("On.", { to: "person" })] }], { ...open, agent: 99, person: false }).reply,
  ).toMatchObject({
    agent: "Pass this on to the user: On.",
    person: null,
  }));
