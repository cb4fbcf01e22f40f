import type { Check, Edge } from "../../feature";
import { plural } from "../../voice/format";
import { readLines } from "./file";

export function checks(edge: Edge): Check[] {
  const { path, lines, problem } = readLines(edge);
  if (problem !== null)
    return [
      { name: "lines", ok: false, detail: `${path} is not used: ${problem}`, fix: "Mend it, then run `strain lines`." },
    ];
  return [
    { name: "lines", ok: true, detail: lines.length > 0 ? `${plural(lines.length, "line")} in ${path}` : "none set" },
  ];
}
