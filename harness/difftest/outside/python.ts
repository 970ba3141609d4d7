// Many Python scripts for the price of starting Python once.
import { ALLOWANCE, execute, exitsOf, inFolder, type Runner } from './process.ts';

export const PYTHON_FLAGS = ['-B', '-S', '-W', 'error'];

const DRIVER = `
import contextlib, json, math, os, resource, sys, threading, traceback

def run(at):
    resource.setrlimit(resource.RLIMIT_CPU, (${ALLOWANCE.cpuSeconds},) * 2)
    resource.setrlimit(resource.RLIMIT_FSIZE, (${ALLOWANCE.bytes},) * 2)
    for stream, ending in [(1, "out"), (2, "err")]:
        os.dup2(os.open(f"{at}.{ending}", os.O_WRONLY | os.O_CREAT), stream)
    try:
        with open(f"{at}.py", "rb") as script:
            code = compile(script.read(), "program.py", "exec")
        exec(code, {"__name__": "__main__"})
    except SystemExit as ending:
        if not isinstance(ending.code, str):
            return (ending.code or 0) & 255
        print(ending.code, file=sys.stderr)
        return 1
    except BaseException:
        traceback.print_exc()
        return 1
    return 0

for at in range(int(sys.argv[1])):
    if os.fork() == 0:
        status = run(at)
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)
    status = os.wait()[1]
    print(os.WEXITSTATUS(status) if os.WIFEXITED(status) else -os.WTERMSIG(status), flush=True)
`;

export const runPython: Runner = (texts) => {
  const scripts = Object.fromEntries(texts.map((text, at) => [`${at}.py`, text]));
  return inFolder(scripts, async (folder) => {
    const words = [...PYTHON_FLAGS, '-c', DRIVER, `${texts.length}`];
    return exitsOf(await execute('python3', words, folder), folder);
  });
};
