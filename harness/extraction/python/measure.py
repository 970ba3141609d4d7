"""measure.py MODULE MEBIBYTES SECONDS: runs one difference under those caps.

The lists are in the files `lefts` and `rights`, a number a line. It prints its
costs and its output as JSON. Past the cap on memory it exits with 3, and past
that on processor time the system ends it with SIGXCPU.
"""
import importlib
import json
import os
import resource
import sys

SIDES = {"OnlyLeft": -1, "Both": 0, "OnlyRight": 1}


def kibibytes(field):
    # ru_maxrss will not do: it starts from the size of the parent process.
    with open("/proc/self/status") as status:
        line = next(line for line in status if line.startswith(field))
    return int(line.split()[1])


def processor_seconds():
    # Under a cap on time, time.process_time() moves only in ticks of 4 ms.
    usage = resource.getrusage(resource.RUSAGE_SELF)
    return usage.ru_utime + usage.ru_stime


def numbers_in(path):
    with open(path) as lines:
        return list(map(int, lines))


def limit(what, most=None):
    hard = resource.getrlimit(what)[1]
    resource.setrlimit(what, (hard if most is None else most, hard))


def main(module, mebibytes, seconds):
    limit(resource.RLIMIT_AS, int(mebibytes) << 20)
    limit(resource.RLIMIT_CPU, int(seconds))
    limit(resource.RLIMIT_CORE, 0)
    # Only the caps may stop a deep recursion.
    limit(resource.RLIMIT_STACK)
    sys.setrecursionlimit(10**8)

    difference = importlib.import_module(module).difference
    idle = kibibytes("VmRSS")
    lefts, rights = numbers_in("lefts"), numbers_in("rights")
    loaded = kibibytes("VmRSS")
    started = processor_seconds()
    try:
        output = difference(lefts, rights)
    except MemoryError:
        os._exit(3)
    seconds = round(processor_seconds() - started, 6)
    peak = kibibytes("VmHWM")

    limit(resource.RLIMIT_AS)
    costs = dict(idle=idle, loaded=loaded, peak=peak, seconds=seconds)
    output = [(SIDES.get(type(side).__name__, side), n) for side, n in output]
    print(json.dumps(dict(costs=costs, output=output)))


main(*sys.argv[1:])
