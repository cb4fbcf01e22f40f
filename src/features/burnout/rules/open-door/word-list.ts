/**
 * A test for any of `entries`: patterns set apart by white space, in which `~` stands for a space. The pattern is built
 * at first use, because a hook that refuses nothing never needs it.
 */
function matcher(before: string, entries: string, after: string): (text: string) => boolean {
  let pattern: RegExp | undefined;
  return (text) => {
    pattern ??= new RegExp(`${before}(?:${entries.trim().replace(/\s+/g, "|").replaceAll("~", " ")})${after}`);
    return pattern.test(text);
  };
}

export const words = (entries: string) => matcher("\\b", entries, "\\b");

/** Whole words, with a regular English ending or none. */
export const inflected = (entries: string) => matcher("\\b", entries, "(?:s|es|d|ed|ing|er|ers)?\\b");

export const stems = (entries: string) => matcher("\\b", entries, "");

/** For scripts in which `\b` finds no word. */
export const fragments = (entries: string) => matcher("", entries, "");

export const openers = (entries: string) => matcher("^", entries, "\\b");

export const nothingBut = (entries: string) => matcher("^(?:", entries, "(?: |$))+$");
