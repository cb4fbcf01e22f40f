/** Builds a command line that runs as it stands in a plain shell, for one session: `say("level", "High")`. */
export type CommandLine = (...words: string[]) => string;

const octal = (character: string): string =>
  Array.from(Buffer.from(character), (byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");

export function quote(word: string): string {
  if (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word)) return word;
  // A control or direction character must not reach the terminal that shows the command.
  const body = word
    .replaceAll("'", "'\\''")
    .replace(
      /[^\P{Cc}\n]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu,
      (character) => `'"$(printf '${octal(character)}')"'`,
    );
  return `'${body}'`;
}

export type Invocation = Readonly<{
  /** `strain`, or the binary's path where the name would not find it. */
  program: string;
  /** Null when it is the default one. */
  stateDir: string | null;
}>;

export const commandLine =
  (invocation: () => Invocation, session: string | null): CommandLine =>
  (...words) => {
    const { program, stateDir } = invocation();
    const key = session?.startsWith("-") ? [`--session=${session}`] : session ? ["--session", session] : [];
    return [program, ...words, ...key, ...(stateDir ? ["--state-dir", stateDir] : [])].map(quote).join(" ");
  };
