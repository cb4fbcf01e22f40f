const UNKNOWN = "(no folder)";

const lastParts = (folder: string, count: number): string =>
  folder.split(/[\\/]/).filter(Boolean).slice(-count).join("/") || folder;

/** A project goes by its folder's name, with the parent's where two are alike. The rest of the path stays private. */
export function projectNames(folders: readonly (string | null)[]): (folder: string | null) => string {
  const alike = Map.groupBy(new Set(folders.filter((folder) => folder !== null)), (folder) => lastParts(folder, 1));
  return (folder) =>
    folder === null ? UNKNOWN : lastParts(folder, alike.get(lastParts(folder, 1))?.length === 1 ? 1 : 2);
}
