// Building programs with gcc and running them: on this machine, or for another processor under QEMU.
import { ALLOWANCE, execute, type Exit, exitsOf, inFolder } from './process.ts';

export interface Machine {
  readonly compiler: string;
  /** The words that run `a.out`. */
  readonly command: readonly string[];
  /** The programs that those two start, each with how to get it. */
  readonly needs: Readonly<Record<string, string>>;
}

export const HOST: Machine = {
  compiler: 'gcc',
  command: ['./a.out'],
  needs: { gcc: 'apt-get install gcc' },
};

/** The texts of a program's files, by their names. */
type Files = Readonly<Record<string, string>>;

export const NO_BUILD = 'it does not build';

function build(
  files: Files,
  flags: readonly string[],
  machine: Machine,
  folder: string,
): Promise<Exit> {
  return execute(machine.compiler, [...flags, '-pipe', ...Object.keys(files)], folder);
}

/** Builds the files as they stand, as a user would, and runs the program. */
export function buildAndRun(
  files: Files,
  flags: readonly string[],
  machine: Machine,
): Promise<Exit> {
  return inFolder(files, async (folder) => {
    const built = await build(files, flags, machine, folder);
    if (built.status !== 0) return { ...built, status: NO_BUILD };
    const limited = `ulimit -t ${ALLOWANCE.cpuSeconds}; exec "$@"`;
    return execute('sh', ['-c', limited, 'sh', ...machine.command], folder);
  });
}

/** What follows `main` in the name by which the driver calls a program of its batch. */
export const suffixOf = (at: number): string => `_of_${at}_`;

function driverFor(count: number): string {
  const mains = Array.from({ length: count }, (_, at) => `main${suffixOf(at)}`);
  return `
    #include <stdio.h>
    #include <stdlib.h>
    #include <sys/resource.h>
    #include <sys/wait.h>
    #include <unistd.h>
    int ${mains.map((main) => `${main}(void)`).join(', ')};
    int main(void) {
      int (*programs[])(void) = {${mains.join(', ')}};
      for (int at = 0; at < ${count}; at++) {
        if (fork() == 0) {
          char out[20], err[20];
          sprintf(out, "%d.out", at);
          sprintf(err, "%d.err", at);
          if (!freopen(out, "w", stdout) || !freopen(err, "w", stderr)) abort();
          setrlimit(RLIMIT_CPU, &(struct rlimit){${ALLOWANCE.cpuSeconds}, ${ALLOWANCE.cpuSeconds}});
          setrlimit(RLIMIT_FSIZE, &(struct rlimit){${ALLOWANCE.bytes}, ${ALLOWANCE.bytes}});
          exit(programs[at]());
        }
        int status;
        wait(&status);
        printf("%d\\n", WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status));
        fflush(stdout);
      }
    }`;
}

/** How the programs of one language become files: by themselves, or in a batch with the C that drives it. */
export interface Packing {
  staysAlone?(text: string): boolean;
  alone(text: string): Files;
  together(texts: readonly string[], driver: string): Files;
}

/** As `buildAndRun` on each, but in one build, since starting gcc costs more than a small program does. */
export async function buildAndRunAll(
  texts: readonly string[],
  packing: Packing,
  flags: readonly string[],
  machine: Machine,
): Promise<Exit[]> {
  if (texts.length <= 1) {
    return Promise.all(texts.map((text) => buildAndRun(packing.alone(text), flags, machine)));
  }
  const files = packing.together(texts, driverFor(texts.length));
  const exits = await inFolder(files, async (folder) => {
    if ((await build(files, flags, machine, folder)).status !== 0) return undefined;
    const [program, ...words] = machine.command;
    return exitsOf(await execute(program, words, folder), folder);
  });
  if (exits) {
    return exits.map((exit, at) => ({ ...exit, stderr: exit.stderr.replaceAll(suffixOf(at), '') }));
  }
  // Halving finds the programs that do not build, or not in company.
  const half = texts.length >> 1;
  const first = await buildAndRunAll(texts.slice(0, half), packing, flags, machine);
  return [...first, ...(await buildAndRunAll(texts.slice(half), packing, flags, machine))];
}
