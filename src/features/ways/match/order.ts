import { type Hit, isBelow } from "../way";

function parentsFirst(hits: readonly Hit[]): Hit[] {
  const withAncestors = hits.flatMap((hit) => [
    ...hits.filter(({ way }) => isBelow(hit.way.id, way.id)).sort((a, b) => a.way.id.length - b.way.id.length),
    hit,
  ]);
  return [...new Set(withAncestors)];
}

/** Each way once, in the order in which they get the budget: explicit triggers first, parents before children. */
export function inOrder(hits: readonly Hit[]): Hit[] {
  const ids = new Set<string>();
  const isNew = ({ way }: Hit): boolean => ids.size < ids.add(way.id).size;
  const explicit = hits.filter(({ lane }) => lane !== "meaning").filter(isNew);
  const meant = hits.filter(({ lane }) => lane === "meaning").filter(isNew);
  return [...parentsFirst(explicit), ...parentsFirst(meant)];
}
