#!/bin/sh
# ADOL-C as a tool for `harness difftest --tool`. The argument is the path of program.c.
set -e
here=$(cd "$(dirname "$0")" && pwd)
# ADOL-C writes a long tape to the current folder.
cd "$(dirname "$1")"
if ! g++ -iquote . -O0 -pipe "$here/adol-c.cc" -ladolc -o tool; then
    echo '#include <adolc/adouble.h>' | g++ -E -x c++ - >/dev/null 2>&1 && exit 1
    echo 'g++ or ADOL-C is missing; get them with: apt-get install g++ libadolc-dev' >&2
    exit 127
fi
./tool
