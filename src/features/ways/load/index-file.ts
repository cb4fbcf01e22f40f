// The cached index: a line of offsets, then sections of JSON. A hook decodes only the few sections that it needs.
import type { Branch } from "../match/regex-shape";
import type { RegexLane, Way } from "../way";

/** Side by side: a text, and the number of a way whose regex may match where that text occurs. */
export type Gates = Readonly<{ needles: readonly string[]; ways: readonly number[] }>;

export type Indexed = Way & Readonly<{ stamp: number; branches: Readonly<Record<RegexLane, readonly Branch[]>> }>;

export type Sections = Readonly<
  Record<RegexLane, Gates> & {
    summary: Readonly<{
      ways: number;
      /** The number of `watch` sections. */
      pages: number;
      /** The later ones hold only folders with one way and no children, which seldom change. */
      mainPages: number;
      binary: number;
      triggers: readonly number[];
      postchecks: readonly number[];
    }>;
    [section: `way:${number}`]: Indexed;
    /** `|term:way,weight,way,weight|term:…|`. Text is searched far faster than an object of new keys is parsed. */
    [section: `terms:${number}`]: string;
    [section: `watch:${number}`]: readonly (readonly [path: string, stamp: number])[];
  }
>;

export const TERM_SHARDS = 256;

export const shardOf = (term: string): number => Bun.hash.crc32(term) % TERM_SHARDS;

/** Where each kind's sections start, and where its last one ends. */
type Offsets = Record<string, number[]>;

export function encodeIndex(kinds: Readonly<Record<string, readonly unknown[]>>): Buffer {
  const [offsets, parts] = [{} as Offsets, [] as string[]];
  let end = 0;
  for (const [kind, sections] of Object.entries(kinds)) {
    offsets[kind] = [end];
    for (const text of sections.map((section) => `${JSON.stringify(section)}\n`)) {
      parts.push(text);
      end += Buffer.byteLength(text);
      offsets[kind].push(end);
    }
  }
  const content = Buffer.from(`${JSON.stringify(offsets)}\n${parts.join("")}`);
  const checksum = Buffer.alloc(4);
  checksum.writeUInt32LE(Bun.hash.crc32(content));
  return Buffer.concat([content, checksum]);
}

export class IndexFile {
  private readonly start: number;
  private readonly offsets: Offsets;
  private readonly decoded = new Map<string, unknown>();

  /** Throws for a file that is torn or damaged. */
  constructor(private readonly bytes: Buffer) {
    if (Bun.hash.crc32(bytes.subarray(0, -4)) !== bytes.readUInt32LE(bytes.length - 4)) throw new Error("bad checksum");
    this.start = bytes.indexOf(10) + 1;
    this.offsets = JSON.parse(bytes.toString("latin1", 0, this.start));
  }

  get<K extends keyof Sections>(section: K): Sections[K] {
    if (!this.decoded.has(section)) {
      const [kind = "", number = 0] = section.split(":");
      const [from = 0, to = 0] = this.offsets[kind]?.slice(Number(number), Number(number) + 2) ?? [];
      this.decoded.set(section, JSON.parse(this.bytes.toString("utf8", this.start + from, this.start + to)));
    }
    return this.decoded.get(section) as Sections[K];
  }

  way(number: number): Indexed {
    return this.get(`way:${number}`);
  }

  /** A way's number, its weight for the term, the next way's number, and so on. */
  postings(term: string): number[] {
    const shard = this.get(`terms:${shardOf(term)}`);
    const at = shard.indexOf(`|${term}:`);
    return at < 0 ? [] : JSON.parse(`[${shard.slice(at + term.length + 2, shard.indexOf("|", at + 1))}]`);
  }

  ways(): Indexed[] {
    return Array.from({ length: this.get("summary").ways }, (_, number) => this.way(number));
  }
}
