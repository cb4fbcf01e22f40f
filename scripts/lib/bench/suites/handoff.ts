import { ClaudeSession } from "../../../../src/testing/claude-session";
import { BINARY, Home } from "../../../../src/testing/home";
import { type Case, type Suite, tickCase } from "../harness";

/** 10 kB a call. */
function sessionOf(calls: number): ClaudeSession {
  const session = new ClaudeSession(new Home());
  const output = "a line of a tool's output\n".repeat(350);
  session.rows.prompt("Port the parser to the new lexer.");
  for (let call = 0; call < calls; call++) {
    session.rows.call(30_000, { output });
    if (call % 1000 === 0) session.flush();
  }
  while (session.hook("Stop").code === 0 && session.status.calls < calls);
  return session;
}

function failingTick(): Case {
  const session = new ClaudeSession(new Home());
  const input = { command: "cd app && npm test 2>&1 | tail -80" };
  const output = `${"a line of a tool's output\n".repeat(80)}Tests: 1 failed`;
  const prepare = (): string => {
    const call = session.rows.call(30_000, { input, output });
    session.flush();
    return JSON.stringify(session.payload("PostToolBatch", { tool_calls: [call] }));
  };
  return { ...tickCase(session), prepare };
}

function recovery(session: ClaudeSession): Case {
  const prepare = (): string => {
    session.call(30_000);
    session.rows.boundary();
    session.flush();
    return JSON.stringify(session.payload("SessionStart", { source: "compact" }));
  };
  return { home: session.home, command: [BINARY, "hook", "start"], prepare };
}

export function suite(): Suite {
  const long = sessionOf(30_000);
  return {
    title: "Trouble notes and the hand-off",
    cases: {
      tick: tickCase(new ClaudeSession(new Home())),
      "tick after a failing test": failingTick(),
      "recovery, 3 MB": recovery(sessionOf(300)),
      "recovery, 100 MB": recovery(sessionOf(10_000)),
      "recovery, 300 MB": recovery(long),
      "handoff, 300 MB": { home: long.home, command: [BINARY, "handoff", long.log] },
      "replay, 300 MB": { home: long.home, command: [BINARY, "replay", long.log, "--json"] },
    },
    targets: [
      { of: "tick after a failing test", to: "tick", atMost: 1.15 },
      { of: "recovery, 300 MB", to: "recovery, 100 MB", atMost: 1.25 },
      { of: "handoff, 300 MB", to: "replay, 300 MB", atMost: 1.1 },
    ],
    memory: { "recovery, 300 MB": 150, "handoff, 300 MB": 250 },
    runs: 9,
  };
}
