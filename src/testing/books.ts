// Ledgers for tests and benchmarks.
import { type Home, jsonLines } from "./home";

const TS = "2026-10-11T22:00:00-0700";

export const signRow = (session: string, n?: number, agent = "ana") => ({
  type: "boot-sign",
  ts: TS,
  session,
  agent,
  n,
});

export const wrapRow = (session: string, fields: object = {}) => ({
  type: "wrap",
  ts: TS,
  session,
  agent: "ana",
  verdict: "WRAPPED",
  label: "parser done",
  tier: "Mid",
  tick: 40,
  compactions: 1,
  escaped: 2,
  caught: 3,
  ...fields,
});

export const bookText = (rows: readonly object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

/** Signed and wrapped sessions of one agent, two rows each. */
export const longBook = (rows: number) =>
  bookText(
    Array.from({ length: rows }, (_, index) => {
      const session = `${String(index >> 1).padStart(8, "0")}-7d3b-4f6a-9c1e-5b2d8f4a6e01`;
      return index % 2 ? wrapRow(session, { label: "parser done · tests green" }) : signRow(session, index / 2 + 1);
    }),
  );

export const BOOK = "project/Log.strain";

export const bookOf = (home: Home) => jsonLines(home.read(BOOK));

export const signArgs = (session: string, ...more: string[]) => [
  "sign",
  ...["--session", session, "--ledger", "Log.strain"],
  ...(more.includes("--agent") ? more : ["--agent", "ana", ...more]),
];

/** Every file under the home folder with a hash of its bytes, to prove that nothing was written. */
export const filesOf = (home: Home) =>
  home.shell(`cd ${home.path} && find . -type d | sort && find . -type f -exec cksum {} + | sort`).stdout;
