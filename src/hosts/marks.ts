import { asList } from "../core/json";

const LIMIT = 160;
const RECENT = 60;

/** A row is known by its id while it is being read, and by a hash of that once it has been saved. */
type Mark = [row: string | number, used: number | null, turn: 0 | 1];

const tagOf = (id: string): number => Bun.hash.xxHash32(id);

/** The readings at rows that a rewind may go back to: the recent ones, and beyond those the ends of turns. */
export class Marks {
  private readonly list: Mark[];

  constructor(saved: unknown) {
    this.list = [...asList(saved)] as Mark[];
  }

  set(id: string, used: number | null, turn: boolean): void {
    this.list.push([id, used, turn ? 1 : 0]);
    if (this.list.length <= LIMIT) return;
    const older = this.list.splice(0, this.list.length - RECENT).filter((mark) => mark[2] === 1);
    this.list.unshift(...older.slice(-RECENT));
  }

  /** Undefined for a row that is not remembered. */
  get(id: string): number | null | undefined {
    const tag = tagOf(id);
    return this.list.findLast((mark) => mark[0] === id || mark[0] === tag)?.[1];
  }

  get saved(): Mark[] {
    return this.list.map((mark) => (typeof mark[0] === "string" ? [tagOf(mark[0]), mark[1], mark[2]] : mark));
  }
}
