import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { JsonText, syntaxFault } from "./json-edit";

const gap = fc.constantFrom("", " ", "\n", "\n\t", "\r\n    ", "\n\n  ", " // a, } note\n", " /* ] */ ");
const member = fc.tuple(gap, gap, fc.constantFrom("1", '"a//b"', "[]", "[ 1,\n 2 ]", '{"x":null}'));

/** An object that is not empty, laid out in any way. */
const document = fc
  .tuple(fc.array(member, { minLength: 1, maxLength: 4 }), fc.constantFrom("", ","), gap, gap)
  .map(([members, comma, inner, outer]) => {
    const body = members.map(([before, after, value], index) => `${before}"k${index}": ${value}${after}`).join(",");
    return `${outer}{${body}${comma}${inner}}${outer}`;
  });

test("removing what was added gives back the same bytes, whatever the layout", async () => {
  await fc.assert(
    fc.property(document, (text) => {
      const json = new JsonText(text);
      json.push(["hooks", "Stop"], { command: "x" });
      json.set(["other"], true);
      const added = { hooks: { Stop: [{ command: "x" }] }, other: true };
      expect(Bun.JSONC.parse(json.text)).toEqual({ ...(Bun.JSONC.parse(text) as object), ...added });
      json.remove(["hooks"]);
      json.remove(["other"]);
      expect(json.text).toBe(text);
    }),
    { seed: 4, numRuns: 1000 },
  );
});

test("removing any member keeps the others and every comment", async () => {
  await fc.assert(
    fc.property(document, fc.nat(3), (text, index) => {
      const json = new JsonText(text);
      json.remove([`k${index}`]);
      const { [`k${index}`]: _, ...rest } = Bun.JSONC.parse(text) as Record<string, unknown>;
      expect(syntaxFault(json.text)).toBeNull();
      expect(Bun.JSONC.parse(json.text)).toEqual(rest);
      expect(json.text.match(/note|\/\*/g)).toEqual(text.match(/note|\/\*/g));
    }),
    { seed: 4, numRuns: 1000 },
  );
});

test("what is added takes the file's indent and line ends", () => {
  const json = new JsonText('{\r\n\t"a": 1 // one\r\n}\r\n');
  json.set(["b", "c"], 2);
  expect(json.text).toBe('{\r\n\t"a": 1, // one\r\n\t"b": {\r\n\t\t"c": 2\r\n\t}\r\n}\r\n');
});
