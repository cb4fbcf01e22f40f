// Transcript positions and the like. They have their own file so that the prompt hook never pages through them.
import { join } from "node:path";
import type { Context } from "../../../context";
import { EventLog } from "../../../store/event-log";
import { burnoutFolder } from "../place";

const cachePath = (ctx: Context): string => join(burnoutFolder(ctx), "cache.db");

export type Cached = Readonly<{ key: string; value: unknown; expires: number }>;

/** A cache that cannot be read is an empty one. */
export function readCache<T>(ctx: Context, keys: readonly string[]): (T | null)[] {
  try {
    using cache = EventLog.read(ctx, cachePath(ctx));
    if (cache) return cache.view([], () => keys.map((key) => cache.scratch.get<T>(key)));
  } catch {}
  return keys.map(() => null);
}

/** A cache that cannot be written only costs time. */
export async function writeCache(ctx: Context, values: readonly Cached[]): Promise<void> {
  if (values.length === 0) return;
  await EventLog.write(ctx, cachePath(ctx), (cache) =>
    cache.commit([], () => {
      for (const { key, value, expires } of values) cache.scratch.set(key, value, expires);
    }),
  ).catch(() => {});
}

/** Whether this process is the one to do something that is done once until `expires`. */
export const claim = (ctx: Context, key: string, expires: number): Promise<boolean> =>
  EventLog.write(ctx, cachePath(ctx), (cache) =>
    cache.commit([], () => {
      if (cache.scratch.get(key) !== null) return false;
      cache.scratch.set(key, true, expires);
      return true;
    }),
  ).catch(() => false);
