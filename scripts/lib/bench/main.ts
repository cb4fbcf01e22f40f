import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { removeScratch } from "../../../src/testing/home";
import { measure, type Suite } from "./harness";

const folder = join(import.meta.dir, "suites");
const known = readdirSync(folder)
  .map((file) => file.replace(/\.ts$/, ""))
  .sort();
const { values, positionals } = parseArgs({ allowPositionals: true, options: { runs: { type: "string" } } });
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) {
  console.error(`No suite "${unknown}". There are: ${known.join(", ")}.`);
  process.exit(2);
}

function verdict(text: string, met: boolean): void {
  console.log(`  ${met ? "ok    " : "MISSED"} ${text}`);
  if (!met) process.exitCode = 1;
}

async function report(suite: Suite): Promise<void> {
  console.log(`\n${suite.title}`);
  const timings = await measure(suite, Number(values.runs) || suite.runs || 100);
  const width = Math.max(...Array.from(timings.keys(), (name) => name.length));
  for (const [name, { milliseconds, megabytes }] of timings) {
    console.log(
      `  ${name.padEnd(width)} ${milliseconds.toFixed(1).padStart(8)} ms ${megabytes.toFixed(0).padStart(5)} MB`,
    );
  }
  for (const { of, to, atMost } of suite.targets) {
    const ratio = (timings.get(of)?.milliseconds ?? Number.NaN) / (timings.get(to)?.milliseconds ?? Number.NaN);
    verdict(`${of} / ${to} = ${ratio.toPrecision(3)} (at most ${Number(atMost.toPrecision(3))})`, ratio <= atMost);
  }
  for (const [name, limit] of Object.entries(suite.memory ?? {})) {
    verdict(`${name} stays under ${limit} MB`, (timings.get(name)?.megabytes ?? Number.NaN) < limit);
  }
}

try {
  for (const name of positionals.length > 0 ? positionals : known) {
    const { suite }: { suite: () => Suite | Promise<Suite> } = await import(join(folder, name));
    await report(await suite());
  }
} finally {
  removeScratch();
}
