type Options = Readonly<{ cwd: string; env: Record<string, string | undefined>; stdin: string }>;

type Ran = Readonly<{ code: number; stdout: string; stderr: string }>;

/** Sends stdin as Claude Code and Gemini CLI do, through a socket. `spawnSync` would hand over a file, which is quicker. */
export async function runAsHost(command: readonly string[], { cwd, env, stdin }: Options): Promise<Ran> {
  const child = Bun.spawn([...command], { cwd, env, stdin: "pipe", stderr: "pipe" });
  child.stdin.write(stdin);
  const [code, stdout, stderr] = await Promise.all([
    child.exited,
    child.stdout.text(),
    child.stderr.text(),
    // A command may exit without reading.
    Promise.resolve(child.stdin.end()).catch(() => {}),
  ]);
  return { code, stdout, stderr };
}
