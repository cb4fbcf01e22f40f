const WORDS = `queue export cache deploy render invoice billing schema client router session upload search report metric
worker socket token layout theme locale backup replica shard ledger payment webhook cursor bundle gateway`.split(/\s+/);

/** Ids and texts of made-up ways, each with every regex lane and a vocabulary of 20 words. */
export function manyWays(count: number): [id: string, text: string][] {
  return Array.from({ length: count }, (_, n) => {
    const vocabulary = Array.from(
      { length: 20 },
      (_, k) => WORDS[(n + k * 7) % WORDS.length] + (k < 2 ? "" : `x${(n * k) % 211}`),
    );
    const text = String.raw`---
description: how this team handles ${vocabulary.slice(1, 5).join(", ")} in area ${n}
vocabulary: ${vocabulary.join(" ")}
pattern: \b(topic${n}|subject${n})\b
commands: \btool${n}\s+(run|check)\b
files: (^|/)area${n}/.*\.ts$
refire: 0
---
${`Guidance number ${n}. `.repeat(60)}
`;
    return [`family${n % 25}/way${n}`, text];
  });
}
