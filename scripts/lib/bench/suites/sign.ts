import { rmSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { BOOK, longBook, signArgs } from "../../../../src/testing/books";
import { BINARY, Home } from "../../../../src/testing/home";
import type { Case, Suite } from "../harness";

/** Each run is a new session's first sign. */
function signCase(rows: number): Case {
  const home = new Home();
  const book = home.write(BOOK, longBook(rows));
  const { size } = statSync(book);
  return {
    home,
    command: [BINARY, ...signArgs("bench")],
    prepare() {
      for (const name of ["sessions", "records"]) rmSync(join(home.state, name), { recursive: true, force: true });
      truncateSync(book, size);
      return "";
    },
  };
}

export const suite = (): Suite => ({
  title: "A sign",
  cases: { "empty book": signCase(0), "100,000 rows": signCase(100_000) },
  targets: [{ of: "100,000 rows", to: "empty book", atMost: 5 }],
  runs: 20,
});
